//! `exp(−n / 2s²)` in fixed point and constant time.

/// `2^126 / ln 2`.
const LOG2_E: u128 = 0x5c55_1d94_ae0b_f85d_df43_ff68_348e_9f44;
/// Probabilities are multiples of 2^-63.
pub const ONE: u64 = 1 << 63;

/// `2^-t` on `[0, 1)`, to within 2^-60, with alternating signs and the lowest power first. After the
/// 1 comes the Chebyshev interpolant of `(1 − 2^-t)/t`.
const TERMS: [u64; 13] = [
    ONE,
    0x58b90bfbe8e7bcd5,
    0x1ebfbdff82c58d66,
    0x71ac235c127f3b6,
    0x13b2ab6fba08252,
    0x2bb0ffceea516f,
    0x50c244aef1a3d,
    0x7ff2fba6d318,
    0xb15f8db5e30,
    0xda8579f307,
    0xf18814635,
    0xeadd7cbe,
    0xa46767d,
];

#[derive(Clone, Copy)]
pub struct Weight {
    /// `2s²`.
    pub twice_variance: u64,
    /// `2^88 / (2s²·ln 2)`, worked out at compile time.
    scale: u64,
}

impl Weight {
    /// The largest exponent `n / 2s²` allowed: the result is then 2^-62.
    pub const MAX_EXPONENT: u64 = 43;

    pub const fn new(deviation: u64) -> Self {
        let twice_variance = 2 * deviation * deviation;
        let scale = (LOG2_E / twice_variance as u128) >> 38;
        assert!(scale.ilog2() >= 59 && scale.ilog2() < 64);
        Self {
            twice_variance,
            scale: scale as u64,
        }
    }

    /// Within a relative 2^-54 and an absolute 2^-63 of `exp(−n / 2s²)`, for each `n`.
    ///
    /// Several at once keep the multiplier busy. Inlined into vector code, each product would
    /// travel between the two kinds of register.
    #[inline(never)]
    pub fn of<const N: usize>(self, n: [u64; N]) -> [u64; N] {
        let halvings = n.map(|n| u128::from(n) * u128::from(self.scale));
        let rest = halvings.map(|halvings| (halvings >> 24) as u64);
        let mut values = [TERMS[TERMS.len() - 1]; N];
        for term in TERMS.iter().rev().skip(1) {
            for i in 0..N {
                values[i] = term - mul_high(values[i], rest[i]);
            }
        }
        std::array::from_fn(|i| values[i] >> (halvings[i] >> 88))
    }
}

/// 1 with the given `probability`, else 0, for a uniform `word`.
#[inline(always)]
pub const fn flip(word: u64, probability: u64) -> u64 {
    (word >> 1).wrapping_sub(probability) >> 63
}

#[inline(always)]
const fn mul_high(a: u64, b: u64) -> u64 {
    ((a as u128 * b as u128) >> 64) as u64
}
