//! Discrete Gaussians, in integers and in time that does not depend on the values returned.
//!
//! A candidate's size is `k·x + u`: `x` is a narrow half-Gaussian of deviation `s/k`, read from a
//! table, and `u` is uniform below `k`. Keeping it with probability `exp(−u·(u + 2kx) / 2s²)` leaves
//! the weight `exp(−(kx + u)² / 2s²)`. About one candidate in ten is dropped.
//!
//! Each probability is within a relative 2^-52, apart from a total mass of 2^-90 a sample.
//!
//! The two comparisons need more random bits than a candidate has of its own. The further ones
//! matter with probability 2^-51, so the candidates of a batch share them.

use std::hint::black_box;

use ringseal_scheme::internal::declassify;

use super::{
    exp::{PROBABILITY_BITS, Weight, is_below},
    stream::Stream,
    tails,
};
use crate::{
    algebra::{Poly, field},
    params::{DEGREE, PROJECTION_DEVIATION, RESPONSE_DEVIATION},
    simd::{Backend, dispatch},
    wiped::Wiped,
};

/// Candidates made at once.
pub const BATCH: usize = 208;
/// Two words for each candidate, two that they share, and two that fill the cipher's last group of blocks.
pub const BATCH_WORDS: usize = 2 * BATCH + 4;
/// The low bits of a candidate's second word: `u`, and above it the sign.
pub const FINE_BITS: u32 = 13;
/// The rest of that word starts the uniform number that decides whether to keep the candidate.
pub const OWN_BITS: u32 = 64 - FINE_BITS;
/// Candidates whose arithmetic stays in registers together.
const GROUP: usize = 16;
pub const MAX_TAILS: usize = 56;

pub struct Gaussian {
    /// `log2 k`, at most 12.
    pub step_bits: u32,
    pub tails: &'static [u128],
    pub weight: Weight,
}

// Statics, and read through `black_box`, so that the copy in use is the one that `tables.rs` checks.
pub static RESPONSE: Gaussian = Gaussian::new(RESPONSE_DEVIATION, 4, &tails::DEVIATION_4);
pub static PROJECTION: Gaussian = Gaussian::new(PROJECTION_DEVIATION, 5, &tails::DEVIATION_5);

pub struct Candidates {
    pub values: [i32; BATCH],
    pub kept: [u8; BATCH],
}

impl Gaussian {
    const fn new(deviation: u64, narrow_deviation: u64, tails: &'static [u128]) -> Self {
        let step_bits = (deviation / narrow_deviation).ilog2();
        assert!(narrow_deviation << step_bits == deviation);
        assert!(tails.len() <= MAX_TAILS && step_bits < FINE_BITS);
        Self {
            step_bits,
            tails,
            weight: Weight::new(deviation),
        }
    }

    /// Steps 2 and 5: masks.
    pub fn sample(&self, coins: &mut Stream, polys: usize) -> Wiped<Poly> {
        let mut values = Wiped::zeroed(polys * DEGREE + BATCH);
        let (mut words, mut filled) = ([0; BATCH_WORDS], 0);
        while filled < polys * DEGREE {
            coins.fill(&mut words);
            let mut batch = black_box(self).candidates(Backend::active(), &words);
            // Public: candidates are independent, so the pattern of drops says nothing of the
            // values that are kept.
            declassify(&mut batch.kept);
            for (&value, &kept) in batch.values.iter().zip(&batch.kept) {
                values[filled] = value;
                filled += usize::from(kept);
            }
        }
        #[cfg(test)]
        crate::testing::strike("masks", &mut values);
        let values = values.as_chunks().0;
        Wiped::from_fn(polys, |i| Poly(values[i].map(field::from_signed)))
    }

    /// A candidate's first word picks `x`. Its second gives `u` and the sign, and decides whether
    /// to keep it.
    pub fn candidates(&self, backend: Backend, words: &[u64; BATCH_WORDS]) -> Candidates {
        let (rows, shared) = words.as_chunks::<BATCH>();
        dispatch!(backend, |_| {
            let limits = self.limits(shared[0]);
            let narrow = look_up(&limits[..self.tails.len().next_multiple_of(8)], &rows[0]);
            let mut batch = Candidates {
                values: [0; BATCH],
                kept: [0; BATCH],
            };
            for group in 0..BATCH / GROUP {
                let narrow = &narrow.as_chunks().0[group];
                let (values, kept) = self.widen(narrow, &rows[1].as_chunks().0[group], shared[1]);
                batch.values.as_chunks_mut().0[group] = values;
                batch.kept.as_chunks_mut().0[group] = kept;
            }
            batch
        })
    }

    /// For each tail, the least 63 own bits that, followed by `shared`, are not below it.
    #[inline(always)]
    fn limits(&self, shared: u64) -> [u64; MAX_TAILS] {
        let mut limits = [0; MAX_TAILS];
        for (limit, tail) in limits.iter_mut().zip(self.tails) {
            *limit = ((tail + u128::from(!shared)) >> 64) as u64;
        }
        limits
    }

    /// From `x` to `±(k·x + u)`, and whether it is kept.
    #[inline(always)]
    fn widen(
        &self,
        narrow: &[u64; GROUP],
        words: &[u64; GROUP],
        shared: u64,
    ) -> ([i32; GROUP], [u8; GROUP]) {
        let (mut sizes, mut exponents) = ([0; GROUP], [0; GROUP]);
        for i in 0..GROUP {
            let coarse = (narrow[i] as u32) << self.step_bits;
            let fine = words[i] as u32 & ((1 << self.step_bits) - 1);
            sizes[i] = (coarse + fine) as i32;
            exponents[i] = fine * (fine + 2 * coarse);
        }
        let chances = self.weight.of(exponents);
        let (mut values, mut kept) = ([0; GROUP], [0; GROUP]);
        for i in 0..GROUP {
            let uniform =
                (words[i] & u64::MAX << FINE_BITS | shared >> OWN_BITS) >> (64 - PROBABILITY_BITS);
            let negative = (words[i] >> (FINE_BITS - 1) & 1) as i32;
            // Zero would otherwise come up twice as often as it should.
            let minus_zero = (sizes[i] - 1) >> 31 & negative;
            kept[i] = is_below(uniform, chances[i]) as u8 & !minus_zero as u8;
            values[i] = (sizes[i] ^ -negative) + negative;
        }
        (values, kept)
    }
}

/// `x`: counts the tails that exceed each uniform number.
#[inline(always)]
fn look_up(limits: &[u64], words: &[u64; BATCH]) -> [u64; BATCH] {
    let mut counts = [0; BATCH];
    for limits in limits.as_chunks::<8>().0 {
        for i in 0..BATCH {
            for &limit in limits {
                counts[i] += is_below(words[i] >> 1, limit);
            }
        }
    }
    counts
}
