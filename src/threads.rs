//! Worker threads, started only by work that is worth sharing.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use crate::process::{Uninterrupted, seed_hash_maps};

/// Rayon's global pool would panic where the system refuses threads. This one does without them.
static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
    let _workers_take_no_signal = Uninterrupted::new();
    match ThreadPoolBuilder::new().build() {
        Ok(pool)
            if !pool
                .broadcast(|_| seed_hash_maps().is_ok())
                .contains(&false) =>
        {
            pool
        }
        _ => (ThreadPoolBuilder::new()
            .num_threads(1)
            .use_current_thread()
            .build())
        .expect("a pool of the current thread starts no other"),
    }
});

pub fn pool() -> &'static ThreadPool {
    &POOL
}

/// Runs `work` where it can use all threads if it `is_large`, and else starts none.
pub fn install_if<T: Send>(is_large: bool, work: impl FnOnce() -> T + Send) -> T {
    if is_large {
        pool().install(work)
    } else {
        work()
    }
}

/// Maps `items` in order: on all threads if there are at least `worthwhile`, else on this one.
pub fn map<T: Sync, U: Send, C: FromIterator<U> + FromParallelIterator<U> + Send>(
    items: &[T],
    worthwhile: usize,
    each: impl Fn(&T) -> U + Send + Sync,
) -> C {
    if items.len() < worthwhile {
        return items.iter().map(each).collect();
    }
    pool().install(|| {
        items
            .par_iter()
            .with_max_len(worthwhile / 2)
            .map(each)
            .collect()
    })
}
