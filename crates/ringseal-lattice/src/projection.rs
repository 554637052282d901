//! The matrix `R`, whose product with the witness shows that the witness is short.

use std::array::from_fn;

use bytemuck::Zeroable;
use ringseal_scheme::internal::declassify;

use crate::{
    algebra::{Poly, field},
    hash::{Family, Streams, WAYS},
    params::{CHECKS, DEGREE, LARGEST, PROJECTION_ROWS, Shape},
    simd::{Backend, add_difference, dispatch, unrolled},
    wiped::Wiped,
    zeroed::zeroed_vec,
};

/// `R`, expanded eight rows at a time, which stay in the nearest cache.
/// Each row is a string of bits to add, then one to subtract.
pub struct Projection {
    streams: Family,
    /// Words in one string.
    width: usize,
    /// All rows, for the signer, who needs them twice.
    kept: Option<Wiped<u64>>,
}

/// One value for each of the four claim sums.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(32))]
struct Sums([i64; CHECKS]);

impl Projection {
    pub fn new(seed: &[u8; 32], shape: Shape) -> Self {
        Self {
            streams: Family::new("project", seed),
            width: shape.witness() * DEGREE / 64,
            kept: None,
        }
    }

    /// Expands all rows now.
    pub fn kept(mut self) -> Self {
        let mut rows = Wiped::zeroed(PROJECTION_ROWS * 2 * self.width);
        self.expand(0, &mut rows);
        self.kept = Some(rows);
        self
    }

    fn expand(&self, first_row: usize, rows: &mut [u64]) {
        let mut streams = Streams::default();
        for (group, rows) in rows.chunks_mut(WAYS * 2 * self.width).enumerate() {
            self.streams
                .restart(&mut streams, |way| (first_row + group * WAYS + way, 0));
            streams.fill(rows);
        }
    }

    /// Gives `each` the number of a row, and the eight rows from there.
    #[inline(always)]
    fn in_eights(&self, mut each: impl FnMut(usize, &[u64])) {
        let (mut buffer, len) = ([0; 8 * 2 * MAX_WIDTH], 2 * self.width);
        for first in (0..PROJECTION_ROWS).step_by(8) {
            let rows = match &self.kept {
                Some(all) => &all[first * len..],
                None => {
                    self.expand(first, &mut buffer[..8 * len]);
                    &buffer
                }
            };
            each(first, &rows[..8 * len]);
        }
    }

    /// Signing, step 2: `R·w` for a binary `w`, in constant time.
    pub fn apply(&self, witness: &[Poly]) -> [Poly; 2] {
        let packed = packed(witness);
        let mut product = [Poly::ZERO; 2];
        self.in_eights(|first, rows| {
            dispatch!(Backend::active(), |_| {
                for (k, row) in (first..).zip(rows.chunks(2 * self.width)) {
                    let (plus, minus) = row.split_at(self.width);
                    let entry = shared_ones(plus, &packed) - shared_ones(minus, &packed);
                    product[k / DEGREE].0[k % DEGREE] = field::from_signed(entry);
                }
            });
        });
        product
    }

    /// Signing, step 4: `weights[t]·R` for each `t`.
    /// It indexes by `R`, so only an accepted `R` may come here.
    pub fn weigh_vartime(&self, weights: [&[u32]; CHECKS]) -> [Vec<Poly>; CHECKS] {
        let mut columns = zeroed_vec::<Sums>(64 * self.width);
        let mut groups = zeroed_vec::<EightRows>(AT_ONCE);
        self.in_eights(|first, rows| {
            dispatch!(Backend::active(), |_| {
                let place = first / 8 % AT_ONCE;
                groups[place].set_weights(weights.map(|all| &all[first..][..8]));
                groups[place].set_rows(rows);
                if place + 1 == AT_ONCE {
                    add_groups(&groups, &mut columns);
                }
            });
        });
        dispatch!(Backend::active(), |_| reduce_columns(&columns))
    }

    /// The caller says why `R` is public.
    pub fn declassify(&mut self) {
        declassify(&mut self.streams);
        self.kept
            .iter_mut()
            .for_each(|rows| declassify(&mut rows[..]));
    }
}

/// The bits of a binary vector, lowest first.
pub fn packed(binary: &[Poly]) -> Wiped<u64> {
    Wiped::from_fn(binary.len() * DEGREE / 64, |word| {
        let bits = &binary[word / 2].0[word % 2 * 64..][..64];
        (bits.iter().rev()).fold(0, |word, &bit| word << 1 | u64::from(bit & 1))
    })
}

