//! The linear constraints that are left for LaBRADOR: on each block, three for the norms and eleven
//! or twelve for the equations.

use std::array;

use ringseal_labrador::internal::{
    Coins, ConstantTerms, LIFTS, Lanes, Relation, Weights, Zq, add_weighted, vectorised,
};

use crate::{
    DEGREE, MODULUS,
    cubic::Cubic,
    dodecic::{COORDINATES, ZEROS},
    equations::Sums,
    norms::Evaluation,
    witness::ROW_LEN,
};

/// A column's weight is a combination of small numbers: its coefficient in each sum, and the two
/// limbs of each coordinate of its weight in the evaluation.
const NUMBERS: usize = COORDINATES + 2 * 3;
/// Added to each coefficient, so that none is negative.
const OFFSET: i16 = MODULUS as i16 / 2;

pub struct Constraints<'a> {
    pub evaluation: Evaluation,
    pub sums: Sums<'a>,
}

/// The weights of one lift on the constraints of a block.
struct Mix {
    on_evaluation: [Zq; 3],
    on_sums: Vec<Zq>,
}

impl Mix {
    fn value(&self, evaluation: Cubic, sums: &[Zq]) -> Zq {
        let sums = self.on_sums.iter().zip(sums);
        Zq::from_wide(evaluation.weighed(&self.on_evaluation)) + sums.map(|(&w, &y)| w * y).sum()
    }

    /// The weight on each of a column's numbers, in a row of this weight.
    fn on_numbers(&self, row_weight: Cubic) -> [Zq; NUMBERS] {
        let mut weights = [Zq::ZERO; NUMBERS];
        weights[..self.on_sums.len()].copy_from_slice(&self.on_sums);
        for (limbs, unit) in weights[COORDINATES..].chunks_mut(2).zip(Cubic::BASIS) {
            let weight = Zq::from_wide((unit * row_weight).weighed(&self.on_evaluation));
            limbs.copy_from_slice(&[weight, weight.shifted_by_a_limb()]);
        }
        weights
    }

    /// What undoes [`OFFSET`].
    fn correction(&self) -> Zq {
        self.on_sums.iter().copied().sum::<Zq>() * Zq::from_signed((-OFFSET).into())
    }
}

impl Constraints<'_> {
    /// Adds the weights on a block's coefficients from `start` on.
    fn add_weights(&self, mixes: &[Mix; LIFTS], start: usize, mut lanes: &mut [Lanes]) {
        let mut coefficients = Box::new([ZEROS; 2]);
        // The four squares that end a row keep their coefficients of zero.
        let mut numbers = Box::new([[OFFSET as u32; ROW_LEN]; NUMBERS]);
        for (column, weight) in self.evaluation.column_weights.iter().enumerate() {
            let limbs = weight.0.map(Zq::limbs);
            for (numbers, &limb) in numbers[COORDINATES..].iter_mut().zip(limbs.as_flattened()) {
                numbers[column] = limb;
            }
        }
        let correction = mixes.each_ref().map(Mix::correction);
        let mut first_column = start % ROW_LEN;
        let rows = self.evaluation.row_weights.iter().enumerate();
        for (index, &row_weight) in rows.skip(start / ROW_LEN) {
            let len = lanes.len().min(ROW_LEN - first_column);
            let Some(row @ [_, ..]) = lanes.split_off_mut(..len) else {
                return;
            };
            (self.sums.forms.of_row)(index, &mut coefficients);
            vectorised(
                #[inline(always)]
                || {
                    for (half, planes) in coefficients.iter().enumerate() {
                        for (numbers, plane) in numbers.iter_mut().zip(planes) {
                            for (number, &a) in numbers[half * DEGREE..].iter_mut().zip(plane) {
                                *number = a.wrapping_add(OFFSET).cast_unsigned().into();
                            }
                        }
                    }
                },
            );
            let by_lift = mixes.each_ref().map(|mix| mix.on_numbers(row_weight));
            let weights = array::from_fn(|number| by_lift.map(|weights| weights[number]));
            add_weighted(row, correction, &weights, &numbers, first_column);
            first_column = 0;
        }
    }
}

impl Relation for Constraints<'_> {
    fn combine_constant_terms(&self, _blocks: usize, coins: &mut Coins) -> ConstantTerms<'_> {
        let count = self.sums.forms.count;
        let mixes = array::from_fn(|_| Mix {
            on_evaluation: coins.residues(),
            on_sums: (0..count).map(|_| coins.residue()).collect(),
        });
        let blocks = (self.evaluation.values.iter()).zip(self.sums.values.chunks(count));
        let values = blocks.map(|(&evaluation, sums)| -> Weights {
            mixes.each_ref().map(|mix| mix.value(evaluation, sums))
        });
        ConstantTerms {
            values: values.collect(),
            linear: Box::new(move |start, lanes| self.add_weights(&mixes, start, lanes)),
        }
    }
}
