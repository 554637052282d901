//! FAEST's two linear hashes: VOLEHash for the columns, and ZKHash for the constraints.

use super::{Constraints, Shape, VOLE_HASH_BYTES};
use crate::{
    backend::Vector,
    block::{Block, blocks_of, bytes_of, xor_into},
};

pub type ColumnHash = [u8; VOLE_HASH_BYTES];

/// VOLEHash under one key. `V` has one lane.
pub struct VoleHash<V> {
    hashed_bytes: usize,
    matrix: [V; 4],
    /// The weights of a column's blocks: falling powers of `s`.
    block_weights: Vec<V>,
    /// The weights of its 64-bit words: falling powers of `t` in GF(2^64).
    word_weights: Vec<V>,
}

impl<V: Vector> VoleHash<V> {
    pub fn new(shape: Shape, key: &[u8; 88]) -> Self {
        let [r0, r1, r2, r3, s, t] = [0, 1, 2, 3, 4, 5].map(|i| key_element(key, i));
        let blocks = shape.hashed_bytes().div_ceil(16);
        Self {
            hashed_bytes: shape.hashed_bytes(),
            matrix: [r0, r1, r2, r3],
            block_weights: falling_powers(blocks, |power| power * s),
            word_weights: falling_powers(2 * blocks, |power| reduce_64(power * t)),
        }
    }

    pub fn of(&self, column: &[u8]) -> ColumnHash {
        let (hashed, mask) = column.split_at(self.hashed_bytes);
        let (whole, rest) = hashed.split_at(16 * (self.block_weights.len() - 1));
        let (whole, last) = (blocks_of(whole), [Block::padded(rest)]);
        let hash = V::accelerated(
            #[inline(always)]
            || {
                let [mut h0, mut h1] = [V::default(); 2];
                for (blocks, first) in [(whole, 0), (&last[..], whole.len())] {
                    let words = bytes_of(blocks).as_chunks().0.iter();
                    let words = words.map(|w| V::splat(Block::new(u64::from_le_bytes(*w).into())));
                    let blocks = blocks.iter().map(|&block| V::splat(block));
                    h0 = h0 + V::dot(blocks.zip(self.block_weights[first..].iter().copied()));
                    h1 = h1 + V::dot(words.zip(self.word_weights[2 * first..].iter().copied()));
                }
                let ([r0, r1, r2, r3], h1) = (self.matrix, reduce_64(h1));
                [(r0 * h0 + r1 * h1).lane(0), (r2 * h0 + r3 * h1).lane(0)]
            },
        );
        let mut masked: ColumnHash = mask.try_into().expect("a column ends with the mask");
        xor_into(&mut masked, bytes_of(&hash));
        masked
    }
}

/// Element `index` of a key, whose last has only 64 bits.
fn key_element<V: Vector>(key: &[u8], index: usize) -> V {
    V::splat(Block::padded(
        &key[16 * index..key.len().min(16 * index + 16)],
    ))
}

fn falling_powers<V: Vector>(count: usize, next: impl Fn(V) -> V) -> Vec<V> {
    let mut powers = vec![V::bit(1); count];
    for at in (1..count).rev() {
        powers[at - 1] = next(powers[at]);
    }
    powers
}

/// Modulo `x^64 + x^4 + x^3 + x + 1`. A product of two words is too short for GF(2^128) to reduce it.
#[inline(always)]
fn reduce_64<V: Vector>(product: V) -> V {
    let bits = product.lane(0).bits();
    let high = (bits >> 64) as u64;
    let high = high ^ high >> 63 ^ high >> 61 ^ high >> 60;
    let reduced = bits as u64 ^ high ^ high << 1 ^ high << 3 ^ high << 4;
    V::splat(Block::new(reduced.into()))
}

/// The key of ZKHash, which is the second challenge.
pub type ZkKey = [u8; 56];

/// ZKHash of the constraints so far.
pub struct ZkHash<V> {
    weights: [V; 2],
    points: [V; 2],
    sums: [V; 2],
}

impl<V: Vector> ZkHash<V> {
    pub fn new(key: &ZkKey) -> Self {
        let [r0, r1, s, t] = [0, 1, 2, 3].map(|i| key_element(key, i));
        Self {
            weights: [r0, r1],
            points: [s, t],
            sums: [V::default(); 2],
        }
    }

    pub fn finish(self) -> V {
        V::dot(self.weights.into_iter().zip(self.sums))
    }
}

impl<V: Vector> Constraints<V> for ZkHash<V> {
    fn require(&mut self, _: &'static str, zeros: &[V]) {
        let ([s, t], [mut h0, mut h1]) = (self.points, self.sums);
        self.sums = V::accelerated(
            #[inline(always)]
            move || {
                for &zero in zeros {
                    (h0, h1) = (h0 * s + zero, h1 * t + zero);
                }
                [h0, h1]
            },
        );
    }
}
