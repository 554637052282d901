//! The first version's choice of rounds: a beam search for a short proof, in integers only.
//!
//! Its result is part of the proof format. No change here may alter any plan.

use crate::{
    challenge,
    digits::Digits,
    plan::{MAX_PIECES, Plan},
    ring::DEGREE,
    round::{Round, Shape},
};

const BEAM_WIDTH: usize = 2;
const RESIDUE_DIGIT_BITS: [u32; 8] = [3, 4, 5, 6, 7, 8, 10, 12];

impl Plan {
    /// `None` if the norm is too large for the modulus.
    pub fn search(shape: Shape) -> Option<Self> {
        let mut best = Self {
            rounds: vec![cheapest_last_round(shape)?],
        };
        let mut beam = vec![best.clone()];
        loop {
            let mut longer: Vec<Self> = beam.iter().flat_map(Self::extensions).collect();
            // The sort is stable, so ties fall the same way everywhere.
            longer.sort_by_cached_key(Self::proof_len);
            match longer.first() {
                Some(plan) if plan.proof_len() < best.proof_len() => best = plan.clone(),
                _ => return Some(best),
            }
            // A whole opening looks better than a split one until the round after, so each has a beam.
            let leaders = |digits| {
                let alike = move |plan: &&Self| {
                    plan.rounds[plan.rounds.len() - 2].opening_digits.count == digits
                };
                longer.iter().filter(alike).take(BEAM_WIDTH).cloned()
            };
            beam = leaders(1).chain(leaders(2)).collect();
        }
    }

    /// The plans that recurse once more where this one ends.
    fn extensions(&self) -> impl Iterator<Item = Self> {
        let earlier = &self.rounds[..self.rounds.len() - 1];
        let shape = self.rounds[earlier.len()].shape;
        last_rounds(shape)
            .flat_map(recursions)
            .filter_map(move |round| {
                let last = cheapest_last_round(round.next_shape())?;
                Some(Self {
                    rounds: [earlier, &[round, last]].concat(),
                })
            })
    }
}

/// A last round for each way of cutting the witness, from the fewest pieces to the most.
fn last_rounds(shape: Shape) -> impl Iterator<Item = Round> {
    (1..=MAX_PIECES)
        .map(move |parts| shape.elements().div_ceil(parts))
        .filter_map(move |piece_len| Round::last(shape, piece_len))
}

/// Lengths fall and then rise with the number of pieces, so the search stops well past the least.
fn cheapest_last_round(shape: Shape) -> Option<Round> {
    let mut rounds = last_rounds(shape).map(|round| (round.byte_len(), round));
    let mut best = rounds.next()?;
    for (len, round) in rounds {
        if len < best.0 {
            best = (len, round);
        } else if len > best.0 + best.0 / 16 {
            break;
        }
    }
    Some(best.1)
}

/// Keeps the opening whole or splits it in two near-equal digits, with residues in a like base.
fn recursions(cut: Round) -> impl Iterator<Item = Round> {
    let mean_square = challenge::SQUARED_NORM * cut.shape.norm / (cut.piece_len * DEGREE) as u128;
    let width = (12 * mean_square).max(16).ilog2() / 2;
    let halves = [width / 2, width / 2 + 1].map(|bits| (Digits { count: 2, bits }, bits));
    let openings = halves.into_iter().chain([(Digits::WHOLE, width)]);
    openings.flat_map(move |(opening, like)| {
        RESIDUE_DIGIT_BITS
            .into_iter()
            .filter(move |bits| bits.abs_diff(like.clamp(3, 12)) <= 2)
            .filter_map(move |bits| cut.recursing(opening, Digits::covering(bits)))
    })
}
