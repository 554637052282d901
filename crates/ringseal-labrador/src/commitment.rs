//! The matrices of a round's inner and outer commitments.

use crate::{matrix::Matrix, round::Round};

pub struct CommitmentKey {
    /// `A`, for each piece of the witness.
    pub inner: Matrix,
    /// `B`, for the digits of the inner commitments and the quadratic garbage.
    pub first_outer: Matrix,
    /// `D`, for the digits of the linear garbage.
    pub second_outer: Matrix,
}

impl CommitmentKey {
    /// The key of round number `index`. The statement has no say in it.
    pub fn new(attempt: u8, index: usize, round: &Round) -> Self {
        let matrix = |name, rows, columns| {
            let label = [attempt, index as u8, name];
            let seed = blake3::derive_key("ringseal labrador v1 matrix", &label);
            Matrix::expand(&seed, rows, columns)
        };
        let digits = round.residue_digits.count;
        Self {
            inner: matrix(b'A', round.inner_rank, round.piece_len),
            first_outer: matrix(b'B', round.outer_rank, round.commitment_len() * digits),
            second_outer: matrix(b'D', round.outer_rank, round.pairs() * digits),
        }
    }
}
