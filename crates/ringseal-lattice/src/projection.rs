//! The matrix `R`, whose product with the witness shows that the witness is short.

use crate::{
    algebra::{Poly, field},
    hash::{Streams128, WAYS},
    params::{CHECKS, DEGREE, PROJECTION_ROWS, Shape},
    simd::{Backend, dispatch, unrolled},
    wiped::Wiped,
};

/// Each row is a string of bits to add, then one to subtract.
pub struct Projection {
    /// Words in one string.
    width: usize,
    rows: Wiped<u64>,
}

/// One value for each of the four claim sums.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Sums([i64; CHECKS]);

impl Projection {
    pub fn expand(seed: &[u8; 32], shape: Shape) -> Self {
        let width = shape.witness() * DEGREE / 64;
        let mut rows = Wiped::zeroed(PROJECTION_ROWS * 2 * width);
        for (group, rows) in rows.chunks_mut(WAYS * 2 * width).enumerate() {
            Streams128::new("project", seed, |way| (group * WAYS + way, 0)).fill(rows);
        }
        Self { width, rows }
    }

    /// `R·w` for a binary `w`, in constant time.
    pub fn apply(&self, witness: &[Poly]) -> [Poly; 2] {
        let packed = Wiped::from_fn(self.width, |word| {
            let bits = &witness[word / 2].0[word % 2 * 64..][..64];
            (bits.iter().rev()).fold(0, |word, &bit| word << 1 | u64::from(bit & 1))
        });
        let mut product = [Poly::ZERO; 2];
        dispatch!(Backend::active(), |_| {
            for (k, row) in self.rows.chunks(2 * self.width).enumerate() {
                let (plus, minus) = row.split_at(self.width);
                let entry = shared_ones(plus, &packed) - shared_ones(minus, &packed);
                product[k / DEGREE].0[k % DEGREE] = field::from_signed(entry);
            }
        });
        product
    }

    /// `weights[t]·R` for each `t`. It indexes by `R`, so only an accepted `R` may come here.
    ///
    /// Eight rows are added at once: their bits in one column pick a subset sum of their weights.
    pub fn weigh_vartime(&self, weights: [&[u32]; CHECKS]) -> [Vec<Poly>; CHECKS] {
        let mut columns = vec![Sums::default(); 64 * self.width];
        for (group, rows) in self.rows.chunks(8 * 2 * self.width).enumerate() {
            let weights = weights.map(|all| &all[8 * group..][..8]);
            dispatch!(Backend::active(), |_| {
                add_eight_rows(rows, &subset_sums(weights), &mut columns);
            });
        }
        std::array::from_fn(|t| {
            let poly =
                |columns: &[Sums; DEGREE]| Poly::from_fn(|k| field::reduce_signed(columns[k].0[t]));
            columns.as_chunks().0.iter().map(poly).collect()
        })
    }

    pub fn bits_mut(&mut self) -> &mut [u64] {
        &mut self.rows
    }
}

#[inline(always)]
fn shared_ones(a: &[u64], b: &[u64]) -> i32 {
    let mut ones = 0;
    for (a, b) in a.iter().zip(b) {
        ones += (a & b).count_ones();
    }
    ones as i32
}

#[inline(always)]
fn subset_sums(weights: [&[u32]; CHECKS]) -> [Sums; 256] {
    let mut sums = [Sums::default(); 256];
    for row in 0..8 {
        let weight = weights.map(|weights| i64::from(weights[row]));
        for subset in 0..1 << row {
            for (t, weight) in weight.iter().enumerate() {
                sums[subset | 1 << row].0[t] = sums[subset].0[t] + weight;
            }
        }
    }
    sums
}

#[inline(always)]
fn add_eight_rows(rows: &[u64], sums: &[Sums; 256], columns: &mut [Sums]) {
    let width = rows.len() / 16;
    for (word, columns) in columns.as_chunks_mut::<64>().0.iter_mut().enumerate() {
        let plus = column_bytes(&rows[word..], 2 * width);
        let minus = column_bytes(&rows[width + word..], 2 * width);
        for (byte, columns) in columns.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            unrolled!(bit in [0, 1, 2, 3, 4, 5, 6, 7] {
                let plus = sums[usize::from(plus[bit][byte])].0;
                let minus = sums[usize::from(minus[bit][byte])].0;
                for t in 0..CHECKS {
                    columns[bit].0[t] += plus[t] - minus[t];
                }
            });
        }
    }
}

/// Gathers eight rows of 64 bits by column: entry `[k % 8][k / 8]` is column `k`.
#[inline(always)]
fn column_bytes(rows: &[u64], stride: usize) -> [[u8; 8]; 8] {
    let mut words = [0; 8];
    unrolled!(row in [0, 1, 2, 3, 4, 5, 6, 7] { words[row] = rows[row * stride] });
    unrolled!(step in [0, 1, 2] {
        let (distance, mask) = (4 >> step, u64::from_le_bytes([[0x0f, 0x33, 0x55][step]; 8]));
        unrolled!(pair in [0, 1, 2, 3] {
            let i = pair + pair / distance * distance;
            let swapped = (words[i] >> distance ^ words[i + distance]) & mask;
            words[i] ^= swapped << distance;
            words[i + distance] ^= swapped;
        });
    });
    words.map(u64::to_le_bytes)
}
