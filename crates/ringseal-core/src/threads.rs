//! Sharing a stream of work among threads, where the `parallel` feature gives any.

use crate::{error::Result, memory::push};

/// How many shares each thread gets before all wait for the slowest.
const SHARES_AT_ONCE: usize = 16;

/// Gives `work` the items in shares of at most `share_len`, and `collect` each result, in order.
/// Only a bounded number of items is held at once.
pub fn map_in_shares<T: Sync, U: Send>(
    items: impl IntoIterator<Item = T>,
    share_len: usize,
    work: impl Fn(&[T]) -> Result<U> + Sync + Send,
    mut collect: impl FnMut(U) -> Result<()>,
) -> Result<()> {
    let (mut items, threads) = (items.into_iter().fuse(), count());
    loop {
        let mut window = Vec::new();
        for item in items.by_ref().take(threads * SHARES_AT_ONCE * share_len) {
            push(&mut window, item)?;
        }
        if window.is_empty() {
            return Ok(());
        }
        // The same number of equal shares for each thread, so that none is left working alone.
        let shares = window.len().div_ceil(share_len).next_multiple_of(threads);
        let len = window.len().div_ceil(shares);
        let shares: Vec<_> = window.chunks(len).collect();
        let results = map(shares.len(), &|index| work(shares[index]));
        let results: Vec<U> = results.into_iter().collect::<Result<_>>()?;
        results.into_iter().try_for_each(&mut collect)?;
    }
}

#[cfg(feature = "parallel")]
use rayon::current_num_threads as count;

#[cfg(not(feature = "parallel"))]
fn count() -> usize {
    1
}

fn map<U: Send>(len: usize, work: &(dyn Fn(usize) -> U + Sync)) -> Vec<U> {
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        let (indices, mut results) = ((0..len).into_par_iter().with_max_len(1), Vec::new());
        indices.map(work).collect_into_vec(&mut results);
        results
    }
    #[cfg(not(feature = "parallel"))]
    (0..len).map(work).collect()
}
