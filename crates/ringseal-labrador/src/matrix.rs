//! Public matrices, and long vectors of ring elements on all cores.

use rayon::prelude::*;

use crate::{
    coins::{Coins, Stream},
    field::read_all,
    limbs::{Multiplier, SPARSE_TERMS, Sparse, add_products, add_sparse_products},
    parallel,
    ring::{Element, Short},
    version::Version,
};

const STRIP_COLUMNS: usize = 256;

/// A uniform public matrix, which the verifier never stores. It is drawn in *strips* of columns.
#[derive(Clone, Copy)]
pub struct Matrix {
    pub version: Version,
    pub seed: [u8; 32],
    pub rows: usize,
    pub columns: usize,
}

impl Matrix {
    fn strip_columns(&self) -> usize {
        match self.version {
            Version::One => self.columns,
            Version::Two => STRIP_COLUMNS,
        }
    }

    /// Hands `each` every one of `items`, with the column of the same number.
    fn for_each_column<T: Send>(
        &self,
        items: &mut [T],
        each: &(dyn Fn(&mut T, &[Element]) + Sync),
    ) {
        assert_eq!(items.len(), self.columns);
        let strips = items.par_chunks_mut(self.strip_columns()).enumerate();
        strips.for_each(|(strip, items)| {
            let stream = |index| Stream::new(self.version, &self.seed, index);
            let mut column = vec![Element::ZERO; self.rows];
            match self.version {
                Version::One => {
                    let mut rows: Vec<Coins> = (0..self.rows).map(|i| stream(i).into()).collect();
                    for item in items {
                        (rows.iter_mut().zip(&mut column)).for_each(|(row, entry)| row.fill(entry));
                        each(item, &column);
                    }
                }
                Version::Two => {
                    let mut stream = stream(strip);
                    let mut bytes = vec![0; self.rows * Element::BYTES + 2];
                    for item in items {
                        draw_column(|bytes| stream.fill(bytes), &mut bytes, &mut column);
                        each(item, &column);
                    }
                }
            }
        });
    }

    /// The rows.
    pub fn expand(&self) -> Vec<Vec<Element>> {
        let mut rows = vec![vec![Element::ZERO; self.columns]; self.rows];
        let mut columns: Vec<Vec<_>> = (0..self.columns).map(|_| Vec::new()).collect();
        for row in &mut rows {
            (columns.iter_mut().zip(row)).for_each(|(column, entry)| column.push(entry));
        }
        self.for_each_column(&mut columns, &|entries, column| {
            (entries.iter_mut().zip(column)).for_each(|(entry, value)| **entry = *value);
        });
        rows
    }

    /// Draws a weight for each row, adds the weighted rows to `sums`, and returns the weights.
    pub fn add_random_combination(&self, sums: &mut [Element], coins: &mut Coins) -> Vec<Element> {
        match self.version {
            Version::One => {
                let weights = coins.elements(self.rows);
                let factors = Multiplier::all(&weights);
                self.for_each_column(sums, &|sum, column| {
                    add_products(sum, factors.iter().zip(column))
                });
                weights
            }
            // These are cheaper, and a false row survives them only once in q³.
            Version::Two => {
                let weights: Vec<[_; SPARSE_TERMS]> =
                    (0..self.rows).map(|_| coins.residues()).collect();
                let factors: Vec<_> = weights.iter().copied().map(Sparse::new).collect();
                self.for_each_column(sums, &|sum, column| {
                    add_sparse_products(sum, &factors, column)
                });
                weights
                    .iter()
                    .map(|terms| Element::of_low_degree(terms))
                    .collect()
            }
        }
    }
}

/// Draws again for as long as any residue is not below `q`. `bytes` has two to spare.
fn draw_column(mut fill: impl FnMut(&mut [u8]), bytes: &mut [u8], column: &mut [Element]) {
    loop {
        fill(&mut bytes[..column.len() * Element::BYTES]);
        let mut entries = column.iter_mut().enumerate();
        if entries.all(|(row, entry)| {
            read_all(&bytes[row * Element::BYTES..], entry.0.as_flattened_mut())
        }) {
            return;
        }
    }
}

pub fn to_elements(shorts: &[Short]) -> Vec<Element> {
    parallel::map(shorts.len(), &|k| Element::from_short(&shorts[k]))
}

/// `Σ weights[i]·vectors[i]`, for one or more vectors of one length.
pub fn combine(weights: &[Element], vectors: &[&[Element]]) -> Vec<Element> {
    let weights = Multiplier::all(weights);
    parallel::map(vectors[0].len(), &|k| {
        let (mut sum, entries) = (Element::ZERO, vectors.iter().map(|vector| &vector[k]));
        add_products(&mut sum, weights.iter().zip(entries));
        sum
    })
}

pub fn slices(vectors: &[Vec<Element>]) -> Vec<&[Element]> {
    vectors.iter().map(Vec::as_slice).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::field::{MODULUS, Zq};

    #[test]
    fn a_column_with_a_number_that_is_no_residue_is_drawn_again() {
        let mut lasts = [MODULUS, (1 << 48) - 1, MODULUS - 1].into_iter();
        let fill = |bytes: &mut [u8]| {
            let last = lasts.next().unwrap().to_le_bytes();
            bytes[2 * Element::BYTES - Zq::BYTES..].copy_from_slice(&last[..Zq::BYTES]);
        };
        let mut column = [Element::ZERO; 2];
        draw_column(fill, &mut [0; 2 * Element::BYTES + 2], &mut column);
        assert_eq!(column[1].0[7][7], -Zq::ONE);
    }

    #[test]
    fn no_entry_repeats_and_a_combination_takes_in_every_one() {
        for version in [Version::One, Version::Two] {
            let (rows, columns) = (3, 2 * STRIP_COLUMNS + 1);
            let matrix = Matrix {
                version,
                seed: [8; 32],
                rows,
                columns,
            };
            let expanded = matrix.expand();
            let entries = expanded.iter().flatten();
            let distinct: HashSet<_> = entries.map(|entry| entry.0[7][7].value()).collect();
            assert_eq!(distinct.len(), rows * columns);

            let mut sums = vec![Element::ZERO; columns];
            let weights = matrix.add_random_combination(&mut sums, &mut Coins::new([9; 32]));
            assert!(sums == combine(&weights, &slices(&expanded)));
            let mut slots = weights.iter().flat_map(|weight| weight.0);
            assert!(slots.all(|slot| !slot[..3].contains(&Zq::ZERO)));
        }
    }
}
