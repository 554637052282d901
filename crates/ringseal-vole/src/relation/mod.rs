//! What a signer proves: a ring entry and a link tag come from one secret `k`.

mod conjugates;
mod one_way;
mod permutation;

use crate::{
    block::Block,
    engine::{Constraints, Relation, bundle::Bundle},
    keccak::STATE_BITS,
    key::{Bytes, KEY_CIPHER},
    params::{ARITY, CIPHER_BYTES, K_IN_STATE, KEY_BYTES, Kind, LEVELS},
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
    fn constraints(&self) -> usize {
        let of_key = match self.kind {
            Kind::Compact => one_way::CONSTRAINTS,
            Kind::MlDsa => 1 + permutation::CONSTRAINTS,
        };
        of_key + one_way::CONSTRAINTS + LEVELS * (ARITY - 2) + 2
    }

    fn constrain(&self, bits: &Bundle, constraints: &mut dyn Constraints) {
        let part = |first: usize, count: usize| bits.slice(first..first + count);
        let (secret, own_bits) = (part(0, KEY_BITS), 8 * self.kind.key_bytes());
        let (entry, k) = match self.kind {
            Kind::Compact => {
                let (entry, states) =
                    (part(KEY_BITS, KEY_BITS), bits.slice(2 * KEY_BITS..own_bits));
                one_way::constrain(&KEY_CIPHER, &secret, &states, &entry, constraints);
                (entry, secret)
            }
            Kind::MlDsa => {
                let [is_65, is_87] = self.kind.set_bits().map(|index| part(index, 1));
                constraints.require("one parameter set", &is_65 * &is_87);
                let (states, last) = (bits.slice(KEY_BITS..own_bits), own_bits - STATE_BITS);
                permutation::constrain(&secret, [is_65, is_87], &states, constraints);
                let k = part(last + 8 * K_IN_STATE.start, KEY_BITS);
                (part(last, KEY_BITS), k)
            }
        };
        let states = part(own_bits, 8 * CIPHER_BYTES);
        let tag = bits.constants(self.tag);
        one_way::constrain(self.tag_cipher, &k, &states, &tag, constraints);
        for level in 0..LEVELS {
            let selector = part(self.kind.first_selector() + (ARITY - 1) * level, ARITY - 1);
            constraints.require("one child", at_most_one(&selector));
        }
        constraints.require("ring entry", halves(&entry));
    }
}

/// Each bit, times the sum of those before it. A sum of one would not do: three ones have it too.
fn at_most_one(selector: &Bundle) -> Bundle {
    let before = selector.mapped(ARITY - 2, &|bits, sums| {
        let mut sum = Block::ZERO;
        for (place, &bit) in sums.iter_mut().zip(bits) {
            sum += bit;
            *place = sum;
        }
    });
    &selector.slice(1..ARITY - 1) * &before
}

/// The two field elements that have these 256 bits.
fn halves(bits: &Bundle) -> Bundle {
    bits.mapped(2, &|bits, halves| {
        for (half, bits) in halves.iter_mut().zip(bits.as_chunks::<128>().0) {
            *half = Block::from_powers(bits);
        }
    })
}

#[cfg(test)]
mod tests {
    use crate::{backend::Backend, block::Block, engine::bundle::Bundle};

    #[test]
    fn a_selector_passes_exactly_when_it_has_at_most_one_one() {
        let empty = Bundle::empty(Backend::PORTABLE.field);
        for bits in 0u16..1 << 15 {
            let selector = empty.constants(&bits.to_le_bytes());
            let passes = super::at_most_one(&selector.slice(0..15)).at(0) == [Block::ZERO; 14];
            assert_eq!(passes, bits.count_ones() <= 1);
        }
    }
}
