//! `exp(−n / 2s²)` in fixed point and constant time.

/// `2^126 / ln 2`.
const LOG2_E: u128 = 0x5c55_1d94_ae0b_f85d_df43_ff68_348e_9f44;
/// `2^64·ln 2`.
const LN_2: u64 = 0xb172_17f7_d1cf_79ac;
/// Probabilities are multiples of 2^-63.
pub const ONE: u64 = 1 << 63;

/// `1/n!`. On `[0, ln 2)` the first term left out is below 2^-57.
const TAYLOR: [u64; 17] = {
    let mut terms = [ONE; 17];
    let mut n = 1;
    while n < terms.len() {
        terms[n] = terms[n - 1] / n as u64;
        n += 1;
    }
    terms
};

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
        let rest = halvings.map(|halvings| mul_high((halvings >> 24) as u64, LN_2));
        let mut values = [0; N];
        for term in TAYLOR.iter().rev() {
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
