//! The two steps that turn all of a round's constraints into one equation.

use std::{array, ops::AddAssign};

use rayon::prelude::*;

use crate::{
    coins::Coins,
    field::Zq,
    projection::{BLOCK_COLUMNS, RowSums},
    relation::{ConstantTerms, Equation, Relation},
    ring::{DEGREE, Element, dot},
    round::{Round, pair_index, pairs},
};

/// A false constraint survives a combination over `Z_q` once in `q`, so there are three.
pub const LIFTS: usize = 3;
/// The elements of the witness that one task covers.
const CHUNK_LEN: usize = 16 * BLOCK_COLUMNS / DEGREE;

/// A residue for each lift.
pub type Weights = [Zq; LIFTS];
/// A ring element for each lift.
pub type Lifted = [Element; LIFTS];

/// A sum of up to `2^16` [`Weights`], not yet reduced, in the width of a vector register.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(32))]
pub struct Lanes([u64; 4]);

impl Lanes {
    #[inline(always)]
    pub fn new([a, b, c]: Weights) -> Self {
        Self([a.value(), b.value(), c.value(), 0])
    }
}

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        for lane in 0..4 {
            self.0[lane] += other.0[lane];
        }
    }
}

/// The first step: the constraints on constant terms and the projection, combined for each lift.
pub struct Lifts<'a> {
    round: &'a Round,
    relation: &'a dyn Relation,
    terms: ConstantTerms<'a>,
    rows: RowSums,
}

impl<'a> Lifts<'a> {
    pub fn draw(
        round: &'a Round,
        relation: &'a dyn Relation,
        projection_seed: [u8; 32],
        projection: &[i64],
        mut coins: Coins,
    ) -> Self {
        let weights: Vec<Weights> = projection.iter().map(|_| coins.residues()).collect();
        let mut terms = relation.combine_constant_terms(&mut coins);
        for (weights, &row) in weights.iter().zip(projection) {
            for (value, &weight) in terms.values.iter_mut().zip(weights) {
                *value += weight * Zq::from_signed(row);
            }
        }
        let rows = RowSums::new(projection_seed, &weights);
        Self {
            round,
            relation,
            terms,
            rows,
        }
    }

    /// The constant term that each lift's value must have.
    pub fn constant_terms(&self) -> Weights {
        self.terms.values
    }

    /// The weights of a lift on the quadratic garbage.
    pub fn quadratic(&self, lift: usize) -> Vec<Element> {
        over_pieces(self.round, &self.terms.quadratic[lift])
    }

    /// The weights of the lifts on each element of the witness, a chunk at a time.
    pub fn linear(&self) -> impl IndexedParallelIterator<Item = Vec<Lifted>> {
        let (len, rows, linear) = (self.round.shape.elements(), &self.rows, &self.terms.linear);
        (0..len)
            .into_par_iter()
            .step_by(CHUNK_LEN)
            .map(move |start| {
                let mut lanes = vec![Lanes::default(); CHUNK_LEN.min(len - start) * DEGREE];
                linear(start * DEGREE, &mut lanes);
                rows.add_to(start * DEGREE, &mut lanes);
                let lift = |lanes: &[Lanes; DEGREE]| {
                    array::from_fn(|lift| Element::functional(|i| Zq::new(lanes[i].0[lift])))
                };
                lanes.as_chunks().0.iter().map(lift).collect()
            })
    }

    /// The second step: one equation over the round's pieces, given the lifts' `values`, and
    /// `chunks` as [`linear`](Self::linear) yields them.
    pub fn aggregate(
        &self,
        values: &Lifted,
        chunks: impl IndexedParallelIterator<Item = Vec<Lifted>>,
        mut coins: Coins,
    ) -> Equation {
        let round = self.round;
        let weights = coins.elements(LIFTS);
        let whole = self.relation.combine_whole(&mut coins);

        let mut quadratic = over_pieces(round, &whole.quadratic);
        for (lift, &weight) in weights.iter().enumerate() {
            for (sum, term) in quadratic.iter_mut().zip(self.quadratic(lift)) {
                *sum += weight * term;
            }
        }

        let mut linear = whole.linear;
        linear.reserve_exact(round.pieces * round.piece_len - linear.len());
        linear.par_extend(rayon::iter::repeat_n(
            Element::ZERO,
            round.shape.elements() - linear.len(),
        ));
        linear
            .par_chunks_mut(CHUNK_LEN)
            .zip(chunks)
            .for_each(|(sums, chunk)| {
                for (sum, lifted) in sums.iter_mut().zip(&chunk) {
                    *sum += dot(&weights, lifted);
                }
            });
        // A uniform weight on padding constrains it to zero, and so keeps it out of the garbage.
        let linear = round.pad(linear, || coins.element());

        Equation {
            quadratic,
            linear,
            value: whole.value + dot(&weights, values),
        }
    }
}

/// Turns weights on products of vectors into weights on products of their pieces.
fn over_pieces(round: &Round, weights: &[Element]) -> Vec<Element> {
    let mut spread = vec![Element::ZERO; usize::from(round.shape.quadratic) * round.pairs()];
    let per_vector = round.stride / round.piece_len;
    for ((u, v), &weight) in pairs(round.shape.vectors).zip(weights) {
        for piece in 0..per_vector {
            spread[pair_index(u * per_vector + piece, v * per_vector + piece)] = weight;
        }
    }
    spread
}
