//! The committed bits.

use ringseal_scheme::internal::Wiped;

use super::{Shape, bundle::Bundle};
use crate::{
    backend::Field,
    block::{Block, bit},
};

/// Wire `i` is `bits[i] + rows[i]·Y`.
///
/// The prover has the witness and her `v`. The verifier has the masked witness and his `q`, and
/// at `Y = 1/Δ` his wires equal hers.
pub struct Wires {
    pub bits: Wiped<u8>,
    pub rows: Wiped<Block>,
}

impl Wires {
    /// The constant and the linear coefficient of a wire.
    pub fn line(&self, index: usize) -> [Block; 2] {
        [Block::new(bit(&self.bits, index).into()), self.rows[index]]
    }

    /// All of them, as polynomials.
    pub fn lines(&self, field: &'static dyn Field) -> Bundle {
        let at_zero = Bundle::empty(field).constants(&self.bits);
        let mut at_one = at_zero.clone();
        at_one.add_constants(&self.rows[..at_zero.width()]);
        Bundle::new(field, &[at_zero.at(0), at_one.at(0)])
    }

    /// Their values at `point`, as constants.
    pub fn at(&self, field: &'static dyn Field, point: Block) -> Bundle {
        let mut wires = Bundle::empty(field).constants(&self.bits);
        wires.add_scaled(&Bundle::new(field, &[&self.rows[..wires.width()]]), point);
        wires
    }

    /// The rows past the witness, 128 at a time: the commitments to the masks of the polynomial.
    pub fn masks(&self, shape: Shape) -> impl Iterator<Item = Block> {
        let rows = &self.rows[8 * shape.witness_bytes..8 * shape.hashed_bytes()];
        rows.as_chunks::<128>()
            .0
            .iter()
            .map(|rows| Block::from_powers(rows))
    }
}
