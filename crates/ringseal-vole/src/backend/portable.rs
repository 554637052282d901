//! The back end for any processor: integer multiplications, and the `aes` crate, which is bitsliced
//! where it finds no AES instructions.

use std::ops::{Add, Mul};

use aes::{
    Aes128Enc,
    cipher::{BlockCipherEncrypt, KeyInit},
};

use super::{KEYS_AT_ONCE, Vector, Wire};
use crate::block::Block;

/// Bitsliced AES takes as long for four blocks as for one.
const SLICED_BLOCKS: usize = 4;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Portable(u128);

/// A carry-less product. With ones only in every fourth bit, a sum of eight has room for its carries.
#[inline(always)]
fn product_32(a: u32, b: u32) -> u64 {
    const SPACED: u64 = 0x1111_1111_1111_1111;
    let part = |x: u32, i: usize| u64::from(x) & SPACED << i;
    let mut product = 0;
    for k in 0..4 {
        let mut sum = 0;
        for i in 0..4 {
            sum ^= part(a, i).wrapping_mul(part(b, (4 + k - i) % 4));
        }
        product |= sum & SPACED << k;
    }
    product
}

/// Two steps of Karatsuba make nine products of 32 bits.
type Products = [u64; 9];

/// In each step: the low half, the sum of the halves, and the high half.
#[inline(always)]
fn factors(x: u128) -> [u32; 9] {
    let [a, b, c, d] = [
        x as u32,
        (x >> 32) as u32,
        (x >> 64) as u32,
        (x >> 96) as u32,
    ];
    [a, a ^ b, b, a ^ c, a ^ b ^ c ^ d, b ^ d, c, c ^ d, d]
}

#[inline(never)]
fn add_product(sums: &mut Products, a: u128, b: u128) {
    for ((sum, a), b) in sums.iter_mut().zip(factors(a)).zip(factors(b)) {
        *sum ^= product_32(a, b);
    }
}

/// Undoes both steps, and reduces.
#[inline(always)]
fn reduce(sums: &Products) -> u128 {
    let join = |at: usize| {
        let [low, sum, high] = [sums[at], sums[at + 1], sums[at + 2]];
        u128::from(low) ^ u128::from(low ^ sum ^ high) << 32 ^ u128::from(high) << 64
    };
    let (low, high) = (join(0), join(6));
    let middle = low ^ join(3) ^ high;
    let (low, high) = (low ^ middle << 64, high ^ middle >> 64);
    let high = high ^ high >> 127 ^ high >> 126 ^ high >> 121;
    low ^ high ^ high << 1 ^ high << 2 ^ high << 7
}

impl Add for Portable {
    type Output = Self;

    #[inline(always)]
    #[allow(clippy::suspicious_arithmetic_impl)]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Mul for Portable {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::dot([(self, other)].into_iter())
    }
}

impl Wire for Portable {
    #[inline(always)]
    fn bit(bit: u8) -> Self {
        Self(bit.into())
    }
}

impl Vector for Portable {
    const LANES: usize = 1;
    type Single = Self;
    type Schedule = Aes128Enc;

    #[inline(always)]
    fn splat(block: Block) -> Self {
        Self(block.bits())
    }

    #[inline(always)]
    fn load(blocks: &[Block]) -> Self {
        Self::splat(blocks[0])
    }

    #[inline(always)]
    fn lane(self, _: usize) -> Block {
        Block::new(self.0)
    }

    #[inline(always)]
    fn dot(terms: impl Iterator<Item = (Self, Self)>) -> Self {
        let mut sums = Products::default();
        terms.for_each(|(a, b)| add_product(&mut sums, a.0, b.0));
        Self(reduce(&sums))
    }

    fn encrypt_pairs(keys: &[Self; KEYS_AT_ONCE], pairs: &mut [[Self; 2]; KEYS_AT_ONCE]) {
        for (key, pair) in keys.iter().zip(pairs) {
            let [a, b, ..] = encrypt::<SLICED_BLOCKS>(&key.cipher(), pair);
            *pair = [a.into(), b.into()];
        }
    }

    fn with_schedules(keys: &[Self; KEYS_AT_ONCE], mut each: impl FnMut(&Aes128Enc)) {
        keys.iter().for_each(|key| each(&key.cipher()));
    }

    fn add_stream(cipher: &Aes128Enc, blocks: &[Self], total: &mut [Self], sum: &mut [Self]) {
        const RUN: usize = 20 * SLICED_BLOCKS;
        let outputs = total.chunks_mut(RUN).zip(sum.chunks_mut(RUN));
        for (blocks, (total, sum)) in blocks.chunks(RUN).zip(outputs) {
            let stream = encrypt::<RUN>(cipher, blocks);
            for ((total, sum), block) in total.iter_mut().zip(sum).zip(&stream) {
                *total = *total + Self::from(*block);
                *sum = *sum + *total;
            }
        }
    }
}

impl From<aes::Block> for Portable {
    #[inline(always)]
    fn from(block: aes::Block) -> Self {
        Self(u128::from_le_bytes(block.into()))
    }
}

impl Portable {
    fn cipher(self) -> Aes128Enc {
        Aes128Enc::new(&self.0.to_le_bytes().into())
    }
}

/// The encryptions of up to `N` blocks, at the front of the result.
#[inline(always)]
fn encrypt<const N: usize>(cipher: &Aes128Enc, blocks: &[Portable]) -> [aes::Block; N] {
    let mut buffer = [aes::Block::default(); N];
    for (slot, block) in buffer.iter_mut().zip(blocks) {
        *slot = block.0.to_le_bytes().into();
    }
    cipher.encrypt_blocks(&mut buffer[..blocks.len().next_multiple_of(SLICED_BLOCKS)]);
    buffer
}
