//! Every plan that an aggregate can have, checked afresh in floating point.

use std::{
    f64::consts::{E, PI},
    sync::LazyLock,
};

use ringseal_labrador::internal::Round;

use super::*;
use crate::Salt;

/// The block size that Falcon-512's specification gives for key recovery. Forgery takes 411.
const FALCON_BLOCK_SIZE: usize = 458;
const Q: f64 = labrador::MODULUS as f64;

static PLANS: LazyLock<Vec<Plan>> = LazyLock::new(|| {
    let mut capacities: Vec<_> = (1..=Aggregate::MAX_SIGNATURES).map(capacity).collect();
    capacities.dedup();
    capacities.into_iter().map(plan).collect()
});

/// The least block size with which BKZ, in the best dimension, solves SIS with this many equations.
fn block_size(equations: usize, modulus: f64, norm: f64) -> usize {
    assert!(norm < modulus);
    let solves = |&block: &usize| {
        let b = block as f64;
        let log_delta = ((PI * b).powf(1.0 / b) * b / (2.0 * PI * E)).ln() / (2.0 * (b - 1.0));
        2.0 * (equations as f64 * modulus.ln() * log_delta).sqrt() <= norm.ln()
    };
    (50..5000).find(solves).unwrap_or(5000)
}

/// The rank and the norm of each Module-SIS instance that binds a round.
fn instances(round: &Round, next: Option<&Round>) -> Vec<(usize, f64)> {
    const OPERATOR_NORM: f64 = 16.0;
    let proven = |round: &Round| (round.shape.projection_norm as f64 / 30.0).sqrt();
    assert!(proven(round) <= Q / 125.0);
    let opening = match (next, round.opening_digits.count) {
        (None, _) => (round.next_norm as f64).sqrt(),
        (Some(next), 1) => proven(next),
        (Some(next), 2) => proven(next) * f64::from(1 << round.opening_digits.bits).hypot(1.0),
        _ => unreachable!("an opening has one digit or two"),
    };
    let mut instances = vec![
        (round.inner_rank, 8.0 * OPERATOR_NORM * opening),
        (
            round.inner_rank,
            2.0 * opening + 4.0 * OPERATOR_NORM * proven(round),
        ),
    ];
    instances.extend(next.map(|next| (round.outer_rank, 2.0 * proven(next))));
    instances
}

#[test]
fn the_estimate_agrees_with_falcons_own() {
    let forgery = block_size(DEGREE, MODULUS.into(), f64::from(NORM_BOUND).sqrt());
    assert!(forgery.abs_diff(411) <= 5, "{forgery}");
}

#[test]
fn every_module_sis_instance_is_as_hard_as_falcon() {
    for rounds in PLANS.iter().map(Plan::rounds) {
        for (index, round) in rounds.iter().enumerate() {
            assert!(round.pieces <= 32);
            assert_eq!(round.is_last(), index + 1 == rounds.len());
            for (rank, norm) in instances(round, rounds.get(index + 1)) {
                let block = block_size(rank * labrador::DEGREE, Q, norm);
                assert!(block >= FALCON_BLOCK_SIZE, "{block} in {round:?}");
            }
        }
    }
}

#[test]
fn no_proof_is_over_77_kilobytes_nor_over_75_up_to_10_000_signatures() {
    for (most, limit) in [(10_000, 75_000), (Aggregate::MAX_SIGNATURES, 77_000)] {
        let last = plan(capacity(most));
        let plans = &PLANS[..=PLANS.iter().position(|plan| *plan == last).unwrap()];
        let longest = plans.iter().map(Plan::proof_len).max().unwrap();
        let longest = longest + sumcheck::proof_len(most) + equations::PROOF_LEN;
        assert!(longest <= limit, "{longest}");
        assert!(13 + most * Salt::LEN + longest < Aggregate::MAX_LEN);
    }
}

/// Aggregates hold no parameters, so a plan that changes strands every aggregate of its count.
#[test]
fn the_plans_are_frozen() {
    assert_eq!(PLANS.len(), 208);
    let bytes: Vec<u8> = PLANS.iter().flat_map(Plan::to_bytes).collect();
    assert_eq!(
        blake3::hash(&bytes).to_hex().as_str(),
        "d08e14e6dfabff5e9e3e44e9bf834a9e81a13fe1de94b5c49fd67e24ceafb1a5"
    );
}
