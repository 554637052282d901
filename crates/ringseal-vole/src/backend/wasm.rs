//! WebAssembly's 128-bit vectors, which have neither AES nor a carry-less product.

use std::{
    arch::wasm32::*,
    mem::transmute,
    ops::{Add, BitAnd},
};

use ringseal_scheme::internal::SimdLevel;

use super::{
    Backend,
    field::Kernels,
    sliced::Sliced,
    word::{SPACED, Word},
};
use crate::block::Block;

pub fn backend(level: SimdLevel) -> Option<Backend> {
    level.has_simd128().then_some(Backend {
        level,
        field: &Kernels::<Simd128>::NEW,
        prg: &Sliced::<Simd128>::NEW,
    })
}

#[derive(Clone, Copy)]
struct Simd128(v128);

/// The carry-less products of the first two 32-bit words.
#[inline(always)]
fn products_32(a: v128, b: v128) -> v128 {
    let part = |x: v128, i: usize| v128_and(x, u64x2_splat(SPACED << i));
    let mut product = u64x2_splat(0);
    for k in 0..4 {
        let mut sum = u64x2_splat(0);
        for i in 0..4 {
            let term = u64x2_extmul_low_u32x4(part(a, i), part(b, (4 + k - i) % 4));
            sum = v128_xor(sum, term);
        }
        product = v128_or(product, part(sum, k));
    }
    product
}

/// The sum of the two 32-bit words of each half, in the first two words.
#[inline(always)]
fn word_sums(x: v128) -> v128 {
    v128_xor(
        u32x4_shuffle::<0, 2, 0, 2>(x, x),
        u32x4_shuffle::<1, 3, 1, 3>(x, x),
    )
}

/// Ends a step of Karatsuba's method, from the products of the words and, in the low half of
/// `of_sums`, that of their sums.
#[inline(always)]
fn joined(of_words: Simd128, of_sums: Simd128) -> Simd128 {
    let middle = of_words + of_words.down() + of_sums;
    of_words + Simd128(u32x4_shuffle::<4, 0, 1, 4>(middle.0, u64x2_splat(0)))
}

impl Add for Simd128 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(v128_xor(self.0, other.0))
    }
}

impl BitAnd for Simd128 {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(v128_and(self.0, other.0))
    }
}

impl Word for Simd128 {
    #[inline(always)]
    fn new(block: Block) -> Self {
        // SAFETY: both types are plain bytes.
        Self(unsafe { transmute::<Block, v128>(block) })
    }

    #[inline(always)]
    fn block(self) -> Block {
        // SAFETY: both types are plain bytes.
        unsafe { transmute::<v128, Block>(self.0) }
    }

    #[inline(always)]
    fn left(self, bits: u32) -> Self {
        Self(u64x2_shl(self.0, bits))
    }

    #[inline(always)]
    fn right(self, bits: u32) -> Self {
        Self(u64x2_shr(self.0, bits))
    }

    #[inline(always)]
    fn up(self) -> Self {
        Self(u64x2_shuffle::<2, 0>(self.0, u64x2_splat(0)))
    }

    #[inline(always)]
    fn down(self) -> Self {
        Self(u64x2_shuffle::<1, 3>(self.0, u64x2_splat(0)))
    }

    #[inline(always)]
    fn low_product(self, other: Self) -> Self {
        let of_sums = Self(products_32(word_sums(self.0), word_sums(other.0)));
        joined(Self(products_32(self.0, other.0)), of_sums)
    }

    #[inline(always)]
    fn both_products(self, other: Self) -> [Self; 2] {
        let of_sums = Self(products_32(word_sums(self.0), word_sums(other.0)));
        let low = Self(products_32(self.0, other.0));
        let high = Self(products_32(self.down().0, other.down().0));
        [joined(low, of_sums), joined(high, of_sums.down())]
    }
}
