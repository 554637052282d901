//! The witness: for each signature a row of `s1`, `s2` and four integers that fill its norm to `β²`.

use rayon::prelude::*;
use ringseal_labrador::internal::Short;

use crate::{DEGREE, NORM_BOUND};

pub const ROW_LEN: usize = 2 * DEGREE + 4;

pub type Row = [i32; ROW_LEN];

/// Signatures fill the rows of one block after another. All else is zero.
#[derive(Debug, Clone, Copy)]
pub struct Layout {
    pub count: usize,
    pub blocks: usize,
    pub block_rows: usize,
    /// The ring elements of a block: enough for its rows, and maybe more.
    pub block_len: usize,
}

pub struct Witness {
    pub layout: Layout,
    pub elements: Vec<Short>,
}

impl Witness {
    /// `signatures` are `[s1, s2]`.
    pub fn new(signatures: &[[&[i16; DEGREE]; 2]], layout: Layout) -> Self {
        let mut witness = Self {
            layout,
            elements: vec![[0; _]; layout.blocks * layout.block_len],
        };
        let rows = witness.rows_mut().into_par_iter().zip(signatures);
        rows.for_each(|(row, &[s1, s2])| {
            let (halves, filling) = row.split_at_mut(2 * DEGREE);
            halves
                .iter_mut()
                .zip(s1.iter().chain(s2))
                .for_each(|(entry, &x)| *entry = x.into());
            let norm = halves
                .iter()
                .map(|x| u64::from(x.unsigned_abs().pow(2)))
                .sum();
            filling.copy_from_slice(&four_squares(u64::from(NORM_BOUND).saturating_sub(norm)));
        });
        witness
    }

    pub fn blocks(&self) -> impl Iterator<Item = &[Row]> {
        let blocks = self.elements.chunks(self.layout.block_len);
        blocks.map(|block| &block.as_flattened().as_chunks().0[..self.layout.block_rows])
    }

    pub fn rows_mut(&mut self) -> Vec<&mut Row> {
        let blocks = self.elements.chunks_mut(self.layout.block_len);
        let rows = blocks.map(|block| block.as_flattened_mut().as_chunks_mut().0);
        rows.flat_map(|rows| &mut rows[..self.layout.block_rows])
            .collect()
    }
}

/// Four integers whose squares add up to `sum`, which is below `2^62`.
pub fn four_squares(sum: u64) -> [i32; 4] {
    let mut roots = [0; 4];
    let found = fill_with_roots(sum, &mut roots);
    assert!(found, "Lagrange's theorem");
    roots
}

/// Tries the largest roots first, which leaves so little that the search is short.
fn fill_with_roots(sum: u64, roots: &mut [i32]) -> bool {
    if sum == 0 {
        roots.fill(0);
        return true;
    }
    // Halving every root keeps the search short when the sum is a high power of two.
    if sum.is_multiple_of(8) || (sum.is_multiple_of(4) && roots.len() < 4) {
        let found = fill_with_roots(sum / 4, roots);
        roots
            .iter_mut()
            .for_each(|root| *root = if found { 2 * *root } else { 0 });
        return found;
    }
    let count = roots.len() as u64;
    let Some((first, others)) = roots.split_first_mut() else {
        return false;
    };
    ((sum / count).isqrt()..=sum.isqrt()).rev().any(|root| {
        *first = root as i32;
        fill_with_roots(sum - root * root, others)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_remainder_is_four_squares() {
        let bound = u64::from(NORM_BOUND);
        let awkward = (0..12).flat_map(|power| [1, 2, 3, 7].map(|odd| odd << (2 * power)));
        for sum in (0..2000).chain(bound - 2000..=bound).chain(awkward) {
            let squares = four_squares(sum).map(|root| (root as u64).pow(2));
            assert_eq!(squares.iter().sum::<u64>(), sum);
        }
    }
}
