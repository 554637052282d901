//! The vector operations in plain Rust, for any processor.

use super::{Constants, SIDE, Simd};
use crate::params::Q;

#[derive(Clone, Copy)]
pub struct Portable;

/// With one lane, three layers of the transform fit in the registers. Nothing wraps, but saying
/// `wrapping` spares a debug build its checks.
impl Simd for Portable {
    const LANES: usize = 1;

    /// An `i32`, widened once when it is loaded.
    type Narrow = i64;
    type Wide = i64;

    #[inline(always)]
    fn splat(self, value: i32) -> i64 {
        value.into()
    }

    #[inline(always)]
    fn load(self, values: &[i32]) -> i64 {
        values[0].into()
    }

    #[inline(always)]
    fn store(self, a: i64, values: &mut [i32]) {
        values[0] = a as i32;
    }

    #[inline(always)]
    fn load_signed(self, values: &[u32]) -> i64 {
        (values[0] as i32)
            .wrapping_sub(values[0] as i32 >> 31 & Q as i32)
            .into()
    }

    #[inline(always)]
    fn add(self, a: i64, b: i64) -> i64 {
        a.wrapping_add(b)
    }

    #[inline(always)]
    fn sub(self, a: i64, b: i64) -> i64 {
        a.wrapping_sub(b)
    }

    #[inline(always)]
    fn transpose(self, rows: [i64; SIDE]) -> [i64; SIDE] {
        rows
    }

    #[inline(always)]
    fn zero(self) -> i64 {
        0
    }

    #[inline(always)]
    fn mul_add(self, a: i64, b: i64, sum: i64) -> i64 {
        sum.wrapping_add(a.wrapping_mul(b))
    }

    #[inline(always)]
    fn montgomery(self, a: i64, p: i32, p_inverse: i32) -> i64 {
        let multiple = i64::from((a as i32).wrapping_mul(p_inverse)) * i64::from(p);
        a.wrapping_sub(multiple) >> 32
    }

    /// In two products where Montgomery's method takes three. The first is the fractional part of
    /// `a·constant / p`, to within 2^-31. So the second rounds to the centred remainder exactly.
    #[inline(always)]
    fn scale(self, a: i64, constants: &Constants, column: usize, [p, _]: [i32; 2]) -> i64 {
        let fraction = a.wrapping_mul(constants.fractions[column]) >> 32;
        (fraction * i64::from(p) + (1 << 31)) >> 32
    }

    #[inline(always)]
    fn sum(self, a: i64) -> i64 {
        a
    }
}
