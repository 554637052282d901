//! Filling seats from the top of an order that may leave options unranked against each other.

use std::cmp::Reverse;

use super::{Decided, Working};

/// Whether the row's option is above the column's. It is transitive, and has no cycle.
pub struct Order(Vec<Vec<bool>>);

impl Order {
    pub fn new(options: usize, is_above: impl Fn(usize, usize) -> bool) -> Self {
        let row = |a| (0..options).map(|b| is_above(a, b)).collect();
        Self((0..options).map(row).collect())
    }

    /// An option wins if it has a seat however the order is completed, and is tied if it has one in
    /// only some completions. Each lot gives a seat to a tied option, and the rest is decided anew.
    pub fn top(&self, seats: usize, lots: &[usize], working: Working) -> Decided {
        let (mut winners, mut tied) = (Vec::new(), (0..self.0.len()).collect::<Vec<_>>());
        let mut lots = lots.iter();
        loop {
            let (pool, left) = (tied.clone(), seats - winners.len());
            let below = |a: usize| pool.iter().filter(|b| self.0[a][**b]).count();
            let above = |b: usize| pool.iter().filter(|a| self.0[**a][b]).count();
            let mut certain: Vec<_> = tied
                .extract_if(.., |a| below(*a) + left >= pool.len())
                .collect();
            certain.sort_by_key(|option| Reverse(below(*option)));
            winners.extend(certain);
            tied.retain(|option| above(*option) < left);
            let Some(drawn) = lots.next() else { break };
            tied.retain(|option| option != drawn);
            winners.push(*drawn);
        }
        let is_unbeaten = |b: &usize| !tied.iter().any(|a| self.0[*a][*b]);
        Decided {
            drawable: tied.iter().copied().filter(is_unbeaten).collect(),
            winners,
            tied,
            working,
        }
    }
}
