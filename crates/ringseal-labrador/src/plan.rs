//! The rounds of a proof. A proof holds no parameters, so its plan is part of its format.

use crate::{
    digits::Digits,
    round::{Round, Shape},
    version::Version,
};

/// The prover's time grows with the number of pieces, and so does a cheat's chance.
pub const MAX_PIECES: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    /// Never empty.
    pub rounds: Vec<Round>,
}

/// What is free to choose in a round of the second version. Ranks and bounds follow from it, so a
/// poor choice makes a proof long or slow, and never unsound.
///
/// These are the pieces, the pieces in a block, the bits of the opening's low digit (zero to keep
/// it whole), and the bits of a residue's digits (zero in the last round).
pub type Choice = [u8; 4];

impl Round {
    /// `None` if the choice is out of range, or no rank makes it secure.
    pub fn chosen(shape: Shape, choice: Choice) -> Option<Self> {
        let [pieces, pieces_per_block, opening_bits, residue_bits] = choice;
        let (pieces, pieces_per_block) = (usize::from(pieces), usize::from(pieces_per_block));
        if shape.version != Version::Two
            || !(1..=MAX_PIECES).contains(&pieces)
            || !(1..=pieces).contains(&pieces_per_block)
        {
            return None;
        }
        let last = Self::last(shape, shape.elements().div_ceil(pieces))?;
        let last = Self {
            pieces_per_block,
            ..(last.pieces == pieces).then_some(last)?
        };
        let opening = match opening_bits.into() {
            0 => Digits::WHOLE,
            bits => Digits { count: 2, bits },
        };
        match residue_bits.into() {
            0 => Some(last),
            bits => last.recursing(opening, Digits::covering(bits)),
        }
    }
}

impl Plan {
    /// `None` unless every choice makes a round, and the last alone makes a last round.
    pub fn chosen(mut shape: Shape, choices: &[Choice]) -> Option<Self> {
        let mut rounds = Vec::new();
        for &choice in choices {
            let round = Round::chosen(shape, choice)?;
            shape = round.next_shape();
            rounds.push(round);
        }
        (rounds.iter().position(Round::is_last)? + 1 == rounds.len()).then_some(Self { rounds })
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
                // The format has room for quadratic constraints, which no proof has.
                0,
                round.piece_len,
                round.inner_rank,
                round.outer_rank,
                opening_digits.count,
                opening_digits.bits as usize,
                residue_digits.count,
                residue_digits.bits as usize,
            ];
            let blocks = (shape.version == Version::Two).then_some(round.pieces_per_block);
            let norms = [shape.norm, shape.projection_norm, round.next_norm];
            let sizes = sizes.into_iter().chain(blocks);
            sizes.map(|size| size as u128).chain(norms)
        });
        numbers.flat_map(u128::to_le_bytes).collect()
    }
}
