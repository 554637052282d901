//! The vector operations in plain Rust, for any processor.

use std::array::from_fn;

use super::{LANES, Simd};
use crate::params::Q;

#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    type Narrow = [i32; LANES];
    type Wide = [i64; LANES];

    #[inline(always)]
    fn load(self, lanes: [i32; LANES]) -> Self::Narrow {
        lanes
    }

    #[inline(always)]
    fn store(self, a: Self::Narrow) -> [i32; LANES] {
        a
    }

    #[inline(always)]
    fn load_signed(self, lanes: [u32; LANES]) -> Self::Narrow {
        from_fn(|i| lanes[i] as i32 - (lanes[i] as i32 >> 31 & Q as i32))
    }

    #[inline(always)]
    fn add(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow {
        from_fn(|i| a[i] + b[i])
    }

    #[inline(always)]
    fn sub(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow {
        from_fn(|i| a[i] - b[i])
    }

    #[inline(always)]
    fn mul_halves(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow {
        from_fn(|i| i32::from(a[i] as i16) * i32::from(b[i] as i16) + (a[i] >> 16) * (b[i] >> 16))
    }

    #[inline(always)]
    fn transpose(self, rows: [Self::Narrow; LANES]) -> [Self::Narrow; LANES] {
        from_fn(|i| from_fn(|j| rows[j][i]))
    }

    #[inline(always)]
    fn zero(self) -> Self::Wide {
        [0; LANES]
    }

    #[inline(always)]
    fn mul_add(self, a: Self::Narrow, b: Self::Narrow, sum: Self::Wide) -> Self::Wide {
        from_fn(|i| sum[i] + i64::from(a[i]) * i64::from(b[i]))
    }

    #[inline(always)]
    fn montgomery(self, a: Self::Wide, p: i32, p_inverse: i32) -> Self::Narrow {
        from_fn(|i| {
            let multiple = i64::from((a[i] as i32).wrapping_mul(p_inverse)) * i64::from(p);
            ((a[i] - multiple) >> 32) as i32
        })
    }

    #[inline(always)]
    fn sum(self, a: Self::Wide) -> i64 {
        a.iter().sum()
    }

    #[inline(always)]
    fn join(self, limbs: [Self::Narrow; 3], bits: usize) -> [u64; 4] {
        let raised =
            |i: usize, lane: usize| u64::from(limbs[i][lane] as u32 ^ 1 << 31) << (bits * i);
        from_fn(|k| (0..3).map(|i| raised(i, k) + raised(i, k + 4)).sum())
    }
}
