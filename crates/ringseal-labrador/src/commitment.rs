//! The matrices of a round's inner and outer commitments.

use crate::{matrix::Matrix, round::Round, version::Version};

#[derive(Clone, Copy)]
pub struct CommitmentKey {
    /// `A`, for each piece of the witness.
    pub inner: Matrix,
    /// `B`, for the digits of the inner commitments.
    pub first_outer: Matrix,
    /// `D`, for the digits of the linear garbage.
    pub second_outer: Matrix,
}

impl CommitmentKey {
    /// The key of round number `index`. In the second version each statement has its own, so that
    /// a short solution found for one is of no use for another.
    pub fn new(statement: &[u8; 32], attempt: u8, index: usize, round: &Round) -> Self {
        let version = round.shape.version;
        let matrix = |name, rows, columns| {
            let label = [attempt, index as u8, name];
            let seed = match version {
                Version::One => blake3::derive_key("ringseal labrador v1 matrix", &label),
                Version::Two => blake3::derive_key(
                    "ringseal labrador v2 matrix",
                    &[&statement[..], &label].concat(),
                ),
            };
            Matrix {
                version,
                seed,
                rows,
                columns,
            }
        };
        let digits = round.residue_digits.count;
        Self {
            inner: matrix(b'A', round.inner_rank, round.piece_len),
            first_outer: matrix(b'B', round.outer_rank, round.commitment_len() * digits),
            second_outer: matrix(b'D', round.outer_rank, round.pairs() * digits),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::round::Shape;

    #[test]
    fn each_statement_attempt_and_round_has_matrices_of_its_own() {
        let round = Round::last(Shape::first(Version::Two, 1, 1, 100), 1).unwrap();
        let keys =
            [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)].map(|(statement, attempt, index)| {
                CommitmentKey::new(&[statement; 32], attempt, index, &round)
            });
        let seeds = keys.map(|key| [key.inner, key.first_outer, key.second_outer].map(|m| m.seed));
        assert_eq!(HashSet::<_>::from_iter(seeds.as_flattened()).len(), 12);
    }
}
