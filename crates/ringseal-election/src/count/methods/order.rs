//! Filling seats from the top of an order that may leave options unranked against each other.

use std::cmp::Reverse;

use super::papers::Seats;

/// Adds to `winners` from `pool`. `is_above` is transitive, and has no cycle.
///
/// An option wins if it has a seat however the order is completed, and is tied if it has one in
/// only some completions.
pub fn fill(
    seats: usize,
    mut winners: Vec<usize>,
    pool: &[usize],
    is_above: impl Fn(usize, usize) -> bool,
) -> Seats {
    let left = seats - winners.len();
    let below = |a: usize| pool.iter().filter(|b| is_above(a, **b)).count();
    let above = |b: usize| pool.iter().filter(|a| is_above(**a, b)).count();
    let (mut certain, mut tied): (Vec<_>, Vec<_>) =
        pool.iter().partition(|a| below(**a) + left >= pool.len());
    certain.sort_by_cached_key(|option| Reverse(below(*option)));
    winners.extend(certain);
    tied.retain(|option| above(*option) < left);
    let is_unbeaten = |b: &usize| !tied.iter().any(|a| is_above(*a, *b));
    Seats {
        drawable: tied.iter().copied().filter(is_unbeaten).collect(),
        winners,
        tied,
    }
}
