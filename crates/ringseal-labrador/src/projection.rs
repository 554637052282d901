//! The Johnson–Lindenstrauss projection, whose matrix is drawn a block at a time and never stored.
//!
//! Each block of columns has a stream of its own, which holds one *band* of four rows after
//! another, a byte for each column. A row's entry is bit `i` less bit `i + 4`. A byte has only 256
//! values, so both products go through tables and need one addition for four entries.

use std::array;

use chacha20::cipher::StreamCipher;
use rayon::prelude::*;

use ringseal_scheme::internal::vectorised;

use crate::{
    aggregation::{Lanes, Weights},
    coins::stream,
    field::Zq,
};

pub const ROWS: usize = 256;
pub const BLOCK_COLUMNS: usize = 1024;
const BAND_ROWS: usize = 4;
const BANDS: usize = ROWS / BAND_ROWS;
/// As many bands as have their tables fit the fastest cache together.
const BANDS_AT_ONCE: usize = 4;

type Bands = [[u8; BLOCK_COLUMNS]; BANDS_AT_ONCE];

fn entry(byte: usize, row: usize) -> i64 {
    (byte >> row & 1) as i64 - (byte >> (row + BAND_ROWS) & 1) as i64
}

/// `Π·witness`.
pub fn project(seed: &[u8; 32], witness: &[i32]) -> Vec<i64> {
    let blocks = witness
        .par_chunks(BLOCK_COLUMNS)
        .enumerate()
        .with_min_len(16);
    let no_sums = || vec![[0i64; 256]; BANDS];
    let sums_by_byte = blocks.fold(no_sums, |mut sums, (index, block)| {
        let mut stream = stream(seed, index);
        let mut bands: Bands = [[0; BLOCK_COLUMNS]; BANDS_AT_ONCE];
        for sums in sums.as_chunks_mut::<BANDS_AT_ONCE>().0 {
            stream.write_keystream(bands.as_flattened_mut());
            for (column, &value) in (0..BLOCK_COLUMNS).zip(block) {
                for (sums, band) in sums.iter_mut().zip(&bands) {
                    sums[usize::from(band[column])] += i64::from(value);
                }
            }
        }
        sums
    });
    let rows = sums_by_byte.map(|sums| -> [i64; ROWS] {
        array::from_fn(|row| {
            let sums = sums[row / BAND_ROWS].iter().enumerate();
            sums.map(|(byte, sum)| entry(byte, row % BAND_ROWS) * sum)
                .sum()
        })
    });
    rows.reduce(|| [0; ROWS], |a, b| array::from_fn(|row| a[row] + b[row]))
        .to_vec()
}

/// Weighted sums of the rows of `Π`.
pub struct RowSums {
    seed: [u8; 32],
    /// What each byte of each band adds to its column.
    tables: Vec<[Lanes; 256]>,
}

impl RowSums {
    pub fn new(seed: [u8; 32], weights: &[Weights]) -> Self {
        let table = |band: &[Weights]| {
            array::from_fn(|byte| {
                Lanes::new(array::from_fn(|lift| {
                    let terms =
                        (0..BAND_ROWS).map(|row| entry(byte, row) * band[row][lift].centred());
                    Zq::from_signed(terms.sum())
                }))
            })
        };
        Self {
            seed,
            tables: weights.chunks(BAND_ROWS).map(table).collect(),
        }
    }

    /// Adds the sums for the columns from `start`, which begins a block.
    pub fn add_to(&self, start: usize, columns: &mut [Lanes]) {
        let mut bands: Bands = [[0; BLOCK_COLUMNS]; BANDS_AT_ONCE];
        for (index, block) in (start / BLOCK_COLUMNS..).zip(columns.chunks_mut(BLOCK_COLUMNS)) {
            let mut stream = stream(&self.seed, index);
            for tables in self.tables.as_chunks::<BANDS_AT_ONCE>().0 {
                stream.write_keystream(bands.as_flattened_mut());
                vectorised(
                    #[inline(always)]
                    || add_bands(tables, &bands, block),
                );
            }
        }
    }
}

#[inline(always)]
fn add_bands(tables: &[[Lanes; 256]; BANDS_AT_ONCE], bands: &Bands, block: &mut [Lanes]) {
    for (column, lanes) in (0..BLOCK_COLUMNS).zip(block) {
        let mut sum = *lanes;
        for (table, band) in tables.iter().zip(bands) {
            sum += table[usize::from(band[column])];
        }
        *lanes = sum;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_of_the_entries_are_zero_and_the_rest_balance() {
        let mut counts = [0; 3];
        for column in (0..3 * BLOCK_COLUMNS).step_by(64) {
            let mut unit = vec![0; column + 1];
            unit[column] = 1;
            for entry in project(&[4; 32], &unit) {
                counts[(entry + 1) as usize] += 1;
            }
        }
        let quarter = 48 * ROWS / 4;
        for (count, expected) in counts.into_iter().zip([quarter, 2 * quarter, quarter]) {
            assert!(expected.abs_diff(count) < 200, "{counts:?}");
        }
    }

    #[test]
    fn no_block_repeats_another() {
        let mut witness = vec![0; 2 * BLOCK_COLUMNS];
        (witness[0], witness[BLOCK_COLUMNS]) = (1, -1);
        assert_ne!(project(&[4; 32], &witness), [0; ROWS]);
    }
}
