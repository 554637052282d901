//! The short ring elements that amortise a round.

use crate::{
    coins::Coins,
    ring::{DEGREE, Element, Short},
};

const ONES: usize = 31;
const TWOS: usize = 12;
pub const SQUARED_NORM: u128 = (ONES + 4 * TWOS) as u128;
/// Multiplying by a challenge stretches nothing by more than this.
pub const OPERATOR_NORM: u128 = 16;

/// `2^20·cos(πk/64)`, rounded, for `k` up to 32.
const COSINES: [i64; 33] = [
    1048576, 1047313, 1043527, 1037227, 1028428, 1017151, 1003425, 987281, 968758, 947901, 924761,
    899394, 871859, 842224, 810560, 776944, 741455, 704181, 665210, 624636, 582558, 539076, 494295,
    448324, 401273, 353255, 304386, 254783, 204567, 153858, 102778, 51451, 0,
];
/// Rounding moves an evaluation by at most `√2·(ONES + 2·TWOS)/2`, which is below 64.
const FIXED_POINT_LIMIT: i64 = OPERATOR_NORM as i64 * COSINES[0] - 64;

pub fn challenges(seed: [u8; 32], count: usize) -> Vec<Element> {
    let mut coins = Coins::new(seed);
    std::iter::repeat_with(|| candidate(&mut coins))
        .filter(has_small_operator_norm)
        .take(count)
        .map(|challenge| Element::from_short(&challenge))
        .collect()
}

/// A uniform arrangement of the ones and twos, with uniform signs.
fn candidate(coins: &mut Coins) -> Short {
    let mut challenge = [0; DEGREE];
    for (placed, end) in (DEGREE - ONES - TWOS..DEGREE).enumerate() {
        let place = usize::from(coins.below(end as u16 + 1));
        let size = if placed < ONES { 1 } else { 2 };
        challenge[end] = challenge[place];
        challenge[place] = if coins.below(2) == 0 { size } else { -size };
    }
    challenge
}

/// The operator norm is the largest absolute value at a complex root of `X^64 + 1`.
fn has_small_operator_norm(challenge: &Short) -> bool {
    (1..DEGREE).step_by(2).all(|root| {
        let part = |phase: usize| -> i64 {
            let terms = challenge.iter().enumerate();
            terms
                .map(|(i, &c)| i64::from(c) * cosine(i * root + phase))
                .sum()
        };
        part(0).pow(2) + part(DEGREE / 2).pow(2) <= FIXED_POINT_LIMIT.pow(2)
    })
}

fn cosine(k: usize) -> i64 {
    match k % 128 {
        k @ 0..=32 => COSINES[k],
        k @ 33..=96 => -COSINES[k.abs_diff(64)],
        k => COSINES[128 - k],
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;
    use crate::{field::MODULUS, ring::squared_norm};

    fn operator_norm(challenge: &[i64; DEGREE]) -> f64 {
        let at_root = |root: usize| {
            let part = |wave: fn(f64) -> f64| -> f64 {
                let angle = |i| PI * (i * root) as f64 / DEGREE as f64;
                (0..DEGREE)
                    .map(|i| challenge[i] as f64 * wave(angle(i)))
                    .sum()
            };
            part(f64::cos).hypot(part(f64::sin))
        };
        (1..2 * DEGREE).step_by(2).map(at_root).fold(0.0, f64::max)
    }

    #[test]
    fn the_table_holds_rounded_cosines() {
        for k in 0..256 {
            let exact = (PI * k as f64 / 64.0).cos() * f64::from(1 << 20);
            assert!((cosine(k) as f64 - exact).abs() <= 0.5, "{k}");
        }
    }

    #[test]
    fn challenges_have_the_stated_norms() {
        for challenge in challenges([2; 32], 300) {
            let challenge = challenge.coefficients().map(|c| c.centred());
            assert_eq!(squared_norm(&challenge), SQUARED_NORM);
            assert!(operator_norm(&challenge) <= OPERATOR_NORM as f64);
        }
    }

    #[test]
    fn there_are_over_2_to_the_129_challenges() {
        const TRIES: usize = 20_000;
        let mut coins = Coins::new([3; 32]);
        let kept = (0..TRIES).filter(|_| has_small_operator_norm(&candidate(&mut coins)));
        let log_factorial = |n: usize| (1..=n).map(|i| (i as f64).log2()).sum::<f64>();
        let repeats = [ONES, TWOS, DEGREE - ONES - TWOS].map(log_factorial);
        let candidates = log_factorial(DEGREE) - repeats.iter().sum::<f64>() + (ONES + TWOS) as f64;
        assert!(candidates + (kept.count() as f64 / TRIES as f64).log2() > 129.2);
    }

    #[test]
    fn differences_are_too_short_to_vanish_in_a_slot() {
        assert!((4 * SQUARED_NORM).pow(4) < MODULUS.into());
    }
}
