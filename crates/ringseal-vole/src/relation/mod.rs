//! What a signer proves: a ring entry and a link tag come from one secret `k`.

pub mod conjugates;
mod one_way;
mod permutation;

use crate::{
    backend::Vector,
    block::{Block, bit},
    engine::{Constraints, Relation},
    key::{Bytes, KEY_CIPHER},
    params::{ARITY, CIPHER_BYTES, K_IN_STATE, KEY_BYTES, Kind, SELECTOR_BITS},
    rijndael::Cipher,
};

const KEY_BITS: usize = 8 * KEY_BYTES;

/// Its last two constraints are the halves of the committed entry. They are zero only once the
/// ring's root, from [`crate::fold`], is added to them.
pub struct Membership<'a> {
    pub kind: Kind,
    pub tag_cipher: &'a Cipher,
    pub tag: &'a Bytes,
}

impl Relation for Membership<'_> {
    fn constrain<V: Vector>(&self, bits: &[V], constraints: &mut impl Constraints<V>) {
        let (own, rest) = bits.split_at(8 * self.kind.key_bytes());
        let (tag_states, selectors) = rest.split_at(8 * CIPHER_BYTES);
        let (secret, derived) = own.split_at(KEY_BITS);
        let (entry, k) = match self.kind {
            Kind::Compact => {
                let (entry, states) = derived.split_at(KEY_BITS);
                one_way::constrain(&KEY_CIPHER, secret, states, entry, constraints);
                (entry, secret)
            }
            Kind::MlDsa => {
                let [is_65, is_87] = self.kind.set_bits().map(|index| bits[index]);
                constraints.require("one parameter set", &[is_65 * is_87]);
                let last = permutation::constrain(secret, [is_65, is_87], derived, constraints);
                (&last[..KEY_BITS], &last[8 * K_IN_STATE.start..][..KEY_BITS])
            }
        };
        let tag = Vec::from_iter((0..KEY_BITS).map(|index| V::bit(bit(self.tag, index))));
        one_way::constrain(self.tag_cipher, k, tag_states, &tag, constraints);
        for selector in selectors[..SELECTOR_BITS].chunks(ARITY - 1) {
            constraints.require("one child", &at_most_one(selector));
        }
        let (low, high) = entry.split_at(128);
        constraints.require("ring entry", &[element(low), element(high)]);
    }
}

/// Each bit, times the sum of those before it. A sum of one would not do: three ones have it too.
fn at_most_one<V: Vector>(selector: &[V]) -> [V; ARITY - 2] {
    V::accelerated(
        #[inline(always)]
        || {
            let (mut zeros, mut before) = ([V::default(); ARITY - 2], selector[0]);
            for (zero, &bit) in zeros.iter_mut().zip(&selector[1..]) {
                (*zero, before) = (bit * before, before + bit);
            }
            zeros
        },
    )
}

/// The field element that has these 128 bits.
fn element<V: Vector>(bits: &[V]) -> V {
    let powers = (0..128).map(|i| V::splat(Block::new(1 << i)));
    V::accelerated(
        #[inline(always)]
        || V::dot(bits.iter().copied().zip(powers)),
    )
}

#[cfg(test)]
mod tests {
    use crate::backend::{Portable, Wire};

    #[test]
    fn a_selector_passes_exactly_when_it_has_at_most_one_one() {
        for bits in 0u16..1 << 15 {
            let selector = Vec::from_iter((0..15).map(|j| Portable::bit((bits >> j & 1) as u8)));
            let passes = super::at_most_one(&selector) == [Portable::default(); 14];
            assert_eq!(passes, bits.count_ones() <= 1);
        }
    }
}
