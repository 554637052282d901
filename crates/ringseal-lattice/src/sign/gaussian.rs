//! Discrete Gaussians, in integers and in time that does not depend on the values returned.
//!
//! A candidate's size is `k·x + u`: `x` is a narrow half-Gaussian of deviation `s/k`, read from a
//! table, and `u` is uniform below `k`. Keeping it with probability `exp(−u·(u + 2kx) / 2s²)` leaves
//! the weight `exp(−(kx + u)² / 2s²)`. About one candidate in ten is dropped.
//!
//! Each probability is within a relative 2^-52, except beyond 11 deviations, where under 2^-90 of
//! the mass lies. The table is compared as floating-point numbers packed into integers, which keeps
//! the tail that precise with one 64-bit comparison an entry.

use ringseal_scheme::internal::declassify;

use super::{
    coins::Stream,
    exp::{Weight, flip},
    tails,
};
use crate::{
    algebra::{Poly, field},
    params::{DEGREE, PROJECTION_DEVIATION, RESPONSE_DEVIATION},
    simd::{Backend, dispatch},
    wiped::Wiped,
};

/// A whole number of the generator's blocks.
pub const BATCH_WORDS: usize = 256;
/// Candidates made at once, from three words each and one that they share.
pub const BATCH: usize = (BATCH_WORDS - 1) / 3;
/// The low bits of a candidate's first word: `u`, and above it the sign.
const FINE_BITS: u32 = 13;
/// The rest of that word starts the candidate's uniform number.
pub const OWN_BITS: u32 = 64 - FINE_BITS;

pub struct Gaussian {
    /// `log2 k`, at most 12.
    pub step_bits: u32,
    pub tails: &'static [i64],
    pub weight: Weight,
}

pub const RESPONSE: Gaussian = Gaussian::new(RESPONSE_DEVIATION, 4, &tails::DEVIATION_4);
pub const PROJECTION: Gaussian = Gaussian::new(PROJECTION_DEVIATION, 5, &tails::DEVIATION_5);

pub struct Candidates {
    pub values: [i32; BATCH],
    pub kept: [u8; BATCH],
}

impl Gaussian {
    const fn new(deviation: u64, narrow_deviation: u64, tails: &'static [i64]) -> Self {
        let step_bits = (deviation / narrow_deviation).ilog2();
        assert!(narrow_deviation << step_bits == deviation);
        assert!(tails.len().is_multiple_of(8) && step_bits < FINE_BITS);
        Self {
            step_bits,
            tails,
            weight: Weight::new(deviation),
        }
    }

    pub fn sample(&self, coins: &mut Stream, polys: usize) -> Wiped<Poly> {
        let mut values = Wiped::zeroed(polys * DEGREE + BATCH);
        let (mut words, mut filled) = ([0; BATCH_WORDS], 0);
        while filled < polys * DEGREE {
            coins.fill(&mut words);
            let mut batch = self.candidates(Backend::active(), &words);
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

    /// A candidate's first two words pick `x`, `u` and the sign, and its third decides whether to
    /// keep it.
    pub fn candidates(&self, backend: Backend, words: &[u64; BATCH_WORDS]) -> Candidates {
        let rows = words.as_chunks::<BATCH>().0;
        let (first, second, third, shared) = (&rows[0], &rows[1], &rows[2], words[3 * BATCH]);
        dispatch!(backend, |_| {
            let mut uniform = [0; BATCH];
            for i in 0..BATCH {
                uniform[i] = packed_uniform(first[i], shared, second[i]);
            }
            let narrow = self.look_up(&uniform);
            let (mut sizes, mut chances) = ([0; BATCH], [0; BATCH]);
            for i in 0..BATCH {
                let coarse = (narrow[i] as u32) << self.step_bits;
                let fine = first[i] as u32 & ((1 << self.step_bits) - 1);
                sizes[i] = (coarse + fine) as i32;
                chances[i] = u64::from(fine * (fine + 2 * coarse));
            }
            for exponents in chances.as_chunks_mut::<5>().0 {
                *exponents = self.weight.of(*exponents);
            }
            let (mut values, mut kept) = ([0; BATCH], [0; BATCH]);
            for i in 0..BATCH {
                let negative = (first[i] >> (FINE_BITS - 1) & 1) as i32;
                // Zero would otherwise come up twice as often as it should.
                let minus_zero = (sizes[i] - 1) >> 31 & negative;
                kept[i] = flip(third[i], chances[i]) as u8 & !minus_zero as u8;
                values[i] = (sizes[i] ^ -negative) + negative;
            }
            Candidates { values, kept }
        })
    }

    /// Counts the tail probabilities that exceed each uniform number.
    #[inline(always)]
    fn look_up(&self, uniform: &[i64; BATCH]) -> [u64; BATCH] {
        let mut counts = [0; BATCH];
        for tails in self.tails.as_chunks::<8>().0 {
            for i in 0..BATCH {
                for tail in tails {
                    counts[i] += (uniform[i] - tail) as u64 >> 63;
                }
            }
        }
        counts
    }
}

/// A uniform number in `(0, 1)`, packed like the entries of [`tails`]. Its exponent counts the
/// leading zeros of 96 bits: 51 of its own, then 45 that a batch shares. Two candidates of a batch
/// both get that far with probability 2^-96 each.
#[inline(always)]
fn packed_uniform(own: u64, shared: u64, mantissa: u64) -> i64 {
    let zeros_among = |word: u64, bits: u32| (word | u64::MAX >> bits).leading_zeros();
    let (own, shared) = (
        zeros_among(own, OWN_BITS),
        zeros_among(shared, 96 - OWN_BITS),
    );
    let own_is_all_zero = (OWN_BITS - 1).wrapping_sub(own) as i32 >> 31;
    let zeros = own + (shared & own_is_all_zero as u32);
    i64::from(96 - zeros) << 56 | (mantissa >> 8) as i64
}
