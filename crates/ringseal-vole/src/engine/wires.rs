//! The committed bits, and a relation's value on them.

use ringseal_scheme::internal::Wiped;

use super::{
    Relation, Shape,
    universal::{ZkHash, ZkKey},
};
use crate::{
    backend::Vector,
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

    pub fn at<V: Vector>(&self, point: V) -> Wiped<V> {
        let mut wires = Wiped::zeroed(8 * self.bits.len());
        V::accelerated(
            #[inline(always)]
            || {
                for (index, (wire, &row)) in wires.iter_mut().zip(&*self.rows).enumerate() {
                    *wire = V::bit(bit(&self.bits, index)) + V::splat(row) * point;
                }
            },
        );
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

/// ZKHash of all the constraints on `wires`.
pub fn evaluate<V: Vector>(relation: &impl Relation, key: &ZkKey, wires: &[V]) -> V {
    let mut hash = ZkHash::new(key);
    relation.constrain(wires, &mut hash);
    hash.finish()
}

/// The value at `point` of a polynomial whose constant coefficient comes first.
pub fn horner<V: Vector>(coefficients: &[Block], point: V) -> V {
    (coefficients.iter().rev()).fold(V::default(), |sum, &next| sum * point + V::splat(next))
}
