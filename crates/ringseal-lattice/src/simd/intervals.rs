//! A back end whose lanes are intervals. The value `b` stands for all of `[−b, b]`, in a lane or in
//! memory, and an operation panics if any values in its intervals could overflow.

use super::{Constants, HalfProducts, PRIME_BITS, SIDE, Simd};
use crate::params::Q;

#[derive(Clone, Copy)]
pub struct Intervals;

fn narrow(size: i128) -> i32 {
    size.try_into().expect("a lane of 32 bits may overflow")
}

fn wide(size: i128) -> i64 {
    size.try_into().expect("a lane of 64 bits may overflow")
}

impl Simd for Intervals {
    const LANES: usize = 1;

    type Narrow = i32;
    type Wide = i64;

    fn splat(self, value: i32) -> i32 {
        narrow(i128::from(value).abs())
    }

    fn load(self, values: &[i32]) -> i32 {
        self.splat(values[0])
    }

    fn store(self, a: i32, values: &mut [i32]) {
        values[0] = a;
    }

    /// The interval 2^31 − 1 covers every value modulo `q`.
    fn load_signed(self, values: &[u32]) -> i32 {
        const { assert!(Q - (1 << 31) <= i32::MAX as u32) };
        narrow(values[0].into())
    }

    fn add(self, a: i32, b: i32) -> i32 {
        narrow(i128::from(a) + i128::from(b))
    }

    fn sub(self, a: i32, b: i32) -> i32 {
        self.add(a, b)
    }

    fn transpose(self, rows: [i32; SIDE]) -> [i32; SIDE] {
        rows
    }

    fn zero(self) -> i64 {
        0
    }

    fn mul_add(self, a: i32, b: i32, sum: i64) -> i64 {
        wide(i128::from(sum) + i128::from(a) * i128::from(b))
    }

    /// The multiple of `p` that is taken off has any factor of 32 bits.
    fn montgomery(self, a: i64, p: i32, p_inverse: i32) -> i32 {
        assert_eq!(p.wrapping_mul(p_inverse), 1);
        narrow(i128::from(
            wide(i128::from(a) + (i128::from(p) << 31)) >> 32,
        ))
    }

    fn sum(self, a: i64) -> i64 {
        a
    }

    fn reduce(self, a: i32, one: &Constants, prime @ [p, _]: [i32; 2]) -> i32 {
        self.add(self.scale(a, one, 0, prime), (1 << PRIME_BITS) - p)
    }

    fn mul_reduce(self, a: i32, b: i32, p: i32, p_inverse: i32) -> i32 {
        assert!(b < p, "a factor may be as large as the prime");
        self.montgomery(self.mul_add(a, b, 0), p, p_inverse)
    }
}

/// Each word may have any value.
impl HalfProducts for Intervals {
    const WORDS: usize = 1;

    type Halves = ();
    type Sums = i32;

    fn load_halves(self, _: &[[u8; 4]]) {}

    fn no_sums(self) -> i32 {
        0
    }

    fn add_products(self, (): (), factors: &[[i16; 2]], sums: i32) -> i32 {
        let [low, high] = factors[0].map(|factor| i128::from(factor).abs() << 15);
        narrow(i128::from(sums) + low + high)
    }

    fn join(self, limbs: [i32; 3], bits: u32) -> [i64; 4] {
        let joined = (limbs.iter()).rfold(0, |sum, &limb| (sum << bits) + i128::from(limb));
        [wide(joined), 0, 0, 0]
    }
}
