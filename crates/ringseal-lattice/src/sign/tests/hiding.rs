//! Each way in which the spec says that a signer can leak its key and still verify.

use std::{collections::HashSet, ops::Range};

use super::{honest_prover, prover_at};
use crate::{
    algebra::{Poly, dot, field, inner_product, squared_norm, transform_all},
    challenge::challenge,
    commitment::high_bits,
    expand::uniform_row,
    params::{DEGREE, SIS_RANK, Shape},
    sign::{Prover, commit::Commitment, respond::Response},
    testing::{ring, seed},
};

const SHAPE: Shape = Shape { levels: 1 };
const RESPONSE_DEVIATION: f64 = 16384.0;
const PROJECTION_DEVIATION: f64 = 5120.0;

/// Where `w`, `r` and `e` lie in an opening, and their masks in a response.
const PARTS: [Range<usize>; 3] = [
    0..SHAPE.witness(),
    SHAPE.witness()..SHAPE.response(),
    SHAPE.response()..SHAPE.response() + SIS_RANK,
];

/// The mean of `count` values of unit variance is within four standard errors of `expected`.
#[track_caller]
fn assert_mean(sum: f64, count: usize, expected: f64) {
    let errors = (sum - expected * count as f64) / (count as f64).sqrt();
    assert!(errors.abs() < 4.0, "{errors} standard errors out");
}

#[track_caller]
fn assert_deviation(polys: &[Poly], deviation: f64) {
    let squares = squared_norm(polys) as f64 / deviation.powi(2);
    // The square of a standard Gaussian has mean 1 and variance 2.
    assert_mean(squares / 2f64.sqrt(), polys.len() * DEGREE, 0.5f64.sqrt());
}

#[track_caller]
fn assert_acceptance(accepted: usize, tries: usize, rate: f64) {
    let deviation = (rate * (1.0 - rate)).sqrt();
    assert_mean(accepted as f64 / deviation, tries, rate / deviation);
}

/// How far `z` leans towards `shift`, in deviations. Without rejection its mean is `‖shift‖/s`.
fn lean(z: &[Poly], shift: &[Poly], deviation: f64) -> f64 {
    inner_product(z, shift) as f64 / (squared_norm(shift) as f64).sqrt() / deviation
}

/// `A1·w + A2·r + e`, written out apart from the signer's code.
fn commitment_to(vector: &[Poly]) -> Vec<Poly> {
    let row = |i| {
        let a1 = uniform_row("A1", b"", i, SHAPE.witness());
        transform_all(&[a1, uniform_row("A2", b"", i, SHAPE.randomness())].concat())
    };
    let (short, noise) = vector.split_at(SHAPE.response());
    let short = transform_all(short);
    (0..SIS_RANK)
        .map(|i| dot(&row(i), &short) + noise[i])
        .collect()
}

fn rounded(polys: &[Poly], dropped: u32) -> Vec<Poly> {
    polys.iter().map(|poly| high_bits(poly, dropped)).collect()
}

/// The accepted ones among `tries` tries of the last step, each with its shift `c·(w, r, e)`.
fn responses(mut prover: Prover, tries: usize) -> Vec<(Response, Vec<Poly>)> {
    let projected = prover.project().unwrap();
    let path = prover.fold(&ring(0..2), &projected).unwrap();
    let responder = prover.sum(&projected, &path);
    let opening = transform_all(&prover.commitment.opening);
    let with_shift = |response: Response| {
        let c = challenge(&response.challenge_seed).transform();
        (response, opening.iter().map(|x| c.times(x)).collect())
    };
    let accepted = (0..tries).filter_map(|n| responder.try_masks(n));
    accepted.map(with_shift).collect()
}