#[inline(always)]
fn shared_ones(a: &[u64], b: &[u64]) -> i32 {
    let mut ones = 0;
    for (a, b) in a.iter().zip(b) {
        ones += (a & b).count_ones();
    }
    ones as i32
}

/// Groups of rows that are added at once. More would not fit in the nearest cache.
const AT_ONCE: usize = 2;
const MAX_WIDTH: usize = LARGEST.witness() * DEGREE / 64;

/// Eight rows, whose bits in one column pick a subset sum of their weights.
#[derive(Zeroable)]
struct EightRows {
    sums: [Sums; 256],
    /// The bits to add and those to subtract. Column `8·i + j` is byte `8·width·j + i`.
    columns: [[[u8; 8]; 8 * MAX_WIDTH]; 2],
}

impl EightRows {
    #[inline(always)]
    fn set_weights(&mut self, weights: [&[u32]; CHECKS]) {
        unrolled!(row in [0, 1, 2, 3, 4, 5, 6, 7] {
            let weight = weights.map(|weights| i64::from(weights[row]));
            for subset in 0..1 << row {
                self.sums[subset | 1 << row] = Sums(add_difference(self.sums[subset].0, weight, [0; CHECKS]));
            }
        });
    }

    #[inline(always)]
    fn set_rows(&mut self, rows: &[u64]) {
        let width = rows.len() / 16;
        for (half, columns) in self.columns.iter_mut().enumerate() {
            transpose_blocks(&rows[half * width..], &mut columns[..8 * width]);
        }
    }
}

/// Transposes each 8 × 8 block of bits in eight strings, which start at every other place.
#[inline(always)]
fn transpose_blocks(strings: &[u64], out: &mut [[u8; 8]]) {
    let width = out.len() / 8;
    let strings: [_; 8] = from_fn(|row| &strings[2 * row * width..][..width]);
    for at in 0..width {
        let mut words = [0; 8];
        unrolled!(row in [0, 1, 2, 3, 4, 5, 6, 7] { words[row] = strings[row][at] });
        unrolled!(step in [0, 1, 2] {
            let (distance, mask) = (4 >> step, u64::from_le_bytes([[0x0f, 0x33, 0x55][step]; 8]));
            unrolled!(pair in [0, 1, 2, 3] {
                let i = pair + pair / distance * distance;
                let swapped = (words[i] >> distance ^ words[i + distance]) & mask;
                words[i] ^= swapped << distance;
                words[i + distance] ^= swapped;
            });
        });
        unrolled!(j in [0, 1, 2, 3, 4, 5, 6, 7] { out[j * width + at] = words[j].to_le_bytes() });
    }
}

#[inline(always)]
fn add_groups(groups: &[EightRows], columns: &mut [Sums]) {
    for (at, columns) in (0..8 * MAX_WIDTH).zip(columns.as_chunks_mut::<8>().0) {
        unrolled!(byte in [0, 1, 2, 3, 4, 5, 6, 7] {
            let mut sums = columns[byte].0;
            for group in &groups[..AT_ONCE] {
                let plus = group.sums[usize::from(group.columns[0][at][byte])].0;
                let minus = group.sums[usize::from(group.columns[1][at][byte])].0;
                sums = add_difference(sums, plus, minus);
            }
            columns[byte].0 = sums;
        });
    }
}

/// Also undoes the order of [`EightRows::columns`].
#[inline(always)]
fn reduce_columns(columns: &[Sums]) -> [Vec<Poly>; CHECKS] {
    let count = columns.len() / DEGREE;
    let mut polys = [(); CHECKS].map(|()| vec![Poly::ZERO; count]);
    let runs = columns.as_chunks::<{ DEGREE / 8 }>().0;
    let mut gathered = [[0; DEGREE]; CHECKS];
    for poly in 0..count {
        for j in 0..8 {
            for (i, sums) in runs[j * count + poly].iter().enumerate() {
                unrolled!(t in [0, 1, 2, 3] { gathered[t][8 * i + j] = sums.0[t] });
            }
        }
        for (polys, sums) in polys.iter_mut().zip(&gathered) {
            for (coefficient, &sum) in polys[poly].0.iter_mut().zip(sums) {
                *coefficient = field::reduce_signed(sum);
            }
        }
    }
    polys
}
