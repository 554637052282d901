//! The signer's position, and the binary vector `w` that the proof is about.

use ringseal_scheme::{
    Error,
    internal::{Ring, declassified},
};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, ConstantTimeGreater};

use crate::{
    algebra::{Packed, Poly, Spectrum},
    key,
    params::{ARITY, FIRST_SELECTOR, KEY_POLYS, MAX_WITNESS_WEIGHT, Shape},
    simd::{Backend, dispatch},
    tag::tag_and_remainder,
    wiped::Wiped,
};

pub struct Witness {
    pub position: u32,
    pub tag: Poly,
    /// `s`, the bit planes of `b·s mod 16`, and a selector for each level.
    pub polys: Wiped<Poly>,
}

impl Witness {
    /// `w`, as step 1 commits to it.
    pub fn new(shape: Shape, secret: &[Poly], position: u32, tag_row: &[Spectrum]) -> Self {
        let (tag, remainder) = tag_and_remainder(tag_row, secret);
        let polys = Wiped::from_fn(shape.witness(), |i| match i {
            0..KEY_POLYS => secret[i],
            KEY_POLYS..FIRST_SELECTOR => remainder.map(|x| x >> (i - KEY_POLYS) & 1),
            _ => selector(shape, position, i - FIRST_SELECTOR),
        });
        Self {
            position,
            tag,
            polys,
        }
    }

    /// Before step 1: refuses a `w` that the masks would not hide.
    pub fn check_weight(&self) -> Result<(), Error> {
        let ones: u32 = self.polys.iter().flat_map(|poly| poly.0).sum();
        // Public: it is false but with probability 2^-136, and if true there is no signature.
        match declassified(ones.ct_gt(&MAX_WITNESS_WEIGHT).unwrap_u8()) {
            0 => Ok(()),
            _ => Err(Error::Signing("this key cannot sign safely in this scope")),
        }
    }
}

/// The index, among all nodes of `level`, of the ancestor of the key at `position`.
pub const fn ancestor(position: u32, level: usize) -> u32 {
    position >> (ARITY.ilog2() * level as u32)
}

/// `X^k`, where `k` is the place of the path's node among its siblings.
fn selector(shape: Shape, position: u32, level: usize) -> Poly {
    let mut place = ancestor(position, level);
    if level + 1 < shape.levels {
        place &= ARITY as u32 - 1;
    }
    Poly::from_fn(|k| place.ct_eq(&(k as u32)).unwrap_u8().into())
}

/// Compares `own` with every key of the ring.
pub fn find(ring: &Ring, own: &Poly) -> Result<u32, Error> {
    let (mut position, mut found, mut index) = (0, Choice::from(0), 0);
    let own = own.to_bytes();
    key::pass(ring, |keys| {
        for key in keys {
            let is_own = dispatch!(Backend::active(), |_| difference(key, &own)).ct_eq(&0);
            position.conditional_assign(&index, is_own);
            found |= is_own;
            index += 1;
        }
    })?;
    // Public: a signature says that its signer is a member, and an outsider gets none.
    match declassified(found.unwrap_u8()) {
        0 => Err(Error::NotMember),
        _ => Ok(position),
    }
}

/// Zero if the two are equal, in constant time.
#[inline(always)]
pub fn difference(a: &Packed, b: &Packed) -> u64 {
    let mut bits = 0;
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        bits |= u64::from_ne_bytes(*a) ^ u64::from_ne_bytes(*b);
    }
    bits
}
