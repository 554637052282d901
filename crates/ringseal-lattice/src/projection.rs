//! The matrix `R`, whose product with the witness shows that the witness is short.

use crate::{
    algebra::{Poly, field},
    hash::{Streams128, WAYS},
    params::{CHECKS, DEGREE, PROJECTION_ROWS, Shape},
    simd::{Backend, dispatch},
    wiped::Wiped,
};

/// Each row is a string of bits to add, then one to subtract.
pub struct Projection {
    /// Words in one string.
    width: usize,
    rows: Wiped<u64>,
}

/// One value for each of the four claim sums.
type Sums = [i64; CHECKS];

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
        let mut columns: Vec<Sums> = vec![[0; CHECKS]; 64 * self.width];
        for (group, rows) in self.rows.chunks(8 * 2 * self.width).enumerate() {
            let weights = weights.map(|all| &all[8 * group..][..8]);
            dispatch!(Backend::active(), |_| {
                add_eight_rows(rows, &subset_sums(weights), &mut columns);
            });
        }
        std::array::from_fn(|t| {
            let poly = |columns: &[Sums]| Poly::from_fn(|k| field::reduce_signed(columns[k][t]));
            columns.chunks(DEGREE).map(poly).collect()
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
    let mut sums = [[0; CHECKS]; 256];
    for row in 0..8 {
        let weight = weights.map(|weights| i64::from(weights[row]));
        for subset in 0..1 << row {
            for t in 0..CHECKS {
                sums[subset | 1 << row][t] = sums[subset][t] + weight[t];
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
        for (k, column) in columns.iter_mut().enumerate() {
            let plus = sums[usize::from(plus[k % 8][k / 8])];
            let minus = sums[usize::from(minus[k % 8][k / 8])];
            for t in 0..CHECKS {
                column[t] += plus[t] - minus[t];
            }
        }
    }
}

/// Gathers eight rows of 64 bits by column: entry `[k % 8][k / 8]` is column `k`.
#[inline(always)]
fn column_bytes(rows: &[u64], stride: usize) -> [[u8; 8]; 8] {
    let mut words: [u64; 8] = std::array::from_fn(|row| rows[row * stride]);
    for (distance, low_bits) in [(4, 0x0f), (2, 0x33), (1, 0x55)] {
        let mask = u64::from_le_bytes([low_bits; 8]);
        for i in 0..8 {
            if i & distance == 0 {
                let swapped = (words[i] >> distance ^ words[i + distance]) & mask;
                words[i] ^= swapped << distance;
                words[i + distance] ^= swapped;
            }
        }
    }
    words.map(u64::to_le_bytes)
}
