//! The vector operations in WebAssembly's 128-bit vectors.

use std::arch::wasm32::*;

use super::{HALVES_BIAS, HalfProducts, SIDE, Simd, first, set_first, unrolled};
use crate::params::Q;

const LANES: usize = 4;

#[derive(Debug, Clone, Copy)]
pub struct Simd128;

#[inline(always)]
fn products(a: v128, b: v128) -> [v128; 2] {
    [i64x2_extmul_low_i32x4(a, b), i64x2_extmul_high_i32x4(a, b)]
}

#[inline(always)]
fn high_words([a, b]: [v128; 2]) -> v128 {
    i32x4_shuffle::<1, 3, 5, 7>(a, b)
}

impl Simd for Simd128 {
    const LANES: usize = LANES;

    type Narrow = v128;
    type Wide = [v128; 2];

    #[inline(always)]
    fn splat(self, value: i32) -> v128 {
        i32x4_splat(value)
    }

    #[inline(always)]
    fn load(self, values: &[i32]) -> v128 {
        first::<LANES, _, _>(values)
    }

    #[inline(always)]
    fn store(self, a: v128, values: &mut [i32]) {
        set_first::<LANES, _>(values, a);
    }

    #[inline(always)]
    fn load_signed(self, values: &[u32]) -> v128 {
        let a = first::<LANES, _, _>(values);
        i32x4_sub(a, v128_and(i32x4_shr(a, 31), u32x4_splat(Q)))
    }

    #[inline(always)]
    fn add(self, a: v128, b: v128) -> v128 {
        i32x4_add(a, b)
    }

    #[inline(always)]
    fn sub(self, a: v128, b: v128) -> v128 {
        i32x4_sub(a, b)
    }

    #[inline(always)]
    fn transpose(self, rows: [v128; SIDE]) -> [v128; SIDE] {
        let mut columns = rows;
        unrolled!(half in [0, 1] {
            let [a, b, c, d] = rows.as_chunks().0[half];
            let ab = [i32x4_shuffle::<0, 4, 1, 5>(a, b), i32x4_shuffle::<2, 6, 3, 7>(a, b)];
            let cd = [i32x4_shuffle::<0, 4, 1, 5>(c, d), i32x4_shuffle::<2, 6, 3, 7>(c, d)];
            unrolled!(i in [0, 1] {
                columns[4 * i + half] = i64x2_shuffle::<0, 2>(ab[i], cd[i]);
                columns[4 * i + 2 + half] = i64x2_shuffle::<1, 3>(ab[i], cd[i]);
            });
        });
        columns
    }

    #[inline(always)]
    fn zero(self) -> [v128; 2] {
        [i64x2_splat(0); 2]
    }

    #[inline(always)]
    fn mul_add(self, a: v128, b: v128, sum: [v128; 2]) -> [v128; 2] {
        let [low, high] = products(a, b);
        [i64x2_add(sum[0], low), i64x2_add(sum[1], high)]
    }

    #[inline(always)]
    fn montgomery(self, a: [v128; 2], p: i32, p_inverse: i32) -> v128 {
        let factor = i32x4_mul(
            i32x4_shuffle::<0, 2, 4, 6>(a[0], a[1]),
            i32x4_splat(p_inverse),
        );
        i32x4_sub(high_words(a), high_words(products(factor, i32x4_splat(p))))
    }

    #[inline(always)]
    fn sum(self, a: [v128; 2]) -> i64 {
        let sum = i64x2_add(a[0], a[1]);
        i64x2_extract_lane::<0>(sum) + i64x2_extract_lane::<1>(sum)
    }
}

impl HalfProducts for Simd128 {
    const WORDS: usize = LANES;

    type Halves = v128;
    type Sums = v128;

    #[inline(always)]
    fn load_halves(self, words: &[[u8; 4]]) -> v128 {
        v128_xor(first::<LANES, _, _>(words), u32x4_splat(HALVES_BIAS))
    }

    #[inline(always)]
    fn no_sums(self) -> v128 {
        i32x4_splat(0)
    }

    #[inline(always)]
    fn add_products(self, a: v128, factors: &[[i16; 2]], sums: v128) -> v128 {
        i32x4_add(sums, i32x4_dot_i16x8(a, first::<LANES, _, _>(factors)))
    }

    #[inline(always)]
    fn join(self, limbs: [v128; 3], bits: u32) -> [i64; 4] {
        let mut sum = i64x2_splat(0);
        unrolled!(i in [2, 1, 0] {
            let pairs = i64x2_add(i64x2_extend_low_i32x4(limbs[i]), i64x2_extend_high_i32x4(limbs[i]));
            sum = i64x2_add(i64x2_shl(sum, bits), pairs);
        });
        bytemuck::cast([sum, i64x2_splat(0)])
    }
}
