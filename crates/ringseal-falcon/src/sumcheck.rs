//! The sumcheck that turns "every row has squared norm `β²`" into one linear claim on the witness.
//!
//! Each step halves a table by pairing neighbours: first its rows, then the entries of the one row
//! that is left. An odd one out is paired with zeros.

use std::{array, ops::Sub};

use rayon::prelude::*;
use ringseal_labrador::{
    Invalid,
    internal::{Receiver, Sender, Transcript, Zq},
};

use crate::{
    NORM_BOUND,
    extension::Cubic,
    witness::{ROW_LEN, Row},
};

const COLUMN_STEPS: usize = steps_to_fold(ROW_LEN);

/// `Σ row_weights[i]·column_weights[k]·witness[i][k] = value`.
pub struct Evaluation {
    pub row_weights: Vec<Cubic>,
    pub column_weights: Vec<Cubic>,
    pub value: Cubic,
}

impl Evaluation {
    fn new(count: usize, point: &[Cubic], value: Cubic) -> Self {
        let (rows, columns) = point.split_at(steps_to_fold(count));
        let weights = |point, len| tensor(point, |x| [Cubic::ONE - x, x], len);
        Self {
            row_weights: weights(rows, count),
            column_weights: weights(columns, ROW_LEN),
            value,
        }
    }
}

const fn steps_to_fold(len: usize) -> usize {
    len.next_power_of_two().ilog2() as usize
}

/// The bytes that the sumcheck over `count` rows takes.
pub fn proof_len(count: usize) -> usize {
    (2 * (steps_to_fold(count) + COLUMN_STEPS) + 1) * 3 * Zq::BYTES
}

/// For each step, how much more the second of a pair weighs than the first.
fn draw_ratios(count: usize, transcript: &mut Transcript) -> Vec<Cubic> {
    let mut coins = transcript.coins();
    let rows = (0..steps_to_fold(count)).map(|_| Cubic(coins.residues()));
    rows.chain([Cubic::ONE; COLUMN_STEPS]).collect()
}

fn weights(ratios: &[Cubic], len: usize) -> Vec<Cubic> {
    tensor(ratios, |ratio| [Cubic::ONE, ratio], len)
}

/// For each `i < len`, the product over `j` of `factors(point[j])[bit j of i]`.
fn tensor(point: &[Cubic], factors: fn(Cubic) -> [Cubic; 2], len: usize) -> Vec<Cubic> {
    let mut products = vec![Cubic::ONE];
    for (bit, &x) in point.iter().enumerate().rev() {
        products = products
            .iter()
            .flat_map(|&high| factors(x).map(|low| high * low))
            .collect();
        products.truncate(len.div_ceil(1 << bit));
    }
    products
}

pub fn prove(rows: &[Row], sender: &mut Sender) -> Evaluation {
    let ratios = draw_ratios(rows.len(), &mut sender.transcript);
    let mut point = Vec::new();
    let mut table = halve(rows.as_flattened(), &ratios, &mut point, sender);
    while point.len() < ratios.len() {
        table = halve(&table, &ratios, &mut point, sender);
    }
    sender.residues(&table[0].0);
    Evaluation::new(rows.len(), &point, table[0])
}

/// One step. Sends `f(1)` and the leading coefficient of `f`, and folds the table at a new point.
fn halve<T: Entry>(
    table: &[T],
    ratios: &[Cubic],
    point: &mut Vec<Cubic>,
    sender: &mut Sender,
) -> Vec<Cubic> {
    let later_ratios = &ratios[point.len() + 1..];
    let width = if later_ratios.len() < COLUMN_STEPS {
        1
    } else {
        ROW_LEN
    };
    let zeros = vec![T::default(); width];
    let pairs = table
        .par_chunks(2 * width)
        .map(|pair| match pair.split_at(width) {
            (low, []) => low.iter().zip(&zeros[..]),
            (low, high) => low.iter().zip(high),
        });
    let count = pairs.len();

    let terms = pairs
        .clone()
        .zip(weights(later_ratios, count))
        .map(|(pair, weight)| {
            let at_one = T::sum_of_squares(pair.clone().map(|(_, &high)| high));
            let leading = T::sum_of_squares(pair.map(|(&low, &high)| high - low));
            [weight * at_one, weight * leading]
        });
    let message = terms.reduce(Default::default, |a, b| [a[0] + b[0], a[1] + b[1]]);
    sender.residues(message.map(|value| value.0).as_flattened());

    let x = Cubic(sender.transcript.coins().residues());
    point.push(x);
    let mut folded = Vec::new();
    folded.par_extend(rayon::iter::repeat_n(Cubic::default(), count * width));
    folded
        .par_chunks_mut(width)
        .zip(pairs)
        .for_each(|(row, pair)| {
            for (entry, (&low, &high)) in row.iter_mut().zip(pair) {
                *entry = T::line(low, high - low, x);
            }
        });
    folded
}

pub fn verify(count: usize, receiver: &mut Receiver<'_>) -> Result<Evaluation, Invalid> {
    let ratios = draw_ratios(count, &mut receiver.transcript);
    let total_weight: Cubic = weights(&ratios, count).into_iter().sum();
    let mut claim = total_weight * Cubic::constant(Zq::new(NORM_BOUND.into()));
    let mut point = Vec::new();
    for ratio in ratios {
        let mut message = [[Zq::ZERO; 3]; 2];
        receiver.residues(message.as_flattened_mut())?;
        let [at_one, leading] = message.map(Cubic);
        let at_zero = claim - ratio * at_one;
        let x = Cubic(receiver.transcript.coins().residues());
        claim = at_zero + x * (at_one - at_zero + (x - Cubic::ONE) * leading);
        point.push(x);
    }
    let mut value = Cubic::default();
    receiver.residues(&mut value.0)?;
    if value * value != claim {
        return Err(Invalid::Equation);
    }
    Ok(Evaluation::new(count, &point, value))
}

/// What a table holds: small integers at first, which are cheaper, and then field elements.
trait Entry: Copy + Default + Sub<Output = Self> + Send + Sync {
    fn sum_of_squares(entries: impl Iterator<Item = Self>) -> Cubic;
    /// `start + slope·x`.
    fn line(start: Self, slope: Self, x: Cubic) -> Cubic;
}

impl Entry for i32 {
    fn sum_of_squares(entries: impl Iterator<Item = Self>) -> Cubic {
        Cubic::constant(Zq::new(
            entries.map(|x| u64::from(x.unsigned_abs()).pow(2)).sum(),
        ))
    }

    #[inline(always)]
    fn line(start: Self, slope: Self, x: Cubic) -> Cubic {
        let [start, slope] = [start, slope].map(|value| Zq::from_signed(value.into()));
        Cubic([start + slope * x.0[0], slope * x.0[1], slope * x.0[2]])
    }
}

impl Entry for Cubic {
    fn sum_of_squares(entries: impl Iterator<Item = Self>) -> Cubic {
        Cubic::from_wide(entries.fold([0; 3], |sum, x| {
            let square = x.wide_mul(x);
            array::from_fn(|i| sum[i] + square[i])
        }))
    }

    #[inline(always)]
    fn line(start: Self, slope: Self, x: Cubic) -> Cubic {
        start + slope * x
    }
}
