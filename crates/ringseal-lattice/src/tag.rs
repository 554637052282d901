//! The tag `T = ⌊b·s / 16⌋`, and the link tag made from it.

use ringseal_scheme::{LinkTag, internal};

use crate::{
    algebra::{Poly, Spectrum, dot, transform_all},
    expand::uniform_row,
    hash::digest,
    params::{KEY_POLYS, TAG_BITS, TAG_MAX},
    wiped::Wiped,
};

/// The scope's `b`.
pub fn tag_row(scope: &[u8]) -> Wiped<Spectrum> {
    let seed: [u8; 32] = digest("scope", &[scope]);
    transform_all(&uniform_row("tag", &seed, 0, KEY_POLYS))
}

/// `T`, and the secret `b·s mod 16`.
pub fn tag_and_remainder(tag_row: &[Spectrum], secret: &[Poly]) -> (Poly, Poly) {
    let value = dot(tag_row, &transform_all(secret));
    // Public: the tag is part of every proof in this scope.
    let tag = internal::declassified(value.map(|x| x >> TAG_BITS));
    (tag, value.map(|x| x & ((1 << TAG_BITS) - 1)))
}

/// "The link tag" of `docs/spec/lattice.md`.
///
/// A coefficient of `b·s` below 3 rounds to 0 and, by wrapping past `q`, to `TAG_MAX` too.
/// Both must give one link tag, or a key chosen to have such a coefficient would vote twice.
pub fn link_tag(scope: &[u8], tag: &Poly) -> LinkTag {
    let canonical = tag.map(|x| if x == TAG_MAX { 0 } else { x });
    internal::link_tag(digest("link", &[scope, &canonical.to_bytes()]))
}
