//! The prover's side of the sumcheck for the equations.

use std::{array, borrow::Cow};

use ringseal_labrador::internal::{Sender, map_in_parallel, vectorised};

use super::{Folding, conjugates, draw, values};
use crate::{
    DEGREE, MODULUS,
    dodecic::{self, Dodecic, Planes, ZEROS},
    equations::{Instance, Sums},
    ntt::Transformed,
    polynomial::reduce,
    sumcheck::{self, Field, steps_to_fold, weights},
    witness::{Row, Witness},
};

/// A constant term is the sum of a polynomial's values times this.
const INVERSE_DEGREE: i32 = -((MODULUS as i32 - 1) / DEGREE as i32);

/// `⟨ρ, s1 + h·s2 − t⟩`, as `linear + ⟨key, s2⟩`. Each part is linear in the row or in its instance.
#[derive(Clone)]
struct Equation {
    /// `⟨ρ, s1 − t⟩`.
    linear: Dodecic,
    /// The values of `ρ(X⁻¹)·h/512`, and of `s2`.
    factors: Box<[Planes; 2]>,
}

impl Equation {
    fn zero() -> Self {
        Self {
            linear: Dodecic::default(),
            factors: Box::new([ZEROS; 2]),
        }
    }

    /// `weights` are the values of `ρ(X⁻¹)/512`. A row with no instance has zero for its key and point.
    fn new(rho: &Planes, weights: &Planes, instance: Option<&Instance<'_>>, row: &Row) -> Self {
        let (h, t) = instance.map_or(([0; DEGREE], [0; DEGREE]), |(key, message)| {
            (key.polynomial(), message.point)
        });
        let mut equation = Self::zero();
        equation.linear = dodecic::weigh(rho, &array::from_fn(|k| row[k] - i32::from(t[k])));
        let [key, s2] = &mut *equation.factors;
        s2[0] = Transformed::of_centred(&array::from_fn(|k| reduce(row[DEGREE + k]))).values();
        let h = Transformed::new(h).values();
        vectorised(
            #[inline(always)]
            || {
                for (plane, weights) in key.iter_mut().zip(weights) {
                    for k in 0..DEGREE {
                        plane[k] = reduce(i32::from(weights[k]) * i32::from(h[k]));
                    }
                }
            },
        );
        equation
    }

    fn product(&self) -> Dodecic {
        dodecic::inner_product(&self.factors[0], &self.factors[1])
    }

    fn minus(&self, other: &Self) -> Self {
        let mut difference = self.clone();
        difference.linear = self.linear - other.linear;
        let entries = difference.factors.as_flattened_mut().as_flattened_mut();
        let others = other.factors.as_flattened().as_flattened();
        vectorised(
            #[inline(always)]
            || {
                for (entry, &other) in entries.iter_mut().zip(others) {
                    *entry = reduce(i32::from(*entry) - i32::from(other));
                }
            },
        );
        difference
    }

    /// `self + slope·x`.
    fn plus(mut self, slope: &Self, x: Dodecic) -> Self {
        self.linear = self.linear + slope.linear * x;
        for (sums, terms) in self.factors.iter_mut().zip(&*slope.factors) {
            x.add_multiples(terms, sums);
        }
        self
    }
}

/// One step on tables of `len` equations each, which it halves side by side. `equation` counts through
/// all the tables. Returns the value that the step's bit is bound to, and the tables folded there.
fn halve<'e>(
    table_weights: &[Dodecic],
    len: usize,
    equation: impl Fn(usize) -> Cow<'e, Equation> + Sync,
    later_ratios: &[Dodecic],
    sender: &mut Sender,
) -> (Dodecic, Vec<Equation>) {
    let half = len.div_ceil(2);
    let pair = |index: usize| {
        let (start, low) = (index / half * len, index % half * 2);
        let high = (low + 1 < len).then(|| equation(start + low + 1));
        let high = high.unwrap_or_else(|| Cow::Owned(Equation::zero()));
        (equation(start + low), high)
    };
    let pair_weights = weights(later_ratios, half);
    let pair_weights: Vec<_> = sumcheck::by_block(table_weights, &pair_weights).collect();
    let message = sumcheck::sum_of_messages(pair_weights.len(), &|index| {
        let ((low, high), weight) = (pair(index), pair_weights[index]);
        [high.linear + high.product(), high.minus(&low).product()].map(|value| weight * value)
    });
    let x = sumcheck::prove_step(message, sender);
    let folded = map_in_parallel(pair_weights.len(), &|index| {
        let (low, high) = pair(index);
        let slope = high.minus(&low);
        low.into_owned().plus(&slope, x)
    });
    (x, folded)
}

/// Returns the sums, which are yet to be sent.
pub fn prove(instances: &[Instance<'_>], witness: &Witness, sender: &mut Sender) -> Sums<'static> {
    let layout = witness.layout;
    let (rho, ratios) = draw(layout, &mut sender.transcript);
    let on_values = values(&conjugates(&rho))
        .map(|plane| plane.map(|value| reduce(INVERSE_DEGREE * i32::from(value))));
    let rows: Vec<_> = witness.blocks().flatten().collect();
    let (row_ratios, block_ratios) = ratios.split_at(steps_to_fold(layout.block_rows));
    let block_weights = weights(block_ratios, layout.blocks);

    // First each block is a table, and then what is left of all the blocks is one.
    let stages = [
        (row_ratios, &block_weights[..], layout.block_rows),
        (block_ratios, &[Dodecic::ONE], layout.blocks),
    ];
    let (mut point, mut folded) = (Vec::new(), Vec::new());
    for (ratios, weights, len) in stages {
        for step in 0..ratios.len() {
            // The first step's equations are too many to keep, so they are made when needed.
            let equation = |index| match folded.get(index) {
                Some(equation) => Cow::Borrowed(equation),
                None => Cow::Owned(Equation::new(
                    &rho,
                    &on_values,
                    instances.get(index),
                    rows[index],
                )),
            };
            let len = len.div_ceil(1 << step);
            let (x, halves) = halve(weights, len, equation, &ratios[step + 1..], sender);
            point.push(x);
            folded = halves;
        }
    }
    let forms = Folding::new(layout, &point).forms(&rho, instances);
    forms.sums(witness)
}
