//! The first of the two steps that turn a round's constraints into one equation: the constraints on
//! constant terms and the projection are combined over `Z_q`, and lifted to the ring.

use std::array;

use crate::{
    coins::Coins,
    field::Zq,
    lanes::{LIFTS, Lanes, Lifted, Weights, to_functionals},
    projection::{Projection, ROWS, RowSums, TILE_COLUMNS},
    relation::{ConstantTerms, Relation},
    ring::{DEGREE, Element},
    round::Round,
};

/// The elements of a block that one task covers.
pub const CHUNK_LEN: usize = 16 * TILE_COLUMNS / DEGREE;

pub fn chunks_in_block(round: &Round) -> usize {
    round.block_len().div_ceil(CHUNK_LEN)
}

/// Each lift weighs the constraints on one block, and then the blocks.
pub struct Lifts<'a> {
    pub round: &'a Round,
    pub block_weights: Vec<Weights>,
    /// The constant term that each lift's value must have.
    pub constant_terms: Weights,
    terms: ConstantTerms<'a>,
    rows: RowSums,
}

impl<'a> Lifts<'a> {
    pub fn draw(
        round: &'a Round,
        relation: &'a dyn Relation,
        projection: &Projection,
        mut coins: Coins,
    ) -> Self {
        let row_weights: Vec<Weights> = (0..ROWS).map(|_| coins.residues()).collect();
        let terms = relation.combine_constant_terms(round.blocks(), &mut coins);
        assert_eq!(terms.values.len(), round.blocks());
        let mut block_weights = vec![[Zq::ONE; LIFTS]];
        block_weights.resize_with(round.blocks(), || coins.residues());
        let constant_terms = array::from_fn(|lift| {
            let blocks = projection.image.chunks(ROWS).zip(&terms.values);
            let values = blocks.map(|(image, values)| {
                let rows = row_weights.iter().zip(image);
                let rows = rows.map(|(weights, &row)| weights[lift] * Zq::from_signed(row));
                values[lift] + rows.sum()
            });
            let blocks = values.zip(&block_weights);
            blocks.map(|(value, weights)| weights[lift] * value).sum()
        });
        Self {
            round,
            block_weights,
            constant_terms,
            terms,
            rows: RowSums::new(round.shape.version, projection.seed, &row_weights),
        }
    }

    /// The weights of the lifts on each element in the chunk with this index, in any block.
    pub fn linear(&self, index: usize) -> Vec<Lifted> {
        let start = index * CHUNK_LEN;
        let len = CHUNK_LEN.min(self.round.block_len() - start);
        let mut lanes = vec![Lanes::default(); len * DEGREE];
        (self.terms.linear)(start * DEGREE, &mut lanes);
        self.rows.add_to(start * DEGREE, &mut lanes);
        let mut chunk = vec![[Element::ZERO; LIFTS]; len];
        for (lifted, lanes) in chunk.iter_mut().zip(lanes.as_chunks().0) {
            to_functionals(lanes, lifted);
        }
        chunk
    }
}
