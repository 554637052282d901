//! The Johnson–Lindenstrauss projection, whose matrix is drawn a tile at a time and never stored.
//!
//! Each *tile* of columns has a stream of its own, which holds one *band* of four rows after
//! another, a byte for each column. A row's entry is bit `i` less bit `i + 4`. A column of a band has
//! only 81 *patterns*, so both products go through tables and need one addition for four entries.

use std::array;

use rayon::prelude::*;

use ringseal_scheme::internal::vectorised;

use crate::{
    coins::Stream,
    field::Zq,
    lanes::{Lanes, Weights},
    quad::{Quad, with_quads},
    version::Version,
};

pub const ROWS: usize = 256;
pub const TILE_COLUMNS: usize = 1024;
const BAND_ROWS: usize = 4;
const BANDS: usize = ROWS / BAND_ROWS;
/// As many bands as have their tables fit the fastest cache together.
const BANDS_AT_ONCE: usize = 8;
const PATTERNS: usize = 81;
/// As many blocks as have their sums fill a vector register.
const BLOCKS_AT_ONCE: usize = 4;

/// The pattern of each column of some bands.
type Bands = [[u8; TILE_COLUMNS]; BANDS_AT_ONCE];
/// The tables of some bands, one after another. With the spare entries, no byte needs a bounds check.
type Tables<T> = [T; (BANDS_AT_ONCE - 1) * PATTERNS + 256];

/// A pattern's digits in base 3 are its entries plus one.
fn entry(pattern: usize, row: usize) -> i64 {
    (pattern / [1, 3, 9, 27][row] % 3) as i64 - 1
}

fn draw_bands(stream: &mut Stream, bands: &mut Bands) {
    stream.fill(bands.as_flattened_mut());
    vectorised(
        #[inline(always)]
        || {
            for byte in bands.as_flattened_mut() {
                // Reads four bits in base 3.
                let ternary = |bits: u8| bits + (bits >> 1) + 3 * (bits >> 2) + 9 * (bits >> 3);
                *byte = 40 + ternary(*byte & 15) - ternary(*byte >> 4);
            }
        },
    );
}

/// The seed of `Π`, and `Π·block` for each block in turn.
pub struct Projection {
    pub seed: [u8; 32],
    pub image: Vec<i64>,
}

impl Projection {
    /// Takes each block as filled with zeros to the length of the first.
    pub fn new(version: Version, seed: [u8; 32], blocks: &[&[i32]]) -> Self {
        let images = blocks.chunks(BLOCKS_AT_ONCE);
        let image = images
            .flat_map(|blocks| project(version, &seed, blocks))
            .collect();
        Self { seed, image }
    }
}

/// The images of up to four blocks, which are worked side by side.
fn project(version: Version, seed: &[u8; 32], blocks: &[&[i32]]) -> Vec<i64> {
    let tiles = (0..blocks[0].len().div_ceil(TILE_COLUMNS)).into_par_iter();
    let no_sums = || -> Vec<Tables<Lanes>> { vec![[Lanes::default(); _]; BANDS / BANDS_AT_ONCE] };
    let sums_by_pattern = tiles.with_min_len(16).fold(no_sums, |mut sums, tile| {
        let mut columns = [Lanes::default(); TILE_COLUMNS];
        for (lane, block) in blocks.iter().enumerate() {
            let values = block.iter().skip(tile * TILE_COLUMNS);
            for (column, &value) in columns.iter_mut().zip(values) {
                column.0[lane] = i64::from(value).cast_unsigned();
            }
        }
        let mut stream = Stream::new(version, seed, tile);
        let mut bands: Bands = [[0; TILE_COLUMNS]; BANDS_AT_ONCE];
        for sums in &mut sums {
            draw_bands(&mut stream, &mut bands);
            with_quads!(|zero| add_by_pattern(zero, sums, &bands, &columns));
        }
        sums
    });
    let images = sums_by_pattern.map(|sums| -> Vec<i64> {
        let row = |index: usize| {
            let (lane, band, row) = (index / ROWS, index % ROWS / BAND_ROWS, index % BAND_ROWS);
            let sums = &sums[band / BANDS_AT_ONCE][band % BANDS_AT_ONCE * PATTERNS..][..PATTERNS];
            let terms = sums.iter().enumerate();
            terms
                .map(|(pattern, sum)| entry(pattern, row) * sum.0[lane].cast_signed())
                .sum()
        };
        (0..blocks.len() * ROWS).map(row).collect()
    });
    let add = |a: Vec<i64>, b: Vec<i64>| a.iter().zip(b).map(|(a, b)| a + b).collect();
    images.reduce(|| vec![0; blocks.len() * ROWS], add)
}

#[inline(always)]
fn add_by_pattern(
    zero: impl Quad,
    sums: &mut Tables<Lanes>,
    bands: &Bands,
    columns: &[Lanes; TILE_COLUMNS],
) {
    for (column, values) in columns.iter().enumerate() {
        let values = zero.load(values.0);
        for (band, patterns) in bands.iter().enumerate() {
            let sum = &mut sums[band * PATTERNS + usize::from(patterns[column])];
            sum.0 = (zero.load(sum.0) + values).lanes();
        }
    }
}

