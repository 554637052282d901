//! Public matrices, and long vectors of ring elements on all cores.

use rayon::prelude::*;

use crate::{
    coins::Coins,
    ring::{Element, Short, sum_of_products},
};

/// A uniform public matrix.
pub struct Matrix {
    rows: Vec<Vec<Element>>,
}

impl Matrix {
    pub fn expand(seed: &[u8; 32], rows: usize, columns: usize) -> Self {
        let row = |index| Coins::numbered(seed, index).elements(columns);
        Self {
            rows: (0..rows).into_par_iter().map(row).collect(),
        }
    }

    pub fn rows(&self) -> Vec<&[Element]> {
        self.rows.iter().map(Vec::as_slice).collect()
    }
}

pub fn to_elements(shorts: &[Short]) -> Vec<Element> {
    shorts.par_iter().map(Element::from_short).collect()
}

/// `Σ weights[i]·vectors[i]`, for one or more vectors of one length.
pub fn combine(weights: &[Element], vectors: &[&[Element]]) -> Vec<Element> {
    let entry = |k| sum_of_products(weights.iter().zip(vectors.iter().map(|vector| &vector[k])));
    (0..vectors[0].len()).into_par_iter().map(entry).collect()
}