#[test]
fn r_and_e_are_uniform_ternary_and_are_what_was_committed_to() {
    let commitment = honest_prover(&ring(0..2)).commitment;
    for part in &PARTS[1..] {
        let polys = &commitment.opening[part.clone()];
        let values: Vec<_> = polys.iter().flat_map(|p| p.0.map(field::centre)).collect();
        assert!(values.iter().all(|value| value.abs() <= 1));
        for digit in -1..=1 {
            let count = values.iter().filter(|&&value| value == digit).count();
            assert_acceptance(count, values.len(), 1.0 / 3.0);
        }
    }
    let distinct: HashSet<_> = commitment.opening.iter().map(|poly| poly.0).collect();
    assert_eq!(distinct.len(), commitment.opening.len());
    assert_eq!(
        *commitment.high,
        rounded(&commitment_to(&commitment.opening), 14)
    );

    // A ternary `e` seldom reaches the high bits, so a huge one shows that it is added.
    let mut opening = commitment.opening.clone();
    opening[PARTS[2].clone()].fill(Poly([1 << 20; DEGREE]));
    let expected = rounded(&commitment_to(&opening), 14);
    assert_eq!(*Commitment::new(SHAPE, opening).high, expected);
}

#[test]
fn every_part_of_a_response_is_masked_at_full_width_in_3_5_tries() {
    let tries = 1000;
    let responses = responses(honest_prover(&ring(0..2)), tries);
    assert_acceptance(responses.len(), tries, (-1.25f64).exp());
    for part in PARTS {
        let polys = responses.iter().flat_map(|(r, _)| &r.vector[part.clone()]);
        assert_deviation(&polys.copied().collect::<Vec<_>>(), RESPONSE_DEVIATION);
    }
    for (response, shift) in &responses[..5] {
        let masks: Vec<_> = response
            .vector
            .iter()
            .zip(shift)
            .map(|(&z, &v)| z - v)
            .collect();
        assert_eq!(*response.mask_high, rounded(&commitment_to(&masks), 17));
    }
}

/// An honest shift is a twentieth of a deviation, which would take minutes to see. So the opening
/// is blown up to a shift of 0.45 deviations, all of it in the part under test.
#[test]
fn responses_do_not_lean_towards_any_part_of_the_shift() {
    for part in PARTS {
        let mut prover = honest_prover(&ring(0..2));
        let opening = &mut prover.commitment.opening;
        opening.fill(Poly::ZERO);
        opening[part.end - 1] = Poly::monomial(0, 460);
        let responses = responses(prover, 700);
        let leans = (responses.iter()).map(|(r, shift)| lean(&r.vector, shift, RESPONSE_DEVIATION));
        assert!(responses.len() > 150);
        assert_mean(leans.sum(), responses.len(), 0.0);
    }
}

/// A witness of all ones shifts by 0.1 deviations: seven standard errors, without rejection.
#[test]
fn projections_are_masked_at_full_width_in_3_5_tries_and_do_not_lean() {
    let mut prover = prover_at(&ring(0..2), &seed(0), 0, |witness| {
        witness.polys.fill(Poly([1; DEGREE]));
    });
    let (tries, mut values, mut leans) = (16_000, Vec::new(), 0.0);
    let sealing = prover.stated.commit(&prover.commitment.high);
    for attempt in 0..tries {
        if let Some(projected) = prover.try_to_project(&sealing, attempt, None) {
            let shift = projected.matrix.apply(&prover.witness.polys);
            assert!(squared_norm(&projected.values) <= 90_112i128.pow(2));
            leans += lean(&projected.values, &shift, PROJECTION_DEVIATION);
            values.extend(projected.values);
        }
    }
    let accepted = values.len() / 2;
    assert_mean(leans, accepted, 0.0);
    // One try in 83 is past the bound, which also narrows the rest a little.
    assert_acceptance(accepted, tries, (-1.25f64).exp() * 0.988);
    assert_deviation(&values[..1000], PROJECTION_DEVIATION * 0.9985);
}

#[test]
fn no_two_steps_or_tries_share_a_stream() {
    let source = honest_prover(&ring(0..2)).coins;
    let mut seen = HashSet::new();
    for transcript in ["", "one", "another"] {
        for attempt in 0..crate::sign::MAX_TRIES {
            let mut stream = source.stream(transcript.as_bytes(), attempt);
            assert!((0..20).all(|_| seen.insert(stream.word())));
        }
    }
}
