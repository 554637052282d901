//! The rank at which Module-SIS is as hard as Falcon-512, in integer arithmetic.

use crate::field::MODULUS;

const FRACTION_BITS: u32 = 8;

/// `⌈L²/64⌉` for a solution of norm `2^L`, or `None` if the modulus is too small for any rank.
///
/// Reduction with root Hermite factor `δ` finds norms down to `L = 2·√(rank·64·48·log δ)`, so
/// this rank asks for `log δ ≤ 1/192`.
pub fn secure_rank(squared_norm: u128) -> Option<usize> {
    let twice_log = log2_above(squared_norm);
    let rank = twice_log.pow(2).div_ceil(256 << (2 * FRACTION_BITS));
    (squared_norm < u128::from(MODULUS).pow(2)).then_some(rank as usize)
}

/// An upper bound on `log2(value)` in fixed point. Each squaring of the mantissa yields a bit.
fn log2_above(value: u128) -> u64 {
    const POINT: u32 = 30;
    let value = value.max(1);
    let mut log = u64::from(value.ilog2());
    let mut mantissa = (value << value.leading_zeros() >> (127 - POINT)) as u64 + 1;
    for _ in 0..FRACTION_BITS {
        mantissa = (mantissa * mantissa).div_ceil(1 << POINT);
        let bit = u64::from(mantissa >= 2 << POINT);
        mantissa = (mantissa + bit) >> bit;
        log = 2 * log + bit;
    }
    log + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithm_errs_upwards_and_little() {
        let powers = (0..80).map(|exponent| 3u128.pow(exponent));
        for value in powers.chain((1..128).map(|bits| (1 << bits) - 1)) {
            let excess = log2_above(value) as f64 / 256.0 - (value as f64).log2();
            assert!((0.0..0.005).contains(&excess), "{value}");
        }
    }

    #[test]
    fn no_rank_is_secure_once_the_modulus_itself_is_a_solution() {
        assert_eq!(secure_rank(u128::from(MODULUS).pow(2)), None);
    }
}
