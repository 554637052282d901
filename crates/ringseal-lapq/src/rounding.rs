//! Dilithium's rounding (FIPS 204, section 7.4), on one coefficient in `[0, q)`, with `α = 2·γ2`.
//!
//! Low parts are residues modulo `q`.

use crate::{
    algebra::subtract,
    params::{D, GAMMA_2, Q},
};

const ALPHA: u32 = 2 * GAMMA_2;
/// How many values the high bits take.
const HIGH_VALUES: u32 = (Q - 1) / ALPHA;

/// `Power2Round`: `(r1, r0)` with `r = r1·2^d + r0` and `−2^(d−1) < r0 ≤ 2^(d−1)`.
pub fn power2round(r: u32) -> (u32, u32) {
    let high = (r + (1 << (D - 1)) - 1) >> D;
    (high, subtract(r, high << D))
}

pub fn high_bits(r: u32) -> u32 {
    // Division by `α`. The reciprocal is off by less than 2^−48, too little to show in 24 bits.
    const RECIPROCAL: u64 = (1u64 << 48).div_ceil(ALPHA as u64);
    let high = ((u64::from(r + GAMMA_2 - 1) * RECIPROCAL) >> 48) as u32;
    // The top value stands for `q − 1`, which is next to zero.
    high & (high.wrapping_sub(HIGH_VALUES) as i32 >> 31) as u32
}

pub fn low_bits(r: u32) -> u32 {
    subtract(r, high_bits(r) * ALPHA)
}

/// `MakeHint(z, r)`, given `r` and `r + z`.
pub fn make_hint(r: u32, r_plus_z: u32) -> u32 {
    u32::from(high_bits(r) != high_bits(r_plus_z))
}

pub fn use_hint_vartime(hint: u32, r: u32) -> u32 {
    let high = high_bits(r);
    match hint {
        0 => high,
        _ if (1..=GAMMA_2).contains(&low_bits(r)) => (high + 1) % HIGH_VALUES,
        _ => (high + HIGH_VALUES - 1) % HIGH_VALUES,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The remainder in `(−modulus/2, modulus/2]`.
    fn centred(r: u32, modulus: u32) -> i64 {
        let low = i64::from(r % modulus);
        low - i64::from(modulus) * i64::from(low > i64::from(modulus / 2))
    }

    #[test]
    fn every_coefficient_splits_as_defined() {
        let split = |r: u32, modulus: u32| {
            let low = centred(r, modulus);
            let high = (i64::from(r) - low) / i64::from(modulus);
            (high as u32, low.rem_euclid(Q.into()) as u32)
        };
        for r in 0..Q {
            assert_eq!(power2round(r), split(r, 1 << D));
            let expected = match split(r, ALPHA) {
                (HIGH_VALUES, _) => (0, r),
                parts => parts,
            };
            assert_eq!((high_bits(r), low_bits(r)), expected);
        }
    }

    #[test]
    fn a_hint_recovers_the_high_bits() {
        for r in 0..Q {
            for moved in [(r + GAMMA_2) % Q, subtract(r, GAMMA_2)] {
                assert_eq!(use_hint_vartime(make_hint(r, moved), r), high_bits(moved));
            }
        }
    }
}
