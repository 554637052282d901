//! The dimensions and bounds of one round. All norms here are squared.

use crate::{
    challenge::{self, OPERATOR_NORM},
    digits::Digits,
    field::{MODULUS, Zq},
    lanes::LIFTS,
    projection,
    rice::Rice,
    ring::{DEGREE, Element},
    sis::secure_rank,
    version::Version,
};

/// The projection of `s` has mean `128·‖s‖²`. The first is too dear to repeat, and gets more room.
pub const FIRST_PROJECTION_FACTOR: u128 = 192;
const PROJECTION_FACTOR: u128 = 128;
/// Keeps every coefficient of a witness or an opening within an `i32`.
const MAX_NORM: u128 = 1 << 60;

// The projection's lemma holds for norms up to q/125 in the first version, and for projections up
// to q/2^14 in the second.
const _: () = {
    let (q, longest) = (MODULUS as u128, FIRST_PROJECTION_FACTOR * MAX_NORM);
    assert!(longest / Version::One.projection_floor() < (q / 125).pow(2));
    assert!(longest < (q >> 14).pow(2));
};

/// A witness: `vectors` of `rank` elements each, then `tail` more elements.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub version: Version,
    pub vectors: usize,
    pub rank: usize,
    pub tail: usize,
    /// The bound on an honest witness.
    pub norm: u128,
    /// The bound on its projection.
    pub projection_norm: u128,
}

impl Shape {
    /// The witness of a first round. The first version has one block.
    pub fn first(version: Version, blocks: usize, block_len: usize, norm: u128) -> Self {
        Self {
            version,
            vectors: blocks,
            rank: block_len,
            tail: 0,
            norm,
            projection_norm: FIRST_PROJECTION_FACTOR * norm,
        }
    }

    pub fn elements(&self) -> usize {
        self.vectors * self.rank + self.tail
    }

    /// All that the projection proves of the witness.
    pub fn proven_norm(&self) -> u128 {
        self.projection_norm
            .div_ceil(self.version.projection_floor())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Round {
    pub shape: Shape,
    pub pieces: usize,
    pub piece_len: usize,
    /// The last block may have fewer. The first version has one block.
    pub pieces_per_block: usize,
    pub inner_rank: usize,
    /// Zero in the last round, which has no outer commitments.
    pub outer_rank: usize,
    pub opening_digits: Digits,
    /// For the inner commitments and the garbage.
    pub residue_digits: Digits,
    /// The bound on the next witness, or in the last round on the opening.
    pub next_norm: u128,
}

impl Round {
    /// A last round with pieces of `piece_len`, if one is secure.
    pub fn last(shape: Shape, piece_len: usize) -> Option<Self> {
        let pieces = shape.elements().div_ceil(piece_len);
        let mut round = Self {
            shape,
            pieces,
            piece_len,
            pieces_per_block: pieces,
            inner_rank: 0,
            outer_rank: 0,
            opening_digits: Digits::WHOLE,
            residue_digits: Digits::WHOLE,
            next_norm: with_margin(challenge::SQUARED_NORM * shape.norm),
        };
        round.inner_rank = round.inner_rank_for(round.next_norm)?;
        (round.next_norm <= MAX_NORM).then_some(round)
    }

    /// The same cut as this last round, but followed by another, if that is secure.
    pub fn recursing(self, opening_digits: Digits, residue_digits: Digits) -> Option<Self> {
        let mut round = Self {
            opening_digits,
            residue_digits,
            ..self
        };
        let opening = challenge::SQUARED_NORM * self.shape.norm;
        // Only the first witness has no tail. It may have been chosen to make every low digit large.
        let opening = match self.shape.tail {
            0 => opening_digits.largest_norm(self.piece_len * DEGREE, opening),
            _ => opening_digits.expected_norm(self.piece_len * DEGREE, opening),
        };
        let uniform = DEGREE as u128 * u128::from(MODULUS).pow(2) / 12;
        let per_element = residue_digits.expected_norm(DEGREE, uniform);
        // By Cauchy–Schwarz, recomposing digits stretches them by the norm of the place values.
        let stretch: u128 = (0..opening_digits.count as u32)
            .map(|place| 1 << (2 * opening_digits.bits * place))
            .sum();
        // The rank feeds the next norm, which feeds the rank.
        loop {
            let elements = round.commitment_len() + round.pairs();
            round.next_norm = with_margin(opening + elements as u128 * per_element);
            let proven = round.next_shape().proven_norm();
            let needed = round.inner_rank_for(stretch.checked_mul(proven)?)?;
            if needed <= round.inner_rank {
                round.outer_rank = secure_rank(4 * proven)?;
                return Some(round);
            }
            round.inner_rank = needed;
        }
    }

    /// The rank that binds, given the bound that the verifier learns on the opening.
    fn inner_rank_for(&self, opening: u128) -> Option<usize> {
        let between_weak_openings = opening.checked_mul((8 * OPERATOR_NORM).pow(2))?;
        let root = |norm: u128| norm.isqrt() + 1;
        let against_witness =
            2 * root(opening) + 4 * OPERATOR_NORM * root(self.shape.proven_norm());
        secure_rank(between_weak_openings.max(against_witness.pow(2)))
    }

    pub fn is_last(&self) -> bool {
        self.outer_rank == 0
    }

    /// The digits of the opening, then those of the commitment, then those of the linear garbage.
    pub fn next_shape(&self) -> Shape {
        Shape {
            version: self.shape.version,
            vectors: self.opening_digits.count,
            rank: self.piece_len,
            tail: (self.commitment_len() + self.pairs()) * self.residue_digits.count,
            norm: self.next_norm,
            projection_norm: PROJECTION_FACTOR * self.next_norm,
        }
    }

    /// The number of unordered pairs of pieces, a piece with itself included.
    pub fn pairs(&self) -> usize {
        self.pieces * (self.pieces + 1) / 2
    }

    /// The elements of the inner commitments.
    pub fn commitment_len(&self) -> usize {
        self.pieces * self.inner_rank
    }

    pub fn projection_code(&self) -> Rice {
        Rice::new(self.blocks() * projection::ROWS, self.shape.projection_norm)
    }

    pub fn opening_code(&self) -> Rice {
        Rice::new(self.piece_len * DEGREE, self.next_norm)
    }

    pub fn byte_len(&self) -> usize {
        const NONCES: usize = 2;
        let own = match self.is_last() {
            true => {
                (self.commitment_len() + self.pairs()) * Element::BYTES
                    + self.opening_code().byte_len()
            }
            false => 2 * self.outer_rank * Element::BYTES,
        };
        own + NONCES + self.projection_code().byte_len() + LIFTS * (DEGREE - 1) * Zq::BYTES
    }

    pub fn blocks(&self) -> usize {
        self.pieces.div_ceil(self.pieces_per_block)
    }

    /// The elements that the projection matrix spans. The first version leaves the padding out.
    pub fn block_len(&self) -> usize {
        match self.shape.version {
            Version::One => self.shape.elements(),
            Version::Two => self.pieces_per_block * self.piece_len,
        }
    }

    /// The elements of the witness once it is laid out in whole pieces.
    pub fn padded_len(&self) -> usize {
        self.pieces * self.piece_len
    }
}

fn with_margin(norm: u128) -> u128 {
    norm + norm / 16
}

/// The pairs `i ≤ j` below `count`, in the order in which garbage is held.
pub fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|j| (0..=j).map(move |i| (i, j)))
}
