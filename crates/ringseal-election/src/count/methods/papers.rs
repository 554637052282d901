//! What every method takes, and what it gives. Options are numbered from 0.

use std::collections::BTreeMap;

/// Each different answer to one question, as its marks, with the weight of all who gave it.
pub type Papers = BTreeMap<Box<[u8]>, u64>;

/// How many papers have each answer to one question, by their marks and then their weight.
pub type Cast = BTreeMap<(Box<[u8]>, u64), u64>;

#[derive(Debug, Clone, Default)]
pub struct Seats {
    pub winners: Vec<usize>,
    pub tied: Vec<usize>,
    /// Those of the tied that the next lot may name.
    pub drawable: Vec<usize>,
}
