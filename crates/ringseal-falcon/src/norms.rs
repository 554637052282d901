//! The sumcheck that turns "every signature's row has squared norm `β²`, and every other row is
//! zero" into one linear claim on each block of the witness.
//!
//! Each block is a table. The steps halve first its rows, then the entries of the one row that is left.

use std::{array, ops::Sub};

use rayon::prelude::*;
use ringseal_labrador::{
    Invalid,
    internal::{Receiver, Sender, Transcript, Zq, map_in_parallel},
};

use crate::{
    NORM_BOUND,
    cubic::Cubic,
    sumcheck::{self, Field, by_block, steps_to_fold, weights},
    witness::{Layout, ROW_LEN, Witness},
};

const COLUMN_STEPS: usize = steps_to_fold(ROW_LEN);

/// `Σ row_weights[i]·column_weights[k]·block[i][k] = value`, for each block and its value.
pub struct Evaluation {
    pub row_weights: Vec<Cubic>,
    pub column_weights: Vec<Cubic>,
    pub values: Vec<Cubic>,
}

impl Evaluation {
    fn new(layout: Layout, point: &[Cubic], values: Vec<Cubic>) -> Self {
        let (rows, columns) = point.split_at(steps_to_fold(layout.block_rows));
        Self {
            row_weights: sumcheck::evaluation_weights(rows, layout.block_rows),
            column_weights: sumcheck::evaluation_weights(columns, ROW_LEN),
            values,
        }
    }
}

pub fn proof_len(layout: Layout) -> usize {
    (2 * (steps_to_fold(layout.block_rows) + COLUMN_STEPS) + layout.blocks) * Cubic::BYTES
}

/// The ratio of each step, and the weight of each block.
fn draw(layout: Layout, transcript: &mut Transcript) -> [Vec<Cubic>; 2] {
    let mut coins = transcript.coins();
    let rows = (0..steps_to_fold(layout.block_rows)).map(|_| Cubic::draw(&mut coins));
    let ratios = rows.chain([Cubic::ONE; COLUMN_STEPS]).collect();
    let mut blocks = vec![Cubic::ONE];
    blocks.resize_with(layout.blocks, || Cubic::draw(&mut coins));
    [ratios, blocks]
}

pub fn prove(witness: &Witness, sender: &mut Sender) -> Evaluation {
    let [ratios, block_weights] = draw(witness.layout, &mut sender.transcript);
    let blocks: Vec<_> = witness.blocks().map(<[_]>::as_flattened).collect();
    let (x, mut tables) = halve(&blocks, &block_weights, &ratios[1..], sender);
    let mut point = vec![x];
    while let Some(later_ratios) = ratios.get(point.len() + 1..) {
        let blocks: Vec<_> = tables.iter().map(Vec::as_slice).collect();
        let (x, halves) = halve(&blocks, &block_weights, later_ratios, sender);
        point.push(x);
        tables = halves;
    }
    let values = tables.concat();
    sumcheck::send(&values, sender);
    Evaluation::new(witness.layout, &point, values)
}

/// One step. Returns the value that its bit is bound to, and the tables folded there.
fn halve<T: Entry>(
    tables: &[&[T]],
    block_weights: &[Cubic],
    later_ratios: &[Cubic],
    sender: &mut Sender,
) -> (Cubic, Vec<Vec<Cubic>>) {
    let width = if later_ratios.len() < COLUMN_STEPS {
        1
    } else {
        ROW_LEN
    };
    let zeros = vec![T::default(); width];
    let pairs = tables[0].len().div_ceil(2 * width);
    let pair = |block: usize, index: usize| {
        let (low, rest) = tables[block][2 * width * index..].split_at(width);
        low.iter().zip(if rest.is_empty() { &zeros } else { rest })
    };
    let pair_weights = weights(later_ratios, pairs);

    let message = sumcheck::sum_of_messages(tables.len() * pairs, &|index| {
        let (block, index) = (index / pairs, index % pairs);
        let at_one = T::sum_of_squares(pair(block, index).map(|(_, &high)| high));
        let leading = T::sum_of_squares(pair(block, index).map(|(&low, &high)| high - low));
        [at_one, leading].map(|value| block_weights[block] * pair_weights[index] * value)
    });
    let x = sumcheck::prove_step(message, sender);

    let fold = |block| {
        table(pairs, width, &|index, row| {
            for (entry, (&low, &high)) in row.iter_mut().zip(pair(block, index)) {
                *entry = T::line(low, high - low, x);
            }
        })
    };
    (x, map_in_parallel(tables.len(), &fold))
}

/// A table whose rows `fill` writes, each given with its index.
fn table(rows: usize, width: usize, fill: &(dyn Fn(usize, &mut [Cubic]) + Sync)) -> Vec<Cubic> {
    let mut table = Vec::new();
    rayon::iter::repeat_n(Cubic::default(), rows * width).collect_into_vec(&mut table);
    let rows = table.par_chunks_mut(width).enumerate();
    rows.for_each(|(index, row)| fill(index, row));
    table
}

pub fn verify(layout: Layout, receiver: &mut Receiver<'_>) -> Result<Evaluation, Invalid> {
    let [ratios, block_weights] = draw(layout, &mut receiver.transcript);
    let row_weights = weights(&ratios, layout.block_rows);
    let total_weight = sumcheck::sum(by_block(&block_weights, &row_weights).take(layout.count));
    let claim = total_weight * Cubic::constant(Zq::new(NORM_BOUND.into()));
    let (point, claim) = sumcheck::verify_steps(claim, &ratios, receiver)?;
    let values: Vec<Cubic> = sumcheck::receive(layout.blocks, receiver)?;
    let squares = values.iter().zip(block_weights);
    if sumcheck::sum(squares.map(|(&value, weight)| weight * value * value)) != claim {
        return Err(Invalid::Challenge);
    }
    Ok(Evaluation::new(layout, &point, values))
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
