//! The choice of rounds for a witness: a beam search for a short proof, in integers only.
//!
//! Its result is part of the proof format. No change here may alter any plan.

use crate::{
    challenge,
    digits::Digits,
    ring::DEGREE,
    round::{Round, Shape},
};

/// The prover's time grows with the number of pieces.
pub const MAX_PIECES: usize = 32;
const BEAM_WIDTH: usize = 2;
const RESIDUE_DIGIT_BITS: [u32; 8] = [3, 4, 5, 6, 7, 8, 10, 12];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    rounds: Vec<Round>,
}

impl Plan {
    /// `None` if the norm is too large for the modulus.
    pub fn new(shape: Shape) -> Option<Self> {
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
        cuts(shape).flat_map(recursions).filter_map(move |round| {
            let last = cheapest_last_round(round.next_shape())?;
            Some(Self {
                rounds: [earlier, &[round, last]].concat(),
            })
        })
    }

    /// Never empty.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// The bytes of a proof, beside any that the application sends.
    pub fn proof_len(&self) -> usize {
        const ATTEMPT: usize = 1;
        ATTEMPT + self.rounds.iter().map(Round::byte_len).sum::<usize>()
    }

    /// Every number that the others follow from, for the transcript.
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.rounds.iter().flat_map(|round| {
            let Round {
                shape,
                opening_digits,
                residue_digits,
                ..
            } = round;
            let sizes = [
                shape.vectors,
                shape.rank,
                shape.tail,
                shape.quadratic.into(),
                round.piece_len,
                round.inner_rank,
                round.outer_rank,
                opening_digits.count,
                opening_digits.bits as usize,
                residue_digits.count,
                residue_digits.bits as usize,
            ];
            let norms = [shape.norm, shape.projection_norm, round.next_norm];
            sizes.map(|size| size as u128).into_iter().chain(norms)
        });
        numbers.flat_map(u128::to_le_bytes).collect()
    }
}

/// A last round for each way of cutting the witness.
fn cuts(shape: Shape) -> impl Iterator<Item = Round> {
    let cut_evenly = if shape.quadratic {
        shape.rank
    } else {
        shape.elements()
    };
    (1..=MAX_PIECES)
        .filter_map(move |parts| Round::last(shape, cut_evenly.div_ceil(parts)))
        .filter(|round| round.pieces <= MAX_PIECES)
}

/// Lengths fall and then rise with the number of pieces, so the search stops well past the least.
fn cheapest_last_round(shape: Shape) -> Option<Round> {
    let mut rounds = cuts(shape).map(|round| (round.byte_len(), round));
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
