//! The second version: a sumcheck over `K` that folds all the equations into one. They are bilinear
//! in key and signature, so the verifier needs only one weighted sum of keys and one of points.

mod prover;

use std::array;

pub use prover::prove;
use rayon::prelude::*;
use ringseal_labrador::{
    Invalid,
    internal::{Receiver, Transcript, Zq},
};

use super::{Coefficients, Forms, Instance, Sums, draw_rho};
use crate::{
    DEGREE,
    dodecic::{self, COORDINATES, Dodecic, Planes, ZEROS},
    ntt::Transformed,
    polynomial::{Residues, centred, conjugate, for_each_mix, reduce_wide},
    sumcheck::{self, Field, by_block, evaluation_weights, steps_to_fold},
    witness::Layout,
};

/// The polynomials whose weighted sum is sure to fit an `i32`.
const BATCH: usize = 16;

fn steps(layout: Layout) -> usize {
    steps_to_fold(layout.block_rows) + steps_to_fold(layout.blocks)
}

pub fn proof_len(layout: Layout) -> usize {
    2 * steps(layout) * Dodecic::BYTES + layout.blocks * COORDINATES * Zq::BYTES
}

/// The weights `ρ` on the coefficients of an equation, and the ratio of each step.
fn draw(layout: Layout, transcript: &mut Transcript) -> (Box<Planes>, Vec<Dodecic>) {
    let mut coins = transcript.coins();
    let rho = draw_rho(COORDINATES, &mut coins);
    let ratios = (0..steps(layout)).map(|_| Dodecic::draw(&mut coins));
    (rho, ratios.collect())
}

/// The weights with which the steps have folded the rows of a block, and then the blocks.
struct Folding {
    rows: Vec<Dodecic>,
    blocks: Vec<Dodecic>,
    /// Their products, for the rows that hold a signature.
    instances: Vec<Dodecic>,
}

impl Folding {
    fn new(layout: Layout, point: &[Dodecic]) -> Self {
        let (rows, blocks) = point.split_at(steps_to_fold(layout.block_rows));
        let rows = evaluation_weights(rows, layout.block_rows);
        let blocks = evaluation_weights(blocks, layout.blocks);
        let instances = by_block(&blocks, &rows).take(layout.count).collect();
        Self {
            rows,
            blocks,
            instances,
        }
    }

    /// The weighted sum of a polynomial of each instance.
    fn fold(
        &self,
        instances: &[Instance<'_>],
        polynomial: fn(&Instance<'_>) -> Residues,
    ) -> Planes {
        let batches = instances
            .par_chunks(BATCH)
            .zip(self.instances.par_chunks(BATCH));
        let zeros = || vec![[0i64; DEGREE]; COORDINATES];
        let sums = batches.with_min_len(16).fold(zeros, |mut sums, batch| {
            let mut matrix = [[0; BATCH]; COORDINATES];
            let mut polynomials = [[0; DEGREE]; BATCH];
            for (index, (instance, weight)) in std::iter::zip(batch.0, batch.1).enumerate() {
                polynomials[index] = polynomial(instance).map(u16::cast_signed);
                for (row, coordinate) in matrix.iter_mut().zip(weight.0) {
                    row[index] = coordinate;
                }
            }
            for_each_mix(
                &matrix,
                &polynomials,
                #[inline(always)]
                |plane, terms| {
                    for (sum, &term) in sums[plane].iter_mut().zip(terms) {
                        *sum += i64::from(term);
                    }
                },
            );
            sums
        });
        let parts: Vec<_> = sums.collect();
        array::from_fn(|plane| {
            array::from_fn(|k| reduce_wide(parts.iter().map(|part| part[plane][k]).sum()))
        })
    }

    /// The coordinates of a row's weight times `ρ` on `s1`, and times `ρ·h̃(X⁻¹)` on `s2`, where `h̃`
    /// is the folded key.
    fn forms(&self, rho: &Planes, instances: &[Instance<'_>]) -> Forms<'static> {
        let key = self.fold(instances, |(key, _)| key.polynomial());
        let product = dodecic::products(&values(rho), &values(&conjugates(&key)));
        let product = product.map(|plane| Transformed::from_values(&plane).coefficients());
        let on_halves = Box::new([*rho, product.map(|plane| plane.map(centred))]);
        let rows = self.rows.clone();
        let of_row = move |row: usize, coefficients: &mut Coefficients| {
            for (coefficients, on_half) in coefficients.iter_mut().zip(&*on_halves) {
                *coefficients = ZEROS;
                rows[row].add_multiples(on_half, coefficients);
            }
        };
        Forms {
            count: COORDINATES,
            of_row: Box::new(of_row),
        }
    }
}

fn conjugates(polynomial: &Planes) -> Planes {
    polynomial.each_ref().map(conjugate)
}

/// The values of a polynomial over `K` at the roots of `X^512 + 1`.
fn values(polynomial: &Planes) -> Planes {
    (polynomial.each_ref()).map(|plane| Transformed::of_centred(plane).values())
}

pub fn verify(
    instances: &[Instance<'_>],
    layout: Layout,
    receiver: &mut Receiver<'_>,
) -> Result<Sums<'static>, Invalid> {
    let (rho, ratios) = draw(layout, &mut receiver.transcript);
    let (point, claim) = sumcheck::verify_steps(Dodecic::default(), &ratios, receiver)?;
    let folding = Folding::new(layout, &point);
    let sums = folding.forms(&rho, instances).receive(layout, receiver)?;

    // ⟨ρ, s̃1 + h̃·s̃2⟩ − ⟨ρ, t̃⟩ must be the last claim.
    let blocks = sums.modulo_p().zip(&folding.blocks);
    let signatures = sumcheck::sum(blocks.map(|(sum, &weight)| weight * sum));
    let point = folding.fold(instances, |(_, message)| message.point);
    let holds = signatures - dodecic::inner_product(&rho, &point) == claim;
    holds.then_some(sums).ok_or(Invalid::Challenge)
}
