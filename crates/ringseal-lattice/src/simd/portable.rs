//! The vector operations in plain Rust, for any processor.

use super::{SIDE, Simd};
use crate::params::Q;

#[derive(Clone, Copy)]
pub struct Portable;

/// With one lane, three layers of the transform fit in the registers. Nothing wraps, but saying
/// `wrapping` spares a debug build its checks.
impl Simd for Portable {
    const LANES: usize = 1;

    type Narrow = i32;
    type Wide = i64;

    #[inline(always)]
    fn splat(self, value: i32) -> i32 {
        value
    }

    #[inline(always)]
    fn load(self, values: &[i32]) -> i32 {
        values[0]
    }

    #[inline(always)]
    fn store(self, a: i32, values: &mut [i32]) {
        values[0] = a;
    }

    #[inline(always)]
    fn load_signed(self, values: &[u32]) -> i32 {
        (values[0] as i32).wrapping_sub(values[0] as i32 >> 31 & Q as i32)
    }

    #[inline(always)]
    fn add(self, a: i32, b: i32) -> i32 {
        a.wrapping_add(b)
    }

    #[inline(always)]
    fn sub(self, a: i32, b: i32) -> i32 {
        a.wrapping_sub(b)
    }

    #[inline(always)]
    fn transpose(self, rows: [i32; SIDE]) -> [i32; SIDE] {
        rows
    }

    #[inline(always)]
    fn zero(self) -> i64 {
        0
    }

    #[inline(always)]
    fn mul_add(self, a: i32, b: i32, sum: i64) -> i64 {
        sum.wrapping_add(i64::from(a) * i64::from(b))
    }

    #[inline(always)]
    fn montgomery(self, a: i64, p: i32, p_inverse: i32) -> i32 {
        let multiple = i64::from((a as i32).wrapping_mul(p_inverse)) * i64::from(p);
        (a.wrapping_sub(multiple) >> 32) as i32
    }

    #[inline(always)]
    fn sum(self, a: i64) -> i64 {
        a
    }
}
