//! Spreads public work over threads, and counts it for a progress bar.

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

use ringseal_scheme::internal::{NO_PROGRESS, Progress};

/// A few milliseconds of curve arithmetic. Less is not worth another thread.
pub const PIECE: usize = 32;

/// One job. A step is one operation on one slot: a hash, a pairing or a multiplication.
pub struct Work<'p> {
    #[cfg_attr(not(feature = "parallel"), expect(dead_code))]
    in_pool: bool,
    progress: Progress<'p>,
    done: Mutex<u64>,
    steps: u64,
}

impl<'p> Work<'p> {
    /// On the calling thread alone, and silent.
    pub fn serial() -> Self {
        Self {
            in_pool: false,
            ..Self::in_pool(NO_PROGRESS, 0)
        }
    }

    /// In the caller's rayon pool, if the feature `parallel` is on.
    pub fn in_pool(progress: Progress<'p>, steps: usize) -> Self {
        Self {
            in_pool: true,
            progress,
            done: Mutex::new(0),
            steps: steps as u64,
        }
    }

    pub fn advance(&self, steps: usize) {
        // The lock is held through the report, so that reports arrive in order.
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += steps as u64;
        (self.progress)(*done, self.steps);
    }

    /// `each` of every range of `size` indices below `len`, in order. It counts no steps.
    pub fn pieces<T: Send>(
        &self,
        len: usize,
        size: usize,
        each: impl Fn(Range<usize>) -> T + Sync,
    ) -> Vec<T> {
        let starts = std::iter::successors(Some(0), |start| Some(start + size));
        let starts = Vec::from_iter(starts.take_while(|&start| start < len));
        let piece: &(dyn Fn(&usize) -> T + Sync) = &|&start| each(start..len.min(start + size));
        #[cfg(feature = "parallel")]
        if self.in_pool && starts.len() > 1 {
            use rayon::prelude::*;
            let mut pieces = Vec::new();
            starts.par_iter().map(piece).collect_into_vec(&mut pieces);
            return pieces;
        }
        starts.iter().map(piece).collect()
    }

    /// `each` of every index below `len`, in order, at one step each.
    pub fn map<T: Send>(&self, len: usize, each: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let pieces = self.pieces(len, PIECE, |range| {
            let piece = Vec::from_iter(range.map(&each));
            self.advance(piece.len());
            piece
        });
        pieces.into_iter().flatten().collect()
    }
}
