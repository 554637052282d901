//! The sampler and the rejection test against probabilities worked out to 256 bits.

use num_bigint::BigInt;

use crate::{
    algebra::field,
    sign::{
        coins::Stream,
        exp::ONE,
        gaussian::{BATCH, BATCH_WORDS, Gaussian, OWN_BITS, PROJECTION, RESPONSE},
        rejection,
    },
    testing::backends,
};

const SAMPLERS: [(Gaussian, u64); 2] = [(RESPONSE, 16384), (PROJECTION, 5120)];
const FRACTION_BITS: usize = 256;

fn coins() -> Stream {
    Stream::new(&[0; 32], 0)
}

/// `exp(−n / 2s²)` in fixed point, as the reciprocal of the series for `exp(n / 2s²)`.
fn exact_weight(n: u64, deviation: u64) -> BigInt {
    let one = BigInt::from(1) << FRACTION_BITS;
    let (mut sum, mut term) = (one.clone(), one.clone());
    for k in 1..400 {
        term = term * n / (2 * deviation * deviation) / k;
        sum += &term;
    }
    (one << FRACTION_BITS) / sum
}

#[track_caller]
fn assert_within_bits(actual: &BigInt, expected: &BigInt, bits: usize) {
    let error = (actual - expected).magnitude() << bits;
    assert!(error <= *expected.magnitude(), "{actual} is not {expected}");
}

/// The chance of each narrow value, from the table.
fn narrow_probabilities(sampler: &Gaussian) -> Vec<BigInt> {
    let unpack = |&tail: &i64| {
        let mantissa = BigInt::from(1 << 56 | tail & ((1 << 56) - 1));
        mantissa << (FRACTION_BITS - 56 - 97 + (tail >> 56) as usize)
    };
    let mut tails = vec![BigInt::from(1) << FRACTION_BITS];
    tails.extend(sampler.tails.iter().filter(|&&tail| tail > 0).map(unpack));
    tails.push(0.into());
    tails.windows(2).map(|pair| &pair[0] - &pair[1]).collect()
}

#[test]
fn every_probability_is_within_2_to_the_minus_52_but_for_a_mass_of_2_to_the_minus_90() {
    for (sampler, deviation) in SAMPLERS {
        let (step, narrow) = (1 << sampler.step_bits, narrow_probabilities(&sampler));
        let (last, inner) = narrow.split_last().unwrap();
        for (coarse, chance) in (0..).step_by(step as usize).zip(inner) {
            for fine in (0..step).step_by(97).chain([1, step - 1]) {
                let [kept] = sampler.weight.of([fine * (fine + 2 * coarse)]);
                let relative_to_zero = (chance << (FRACTION_BITS - 63)) * kept / &narrow[0];
                let exact = exact_weight((coarse + fine).pow(2), deviation);
                assert_within_bits(&relative_to_zero, &exact, 52);
            }
        }
        // The last value stands for all that lies beyond, and at least 0.8 of candidates are kept.
        assert!(last * 10 / 8 < BigInt::from(1) << (FRACTION_BITS - 90));
    }
}

#[test]
fn the_rejection_probability_is_as_precise_and_is_capped_at_one() {
    for (test, deviation, ln_m) in [
        (rejection::RESPONSE, 16384, 1.5),
        (rejection::PROJECTION, 5120, 21.0 / 16.0),
    ] {
        let twice_variance = 2 * deviation * deviation;
        let offset = (ln_m * twice_variance as f64) as i64;
        for n in (0..8 * twice_variance).step_by(twice_variance as usize / 23) {
            let actual = BigInt::from(test.probability(n as i64 - offset)) << (FRACTION_BITS - 63);
            assert_within_bits(&actual, &exact_weight(n, deviation), 50);
        }
        assert_eq!(test.probability(-offset - 1), ONE);
        assert_eq!(test.probability(-1 << 50), ONE);
        assert!(test.probability(1 << 50) <= 2);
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
    for &sample in samples {
        bins.entry(bin(sample)).or_default().1 += 1.0;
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
        for zeros in [16, 36, OWN_BITS, 70] {
            let (mut coins, mut samples) = (coins(), Vec::new());
            let mut words = [0; BATCH_WORDS];
            for _ in 0..20_000 {
                coins.fill(&mut words);
                for own in &mut words[..BATCH] {
                    *own &= u64::MAX >> zeros.min(OWN_BITS);
                }
                words[3 * BATCH] &= u64::MAX >> zeros.saturating_sub(OWN_BITS);
                let [batch, other] = backends().map(|backend| sampler.candidates(backend, &words));
                assert_eq!((batch.values, batch.kept), (other.values, other.kept));
                // Once forced this far, the candidates of a batch are no longer independent.
                let independent = if zeros < OWN_BITS { BATCH } else { 1 };
                let pairs = batch.values.into_iter().zip(batch.kept).take(independent);
                samples.extend(pairs.filter(|&(_, kept)| kept == 1).map(|(value, _)| value));
            }
            let limit = i64::from(97 - zeros) << 56;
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
