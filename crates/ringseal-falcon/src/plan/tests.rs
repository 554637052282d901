//! Every plan that an aggregate can have, checked afresh in floating point.

use std::{
    f64::consts::{E, PI},
    sync::LazyLock,
};

use ringseal_labrador::internal::Round;

use super::*;
use crate::{Aggregate, MODULUS, Salt};

/// The block size that Falcon-512's specification gives for key recovery. Forgery takes 411.
const FALCON_BLOCK_SIZE: usize = 458;
const Q: f64 = ringseal_labrador::MODULUS as f64;

fn capacities(version: Version) -> Vec<usize> {
    let counts = 1..=Aggregate::MAX_SIGNATURES;
    let mut capacities: Vec<_> = counts.map(|count| capacity(version, count)).collect();
    capacities.dedup();
    capacities
}

/// Those of the first version, and of the second.
static PLANS: LazyLock<[Vec<(Layout, Plan)>; 2]> = LazyLock::new(|| {
    [Version::V1, Version::V2].map(|version| {
        let capacities = capacities(version).into_iter();
        capacities.map(|capacity| plan(version, capacity)).collect()
    })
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
fn instances(round: &Round, next: Option<&Round>, floor: f64) -> Vec<(usize, f64)> {
    const OPERATOR_NORM: f64 = 16.0;
    let proven = |round: &Round| (round.shape.projection_norm as f64 / floor).sqrt();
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
    let forgery = block_size(crate::DEGREE, MODULUS.into(), f64::from(NORM_BOUND).sqrt());
    assert!(forgery.abs_diff(411) <= 5, "{forgery}");
}

#[test]
fn every_module_sis_instance_is_as_hard_as_falcon() {
    // The first version's ranks were chosen for a floor of 30, and the lemma proves only 28.
    let [first, second] = &*PLANS;
    for (plans, floor, least) in [
        (first, 30.0, FALCON_BLOCK_SIZE),
        (first, 28.0, FALCON_BLOCK_SIZE - 2),
        (second, 28.0, FALCON_BLOCK_SIZE),
    ] {
        for rounds in plans.iter().map(|(_, plan)| &plan.rounds) {
            assert!(rounds.len() <= 7);
            for (index, round) in rounds.iter().enumerate() {
                assert!(round.pieces <= 32);
                assert_eq!(round.is_last(), index + 1 == rounds.len());
                for (rank, norm) in instances(round, rounds.get(index + 1), floor) {
                    let block = block_size(rank * DEGREE, Q, norm);
                    assert!(block >= least, "{block} in {round:?}");
                }
            }
        }
    }
}

#[test]
fn the_blocks_of_the_rows_are_those_of_the_first_round() {
    for (layout, plan) in PLANS.iter().flatten() {
        let round = plan.rounds[0];
        assert_eq!(
            (layout.blocks, layout.block_len),
            (round.blocks(), round.block_len())
        );
        assert!(layout.count <= layout.blocks * layout.block_rows);
        assert!(layout.block_rows * ROW_LEN <= layout.block_len * DEGREE);
        assert_eq!(round.shape.norm, norm(layout.count));
    }
}

#[test]
fn no_proof_is_over_77_kilobytes_in_the_first_version_or_89_in_the_second() {
    let limits = [(Version::V1, 77_000), (Version::V2, 89_000)];
    for (plans, (version, limit)) in PLANS.iter().zip(limits) {
        for (layout, plan) in plans {
            let len = plan.proof_len() + exchanges_len(version, *layout);
            assert!(len <= limit, "{len}");
            assert!(13 + layout.count * Salt::LEN + len < Aggregate::MAX_LEN);
        }
    }
}

/// Aggregates hold no parameters, so a plan that changes strands every aggregate of its count.
#[test]
fn the_plans_are_frozen() {
    let digests = PLANS.each_ref().map(|plans| {
        let bytes: Vec<u8> = plans.iter().flat_map(|(_, plan)| plan.to_bytes()).collect();
        format!("{} {}", plans.len(), blake3::hash(&bytes))
    });
    assert_eq!(
        digests,
        [
            "208 d08e14e6dfabff5e9e3e44e9bf834a9e81a13fe1de94b5c49fd67e24ceafb1a5",
            "112 eab0270ec04f4f6f8f56088994728374e7af10f2b9e50f28e99566fc36307029",
        ]
    );
}
