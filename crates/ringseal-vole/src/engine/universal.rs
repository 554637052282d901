//! FAEST's two linear hashes: VOLEHash for the columns, and ZKHash for the constraints.

use super::{Constraints, Relation, Shape, VOLE_HASH_BYTES, bundle::Bundle};
use crate::{
    backend::Field,
    block::{Block, blocks_of, bytes_of, xor_into},
};

pub type ColumnHash = [u8; VOLE_HASH_BYTES];

/// VOLEHash under one key.
pub struct VoleHash {
    field: &'static dyn Field,
    hashed_bytes: usize,
    matrix: [[Block; 2]; 2],
    /// The weights of a column's blocks: falling powers of `s`.
    block_weights: Vec<Block>,
    /// The weights of its 64-bit words, two to a block: falling powers of `t` in GF(2^64).
    word_weights: Vec<Block>,
}

impl VoleHash {
    pub fn new(field: &'static dyn Field, shape: Shape, key: &[u8; 88]) -> Self {
        let [r0, r1, r2, r3, s, t] = [0, 1, 2, 3, 4, 5].map(|i| key_element(key, i));
        let blocks = shape.hashed_bytes().div_ceil(16);
        let (mut word_weights, mut power) = (vec![Block::ZERO; blocks], Block::ONE);
        for weights in word_weights.iter_mut().rev() {
            let next = reduce_64(field.product(power, t));
            *weights = Block::new(next.bits() | power.bits() << 64);
            power = reduce_64(field.product(next, t));
        }
        Self {
            field,
            hashed_bytes: shape.hashed_bytes(),
            matrix: [[r0, r1], [r2, r3]],
            block_weights: field.falling_powers(Block::ONE, s, blocks),
            word_weights,
        }
    }

    pub fn of(&self, column: &[u8]) -> ColumnHash {
        let (hashed, mask) = column.split_at(self.hashed_bytes);
        let (field, count) = (self.field, self.block_weights.len() - 1);
        let (whole, rest) = hashed.split_at(16 * count);
        let (whole, last) = (blocks_of(whole), Block::padded(rest));
        let of_blocks = field.dot(whole, &self.block_weights[..count]) + last;
        let of_words = field.dot_of_words(whole, &self.word_weights[..count])
            + field.dot_of_words(&[last], &self.word_weights[count..]);
        let hash = (self.matrix).map(|row| field.dot(&row, &[of_blocks, reduce_64(of_words)]));
        let mut masked: ColumnHash = mask.try_into().expect("a column ends with the mask");
        xor_into(&mut masked, bytes_of(&hash));
        masked
    }
}

/// Element `index` of a key, whose last has only 64 bits.
fn key_element(key: &[u8], index: usize) -> Block {
    Block::padded(&key[16 * index..key.len().min(16 * index + 16)])
}

/// Modulo `x^64 + x^4 + x^3 + x + 1`. A product of two words is too short for GF(2^128) to reduce it.
fn reduce_64(product: Block) -> Block {
    let [low, high] = product.halves();
    let high = high ^ high >> 63 ^ high >> 61 ^ high >> 60;
    Block::from_halves([low ^ high ^ high << 1 ^ high << 3 ^ high << 4, 0])
}

/// The key of ZKHash, which is the second challenge.
pub type ZkKey = [u8; 56];

/// The weights that ZKHash gives to the last `count` constraints.
pub fn weights(field: &'static dyn Field, key: &ZkKey, count: usize) -> Vec<Block> {
    let [r0, r1, s, t] = [0, 1, 2, 3].map(|i| key_element(key, i));
    let mut weights = field.falling_powers(r0, s, count);
    field.add(&mut weights, &field.falling_powers(r1, t, count));
    weights
}

/// ZKHash of all the constraints on `bits`, as one wire.
pub fn evaluate(relation: &dyn Relation, key: &ZkKey, bits: &Bundle) -> Bundle {
    let weights = weights(bits.field(), key, relation.constraints());
    let mut hash = ZkHash {
        weights: &weights,
        sum: zero(bits.field()),
    };
    relation.constrain(bits, &mut hash);
    assert!(hash.weights.is_empty(), "a constraint is missing");
    hash.sum
}

fn zero(field: &'static dyn Field) -> Bundle {
    Bundle::new(field, &[&[Block::ZERO]])
}

struct ZkHash<'w> {
    /// Those of the constraints to come.
    weights: &'w [Block],
    sum: Bundle,
}

impl<'w> ZkHash<'w> {
    fn next_weights(&mut self, count: usize) -> &'w [Block] {
        (self.weights.split_off(..count)).expect("a weight for each constraint")
    }
}

impl Constraints for ZkHash<'_> {
    fn require(&mut self, _family: &'static str, zeros: Bundle) {
        let weights = self.next_weights(zeros.width());
        self.sum += &zeros.dot(weights);
    }

    fn require_equal(
        &mut self,
        family: &'static str,
        pairs: &mut dyn Iterator<Item = (Bundle, Bundle)>,
    ) {
        let mut sums = [(); 2].map(|()| zero(self.sum.field()));
        for (left, right) in pairs {
            if left.degree() == right.degree() {
                self.require(family, left + &right);
            } else {
                // Hashing one of them apart is cheaper than finding it at more points.
                let weights = self.next_weights(left.width());
                sums[0] += &left.dot(weights);
                sums[1] += &right.dot(weights);
            }
        }
        sums.iter().for_each(|sum| self.sum += sum);
    }
}
