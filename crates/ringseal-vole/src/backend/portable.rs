//! 128 bits as two integers, for any processor.

use std::ops::{Add, BitAnd};

use super::word::{SPACED, Word};
use crate::block::Block;

#[derive(Clone, Copy)]
pub struct Portable([u64; 2]);

/// A carry-less product, from whichever integer products the processor has.
#[inline]
fn carryless(a: u64, b: u64) -> u128 {
    match cfg!(all(
        target_pointer_width = "64",
        not(target_family = "wasm")
    )) {
        true => from_products_of_64_bits(a, b),
        false => from_products_of_32_bits(a, b),
    }
}

#[inline(always)]
fn from_products_of_64_bits(a: u64, b: u64) -> u128 {
    let times = |a: u64, b: u64| u128::from(a).wrapping_mul(b.into());
    let spaced = u128::from(SPACED) << 64 | u128::from(SPACED);
    // Without its lowest four bits, no part of `a` has sixteen ones. Those four make no carries.
    let (lowest, rest) = (a & 15, a & !15);
    let mut product = 0;
    for k in 0..4 {
        let mut sum = 0;
        for i in 0..4 {
            sum ^= times(rest & SPACED << i, b & SPACED << ((4 + k - i) % 4));
        }
        product ^= sum & spaced << k ^ times(lowest, b & SPACED << k);
    }
    product
}

/// By Karatsuba's method.
#[inline(always)]
fn from_products_of_32_bits(a: u64, b: u64) -> u128 {
    let low = product_32(a as u32, b as u32);
    let high = product_32((a >> 32) as u32, (b >> 32) as u32);
    let sums = product_32((a ^ a >> 32) as u32, (b ^ b >> 32) as u32);
    u128::from(low) ^ u128::from(low ^ sums ^ high) << 32 ^ u128::from(high) << 64
}

#[inline(always)]
fn product_32(a: u32, b: u32) -> u64 {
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

impl Add for Portable {
    type Output = Self;

    #[inline(always)]
    #[allow(clippy::suspicious_arithmetic_impl)]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]])
    }
}

impl BitAnd for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl Word for Portable {
    #[inline(always)]
    fn new(block: Block) -> Self {
        Self(block.halves())
    }

    #[inline(always)]
    fn block(self) -> Block {
        Block::from_halves(self.0)
    }

    #[inline(always)]
    fn left(self, bits: u32) -> Self {
        Self([self.0[0] << bits, self.0[1] << bits])
    }

    #[inline(always)]
    fn right(self, bits: u32) -> Self {
        Self([self.0[0] >> bits, self.0[1] >> bits])
    }

    #[inline(always)]
    fn up(self) -> Self {
        Self([0, self.0[0]])
    }

    #[inline(always)]
    fn down(self) -> Self {
        Self([self.0[1], 0])
    }

    #[inline(always)]
    fn low_product(self, other: Self) -> Self {
        let product = carryless(self.0[0], other.0[0]);
        Self([product as u64, (product >> 64) as u64])
    }

    #[inline(always)]
    fn both_products(self, other: Self) -> [Self; 2] {
        [
            self.low_product(other),
            self.down().low_product(other.down()),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::{SPACED, from_products_of_32_bits, from_products_of_64_bits};

    #[test]
    fn both_widths_give_the_carryless_product() {
        let samples = [
            u64::MAX,
            SPACED,
            SPACED << 3,
            15,
            1 << 63,
            0x9e37_79b9_7f4a_7c15,
        ];
        for (a, b) in samples.into_iter().flat_map(|a| samples.map(|b| (a, b))) {
            let term = |i: usize| u128::from(a * (b >> i & 1)) << i;
            let expected = (0..64).fold(0, |sum, i| sum ^ term(i));
            assert_eq!(from_products_of_64_bits(a, b), expected);
            assert_eq!(from_products_of_32_bits(a, b), expected);
        }
    }
}
