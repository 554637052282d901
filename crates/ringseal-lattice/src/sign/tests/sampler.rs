//! The sampler and the rejection test against probabilities worked out to 256 bits.

use num_bigint::BigInt;

use crate::{
    algebra::field,
    sign::{
        exp::{ONE, PROBABILITY_BITS},
        gaussian::{
            BATCH, BATCH_WORDS, Candidates, FINE_BITS, Gaussian, OWN_BITS, PROJECTION, RESPONSE,
        },
        stream::Stream,
    },
    testing::backends,
};

static SAMPLERS: [(&Gaussian, u64); 2] = [(&RESPONSE, 16384), (&PROJECTION, 5120)];
const FRACTION_BITS: usize = 256;

fn coins() -> Stream {
    Stream::new(&[0; 32], 0)
}

/// `exp(−n / 2s²)` in fixed point, as the reciprocal of the series for `exp(n / 2s²)`.
fn exact_weight(n: u64, deviation: u64) -> BigInt {
    let one = BigInt::from(1) << FRACTION_BITS;
    let (mut sum, mut term) = (one.clone(), one.clone());
    for k in 1..900 {
        term = term * n / (2 * deviation * deviation) / k;
        if term.bits() == 0 {
            break;
        }
        sum += &term;
    }
    (one << FRACTION_BITS) / sum
}

#[track_caller]
fn assert_within_bits(actual: &BigInt, expected: &BigInt, bits: usize) {
    let error = (actual - expected).magnitude() << bits;
    assert!(error <= *expected.magnitude(), "{actual} is not {expected}");
}

fn in_fixed_point(probability: u64) -> BigInt {
    BigInt::from(probability) << (FRACTION_BITS - PROBABILITY_BITS as usize)
}

/// The tables are right to their last bit, and leave out less than 2^-96.
#[test]
fn the_tails_are_those_of_a_half_gaussian() {
    for (sampler, deviation) in SAMPLERS {
        let weights = (0..80).map(|x: u64| exact_weight(x * x, deviation >> sampler.step_bits));
        let weights: Vec<_> = weights.collect();
        let beyond = |x: usize| weights[x..].iter().sum::<BigInt>();
        let rounded_tail = |x| ((beyond(x + 1) << 128) / beyond(0) + 1) >> 1;
        for (x, &tail) in sampler.tails.iter().enumerate() {
            assert_eq!(BigInt::from(tail), rounded_tail(x));
        }
        assert!(rounded_tail(sampler.tails.len()) < BigInt::from(1) << (127 - 96));
    }
}

#[test]
fn every_candidate_is_kept_within_a_relative_2_to_the_minus_54_of_its_chance() {
    for (sampler, deviation) in SAMPLERS {
        let (step, product) = (1 << sampler.step_bits, |a: &BigInt, b: &BigInt| {
            (a * b) >> FRACTION_BITS
        });
        for coarse in (0..=sampler.tails.len() as u32).map(|x| x * step) {
            // From one `u` to the next the exponent grows by `2·(coarse + u) + 1`.
            let [mut exact, mut ratio, growth] =
                [0, 2 * coarse + 1, 2].map(|n| exact_weight(n.into(), deviation));
            for fine in 0..step {
                let [kept] = sampler.weight.of([fine * (fine + 2 * coarse)]);
                assert_within_bits(&in_fixed_point(kept), &exact, 54);
                (exact, ratio) = (product(&exact, &ratio), product(&ratio, &growth));
            }
        }
    }
}

#[test]
fn the_rejection_probability_is_as_precise_and_lies_between_one_over_m_squared_and_one() {
    for (sampler, deviation) in SAMPLERS {
        let ln_m = 2 * deviation * deviation * 5 / 4;
        for n in (0..2 * ln_m).step_by(ln_m as usize / 499).chain([2 * ln_m]) {
            let actual = in_fixed_point(sampler.probability(n as i64 - ln_m as i64));
            assert_within_bits(&actual, &exact_weight(n, deviation), 52);
        }
        assert_eq!(sampler.probability(-(ln_m as i64) - 1), ONE);
        assert_eq!(sampler.probability(-1 << 50), ONE);
        assert_eq!(
            sampler.probability(1 << 50),
            sampler.probability(ln_m as i64)
        );
    }
}

/// Each weight is a product of two from tables, which is exact to a relative 2^-58.
#[test]
#[ignore = "it takes a minute in a release build"]
fn every_rejection_probability_is_within_a_relative_2_to_the_minus_52() {
    for (sampler, deviation) in SAMPLERS {
        let scaled =
            |n| u128::try_from(exact_weight(n, deviation) >> (FRACTION_BITS - 63)).unwrap();
        let low: Vec<_> = (0..1 << 15).map(scaled).collect();
        for start in (0..=5 * deviation * deviation).step_by(low.len()) {
            let high = scaled(start);
            for (n, low) in (start..).zip(&low) {
                let (actual, exact) = (u128::from(sampler.weight.of([n as u32])[0]), high * low);
                let error = (actual << (126 - PROBABILITY_BITS)).abs_diff(exact);
                assert!(error + (exact >> 58) <= exact >> 52, "{n}");
            }
        }
    }
}

