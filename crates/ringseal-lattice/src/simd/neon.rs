//! The vector operations in Arm's NEON. This is compiled only for targets that have it.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::{HALVES_BIAS, HalfProducts, SIDE, Simd, first, set_first, unrolled};
use crate::params::Q;

const LANES: usize = 4;

#[derive(Debug, Clone, Copy)]
pub struct Neon;

impl Simd for Neon {
    const LANES: usize = LANES;

    type Narrow = int32x4_t;
    type Wide = [int64x2_t; 2];

    #[inline(always)]
    fn splat(self, value: i32) -> int32x4_t {
        cast([value; LANES])
    }

    #[inline(always)]
    fn load(self, values: &[i32]) -> int32x4_t {
        first::<LANES, _, _>(values)
    }

    #[inline(always)]
    fn store(self, a: int32x4_t, values: &mut [i32]) {
        set_first::<LANES, _>(values, a);
    }

    #[inline(always)]
    fn load_signed(self, values: &[u32]) -> int32x4_t {
        let a = first::<LANES, _, _>(values);
        // SAFETY: the target has NEON.
        unsafe { vsubq_s32(a, vandq_s32(vshrq_n_s32::<31>(a), self.splat(Q as i32))) }
    }

    #[inline(always)]
    fn add(self, a: int32x4_t, b: int32x4_t) -> int32x4_t {
        // SAFETY: the target has NEON.
        unsafe { vaddq_s32(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: int32x4_t, b: int32x4_t) -> int32x4_t {
        // SAFETY: the target has NEON.
        unsafe { vsubq_s32(a, b) }
    }

    #[inline(always)]
    fn transpose(self, rows: [int32x4_t; SIDE]) -> [int32x4_t; SIDE] {
        let mut columns = rows;
        unrolled!(half in [0, 1] {
            let [a, b, c, d] = rows.as_chunks().0[half];
            // SAFETY: the target has NEON.
            unsafe {
                let ac = [vzip1q_s32(a, c), vzip2q_s32(a, c)];
                let bd = [vzip1q_s32(b, d), vzip2q_s32(b, d)];
                unrolled!(i in [0, 1] {
                    columns[4 * i + half] = vzip1q_s32(ac[i], bd[i]);
                    columns[4 * i + 2 + half] = vzip2q_s32(ac[i], bd[i]);
                });
            }
        });
        columns
    }

    #[inline(always)]
    fn zero(self) -> Self::Wide {
        cast([0i64; LANES])
    }

    #[inline(always)]
    fn mul_add(self, a: int32x4_t, b: int32x4_t, sum: Self::Wide) -> Self::Wide {
        // SAFETY: the target has NEON.
        unsafe {
            [
                vmlal_s32(sum[0], vget_low_s32(a), vget_low_s32(b)),
                vmlal_high_s32(sum[1], a, b),
            ]
        }
    }

    #[inline(always)]
    fn montgomery(self, a: Self::Wide, p: i32, p_inverse: i32) -> int32x4_t {
        // SAFETY: the target has NEON.
        unsafe {
            let factor = vmulq_n_s32(vuzp1q_s32(cast(a[0]), cast(a[1])), p_inverse);
            let [low, high] = self.mul_add(factor, self.splat(-p), a);
            vuzp2q_s32(cast(low), cast(high))
        }
    }

    #[inline(always)]
    fn sum(self, a: Self::Wide) -> i64 {
        // SAFETY: the target has NEON.
        unsafe { vaddvq_s64(vaddq_s64(a[0], a[1])) }
    }

    // Both doubled products have the same low word, so halving the difference of their high words is
    // exact. Neither saturates, since `b` and `p` are not −2^31.
    #[inline(always)]
    fn mul_reduce(self, a: int32x4_t, b: int32x4_t, p: i32, p_inverse: i32) -> int32x4_t {
        // SAFETY: the target has NEON.
        unsafe {
            let factor = vmulq_s32(a, vmulq_n_s32(b, p_inverse));
            vhsubq_s32(vqdmulhq_s32(a, b), vqdmulhq_n_s32(factor, p))
        }
    }
}

impl HalfProducts for Neon {
    const WORDS: usize = LANES;

    type Halves = int16x8_t;
    type Sums = int32x4_t;

    #[inline(always)]
    fn load_halves(self, words: &[[u8; 4]]) -> int16x8_t {
        const { assert!(cfg!(target_endian = "little")) };
        // SAFETY: the target has NEON.
        unsafe { veorq_s16(first::<LANES, _, _>(words), cast([HALVES_BIAS; LANES])) }
    }

    #[inline(always)]
    fn no_sums(self) -> int32x4_t {
        self.splat(0)
    }

    #[inline(always)]
    fn add_products(self, a: int16x8_t, factors: &[[i16; 2]], sums: int32x4_t) -> int32x4_t {
        let b = first::<LANES, _, _>(factors);
        // SAFETY: the target has NEON.
        unsafe { vmlal_high_s16(vmlal_s16(sums, vget_low_s16(a), vget_low_s16(b)), a, b) }
    }

    #[inline(always)]
    fn join(self, limbs: [int32x4_t; 3], bits: u32) -> [i64; 4] {
        let (zero, bits) = (self.zero()[0], cast([i64::from(bits); 2]));
        let mut sum = zero;
        unrolled!(i in [2, 1, 0] {
            // SAFETY: the target has NEON.
            sum = unsafe { vpadalq_s32(vshlq_s64(sum, bits), limbs[i]) };
        });
        cast([sum, zero])
    }
}