/// Weighted sums of the rows of `Π`.
pub struct RowSums {
    version: Version,
    seed: [u8; 32],
    /// What each pattern of each band adds to its column.
    tables: Vec<Tables<Lanes>>,
}

impl RowSums {
    pub fn new(version: Version, seed: [u8; 32], weights: &[Weights]) -> Self {
        let sum = |band: &[Weights], pattern| {
            Lanes::new(array::from_fn(|lift| {
                let terms =
                    (0..BAND_ROWS).map(|row| entry(pattern, row) * band[row][lift].centred());
                Zq::from_signed(terms.sum())
            }))
        };
        let tables = weights.chunks(BANDS_AT_ONCE * BAND_ROWS).map(|bands| {
            array::from_fn(|index| {
                let band = bands.chunks(BAND_ROWS).nth(index / PATTERNS);
                band.map_or_else(Lanes::default, |band| sum(band, index % PATTERNS))
            })
        });
        Self {
            version,
            seed,
            tables: tables.collect(),
        }
    }

    /// Adds the sums for the columns from `start`, which begins a tile.
    pub fn add_to(&self, start: usize, columns: &mut [Lanes]) {
        let mut bands: Bands = [[0; TILE_COLUMNS]; BANDS_AT_ONCE];
        for (index, tile) in (start / TILE_COLUMNS..).zip(columns.chunks_mut(TILE_COLUMNS)) {
            let mut stream = Stream::new(self.version, &self.seed, index);
            for tables in &self.tables {
                draw_bands(&mut stream, &mut bands);
                with_quads!(|zero| add_bands(zero, tables, &bands, tile));
            }
        }
    }
}

#[inline(always)]
fn add_bands(zero: impl Quad, tables: &Tables<Lanes>, bands: &Bands, tile: &mut [Lanes]) {
    for (column, lanes) in (0..TILE_COLUMNS).zip(tile) {
        let mut sum = zero.load(lanes.0);
        for (band, patterns) in bands.iter().enumerate() {
            sum = sum + zero.load(tables[band * PATTERNS + usize::from(patterns[column])].0);
        }
        lanes.0 = sum.lanes();
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::{LN_2, PI};

    use super::*;

    const VERSIONS: [Version; 2] = [Version::One, Version::Two];

    fn image(version: Version, blocks: &[&[i32]]) -> Vec<i64> {
        Projection::new(version, [4; 32], blocks).image
    }

    #[test]
    fn half_of_the_entries_are_zero_and_the_rest_balance() {
        for version in VERSIONS {
            let mut counts = [0; 3];
            for column in (0..3 * TILE_COLUMNS).step_by(64) {
                let mut unit = vec![0; column + 1];
                unit[column] = 1;
                for entry in image(version, &[&unit]) {
                    counts[(entry + 1) as usize] += 1;
                }
            }
            let quarter = 48 * ROWS / 4;
            for (count, expected) in counts.into_iter().zip([quarter, 2 * quarter, quarter]) {
                assert!(expected.abs_diff(count) < 200, "{counts:?}");
            }
        }
    }

    #[test]
    fn no_tile_repeats_another() {
        let mut witness = vec![0; 2 * TILE_COLUMNS];
        (witness[0], witness[TILE_COLUMNS]) = (1, -1);
        for version in VERSIONS {
            assert_ne!(image(version, &[&witness]), [0; ROWS]);
        }
    }

    #[test]
    fn blocks_side_by_side_have_the_images_that_they_have_alone() {
        let witness: Vec<i32> = (0..8000).map(|i| i * i % 1001 - 500).collect();
        let blocks: Vec<_> = witness.chunks(1500).collect();
        let alone = blocks
            .iter()
            .flat_map(|block| image(Version::Two, &[block]));
        assert_eq!(image(Version::Two, &blocks), alone.collect::<Vec<_>>());
    }

    /// The one step of the second version's lemma that is computed, in the doc's notation.
    #[test]
    fn a_projection_falls_below_its_floor_less_than_once_in_2_to_the_127() {
        const T: f64 = 2.3;
        const STEP: f64 = 1.0 / 64.0;
        let m = |u: f64| -> f64 {
            let term = |g: f64| {
                let cosine = ((T / 2.0).sqrt() * g * u).cos().abs();
                cosine.powf(2.0 / (u * u)) * (-g * g / 2.0).exp()
            };
            let sum: f64 = (-640..=640).map(|k| term(f64::from(k) * STEP)).sum();
            sum * STEP / (2.0 * PI).sqrt()
        };
        // The two ends are known: a normal variable, and a single entry of the matrix.
        assert!((m(1e-3) - (1.0 + T).powf(-0.5)).abs() < 1e-6);
        assert!((m(1.0) - (1.0 + (-T).exp()) / 2.0).abs() < 1e-6);
        // Below 0.4 the doc has a closed bound, and above it one on the slope.
        assert!((1600..=4000).all(|k| m(f64::from(k) / 4000.0) < 0.5502));
        let floor = Version::Two.projection_floor() as f64;
        assert!(ROWS as f64 * 0.551f64.log2() + floor * T / LN_2 < -127.0);
    }
}
