//! The fourteen linear constraints that are left for LaBRADOR to prove.

use std::array;

use ringseal_labrador::{
    MODULUS,
    internal::{Coins, ConstantTerms, LIFTS, Lanes, Relation, Zq},
};

use crate::{
    equations::{COMBINATIONS, Sums},
    extension::Cubic,
    proof::Claim,
    sumcheck::Evaluation,
    witness::ROW_LEN,
};

pub struct Constraints<'a> {
    pub claims: &'a [Claim<'a>],
    pub evaluation: Evaluation,
    pub sums: Sums,
}

/// The weights of one lift on the constraints.
struct Mix {
    on_evaluation: [Zq; 3],
    on_sums: [Zq; COMBINATIONS],
}

impl Constraints<'_> {
    fn value(&self, mix: &Mix) -> Zq {
        let sums = mix
            .on_sums
            .iter()
            .zip(self.sums.values)
            .map(|(&weight, sum)| weight * sum);
        Zq::from_wide(self.evaluation.value.weighed(&mix.on_evaluation)) + sums.sum()
    }

    /// Adds the weights on the witness's coefficients from `start` on.
    fn add_weights(&self, mixes: &[Mix; LIFTS], start: usize, mut lanes: &mut [Lanes]) {
        let on_sums = mixes.each_ref().map(|mix| mix.on_sums.map(Zq::centred));
        let mut coefficients = Box::new([[0; _]; _]);
        let mut first_column = start % ROW_LEN;
        for (index, (key, _)) in self.claims.iter().enumerate().skip(start / ROW_LEN) {
            let len = lanes.len().min(ROW_LEN - first_column);
            let Some(row @ [_, ..]) = lanes.split_off_mut(..len) else {
                return;
            };
            self.sums
                .combinations
                .coefficients(index, key, &mut coefficients);
            let row_weight = Cubic::BASIS.map(|unit| unit * self.evaluation.row_weights[index]);
            let on_column = mixes
                .each_ref()
                .map(|mix| row_weight.map(|w| Zq::from_wide(w.weighed(&mix.on_evaluation))));
            for (column, lanes) in (first_column..).zip(row) {
                let column_weight = self.evaluation.column_weights[column];
                let a = coefficients.get(column).unwrap_or(&[0; _]);
                *lanes += Lanes::new(array::from_fn(|lift| {
                    Zq::from_wide(
                        column_weight.weighed(&on_column[lift]) + weigh(&on_sums[lift], a),
                    )
                }));
            }
            first_column = 0;
        }
    }
}

/// A number congruent to `Σ weights[k]·a[k]`, for centred residues modulo `q` and `p`.
#[inline(always)]
fn weigh(weights: &[i64; COMBINATIONS], a: &[i16]) -> u128 {
    // Ten terms fit in 64 bits, and eleven may not.
    let term = |k: usize| weights[k] * i64::from(a[k]);
    let sum = i128::from(term(0)) + i128::from((1..COMBINATIONS).map(term).sum::<i64>());
    (sum + (i128::from(MODULUS) << 17)) as u128
}

impl Relation for Constraints<'_> {
    fn combine_constant_terms(&self, coins: &mut Coins) -> ConstantTerms<'_> {
        let mixes = array::from_fn(|_| Mix {
            on_evaluation: coins.residues(),
            on_sums: coins.residues(),
        });
        ConstantTerms {
            quadratic: Default::default(),
            values: mixes.each_ref().map(|mix| self.value(mix)),
            linear: Box::new(move |start, lanes| self.add_weights(&mixes, start, lanes)),
        }
    }
}