/// No statistic reaches the bits that a batch shares, so each comparison is tried at its edge.
#[test]
fn the_shared_bits_decide_a_tie() {
    for (sampler, _) in SAMPLERS {
        let first = |table: u128, keeping: u64, fine: u64| {
            let mut words = [0; BATCH_WORDS];
            let keeping = keeping << (64 - PROBABILITY_BITS);
            (words[0], words[2 * BATCH]) = (((table >> 64) as u64) << 1, table as u64);
            words[BATCH] = keeping >> FINE_BITS << FINE_BITS | fine;
            words[2 * BATCH + 1] = keeping << OWN_BITS;
            let batch = on_every_path(sampler, &words);
            (batch.values[0], batch.kept[0])
        };
        for (x, &tail) in (0..).zip(sampler.tails) {
            assert_eq!(first(tail - 1, 0, 0).0, (x + 1) << sampler.step_bits);
            assert_eq!(first(tail, 0, 0).0, x << sampler.step_bits);
            let [chance] = sampler
                .weight
                .of([77 * (77 + 2 * (x << sampler.step_bits) as u32)]);
            assert_eq!(
                (first(tail, chance - 1, 77).1, first(tail, chance, 77).1),
                (1, 0)
            );
        }
    }
}

/// Pearson's test, at four standard errors by the Wilson–Hilferty approximation.
#[track_caller]
fn assert_fits(samples: &[i32], weights: &[(i32, f64)], bin: impl Fn(i32) -> i32) {
    let mut bins = std::collections::BTreeMap::<i32, (f64, f64)>::new();
    let scale = samples.len() as f64 / weights.iter().map(|(_, weight)| weight).sum::<f64>();
    for &(value, weight) in weights {
        bins.entry(bin(value)).or_default().0 += weight * scale;
    }
    // Counting each value first spares a search of the bins for each sample.
    let reach = samples.iter().map(|sample| sample.abs()).max().unwrap();
    let mut counts = vec![0u32; 2 * reach as usize + 1];
    for sample in samples {
        counts[(sample + reach) as usize] += 1;
    }
    for (value, count) in (-reach..).zip(counts).filter(|&(_, count)| count > 0) {
        bins.entry(bin(value)).or_default().1 += f64::from(count);
    }
    assert!(bins.values().all(|&(expected, _)| expected >= 5.0));
    let statistic: f64 = bins.values().map(|(e, o)| (o - e).powi(2) / e).sum();
    let freedom = (bins.len() - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    let errors = ((statistic / freedom).cbrt() - 1.0 + variance) / variance.sqrt();
    assert!(errors.abs() < 4.0, "χ² = {statistic} on {freedom}");
}

fn weights(deviation: u64) -> Vec<(i32, f64)> {
    let (s, reach) = (deviation as f64, 13 * deviation as i32);
    let weight = |x| (x, (-f64::from(x).powi(2) / (2.0 * s * s)).exp());
    (-reach..=reach).map(weight).collect()
}

#[test]
fn eight_million_samples_fit_in_shape_in_low_bits_and_around_zero() {
    for (sampler, deviation) in SAMPLERS {
        let polys = sampler.sample(&mut coins(), 1 << 16);
        let samples: Vec<_> = polys.iter().flat_map(|p| p.0.map(field::centre)).collect();
        let (weights, sixteenth) = (weights(deviation), deviation as i32 / 16);
        assert_fits(&samples, &weights, |x| {
            x.div_euclid(sixteenth).clamp(-70, 69)
        });
        assert_fits(&samples, &weights, |x| x.rem_euclid(4096));
        assert_fits(&samples, &weights, |x| x.clamp(-3, 3));
    }
}

/// Clearing the first random bits conditions the sampler on its far tail, where plain sampling
/// never goes. Beyond the first narrow value reached, the shape must still be Gaussian.
#[test]
fn the_far_tails_fit_on_both_back_ends() {
    for (sampler, deviation) in SAMPLERS {
        for zeros in [16, 36, 50] {
            let (mut coins, mut samples) = (coins(), Vec::new());
            let mut words = [0; BATCH_WORDS];
            for _ in 0..4000 {
                coins.fill(&mut words);
                for own in &mut words[..BATCH] {
                    *own &= u64::MAX >> zeros;
                }
                let batch = on_every_path(sampler, &words);
                let pairs = batch.values.into_iter().zip(batch.kept);
                samples.extend(pairs.filter(|&(_, kept)| kept == 1).map(|(value, _)| value));
            }
            let limit = 1 << (127 - zeros);
            let first_reached = sampler.tails.iter().filter(|&&tail| tail >= limit).count();
            let start = (first_reached as i32 + 1) << sampler.step_bits;
            assert!(f64::from(start) > (f64::from(zeros) * 1.1).sqrt() * deviation as f64);

            samples.retain(|x| x.abs() >= start);
            let mut weights = weights(deviation);
            weights.retain(|(x, _)| x.abs() >= start);
            let width = deviation as i32 / 32;
            let bin = |x: i32| x.signum() * (1 + ((x.abs() - start) / width).min(10));
            assert_fits(&samples, &weights, bin);
        }
    }
}

/// The sampler is plain loops, so it has at most two copies: the portable one and the best.
fn on_every_path(sampler: &Gaussian, words: &[u64; BATCH_WORDS]) -> Candidates {
    let all = backends();
    let [batch, other] = [all[0], all[all.len() - 1]].map(|path| sampler.candidates(path, words));
    assert_eq!((batch.values, batch.kept), (other.values, other.kept));
    batch
}
