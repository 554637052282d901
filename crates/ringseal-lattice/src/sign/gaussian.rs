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
    exp::{Weight, flip},
    tails,
};
use crate::{
    algebra::{Poly, field},
    hash::{Streams256, WAYS},
    params::DEGREE,
    simd::{Backend, dispatch},
    wiped::Wiped,
};

/// Candidates made at once. Each takes one word from each of the four streams.
const BATCH: usize = 4 * Streams256::BLOCK_WORDS;

pub struct Gaussian {
    /// `log2 k`, at most 15.
    pub step_bits: u32,
    pub tails: &'static [i64],
    pub weight: Weight,
}

pub const RESPONSE: Gaussian = Gaussian::new(4, &tails::DEVIATION_4, 12);
pub const PROJECTION: Gaussian = Gaussian::new(5, &tails::DEVIATION_5, 10);

pub struct Candidates {
    pub values: [i32; BATCH],
    pub kept: [u8; BATCH],
}

impl Gaussian {
    const fn new(narrow_deviation: u64, tails: &'static [i64], step_bits: u32) -> Self {
        Self {
            step_bits,
            tails,
            weight: Weight::new(narrow_deviation << step_bits),
        }
    }

    pub fn sample(&self, mut streams: Streams256, polys: usize) -> Wiped<Poly> {
        let mut values = Wiped::zeroed(polys * DEGREE + BATCH);
        let (mut words, mut filled) = ([[0; BATCH]; WAYS], 0);
        while filled < polys * DEGREE {
            streams.fill(words.as_flattened_mut());
            let mut batch = self.candidates(Backend::active(), &words);
            // Public: candidates are independent, so the pattern of drops says nothing of the
            // values that are kept.
            declassify(&mut batch.kept);
            for (&value, &kept) in batch.values.iter().zip(&batch.kept) {
                values[filled] = value;
                filled += usize::from(kept);
            }
        }
        let values = values.as_chunks().0;
        Wiped::from_fn(polys, |i| Poly(values[i].map(field::from_signed)))
    }

    /// The first three words pick `x`, except that the first's low 16 bits are the sign and `u`.
    /// The fourth decides whether to keep the candidate.
    pub fn candidates(&self, backend: Backend, words: &[[u64; BATCH]; WAYS]) -> Candidates {
        let [first, second, third, fourth] = words;
        dispatch!(backend, |_| {
            let mut uniform = [0; BATCH];
            for i in 0..BATCH {
                uniform[i] = packed_uniform(first[i], second[i], third[i]);
            }
            let narrow = self.look_up(&uniform);
            let (mut sizes, mut chances) = ([0; BATCH], [0; BATCH]);
            for i in 0..BATCH {
                let coarse = (narrow[i] as u32) << self.step_bits;
                let fine = first[i] as u32 & ((1 << self.step_bits) - 1);
                sizes[i] = (coarse + fine) as i32;
                chances[i] = u64::from(fine * (fine + 2 * coarse));
            }
            for exponents in chances.as_chunks_mut::<4>().0 {
                *exponents = self.weight.of(*exponents);
            }
            let (mut values, mut kept) = ([0; BATCH], [0; BATCH]);
            for i in 0..BATCH {
                let negative = (first[i] >> 15 & 1) as i32;
                // Zero would otherwise come up twice as often as it should.
                let minus_zero = (sizes[i] - 1) >> 31 & negative;
                kept[i] = flip(fourth[i], chances[i]) as u8 & !minus_zero as u8;
                values[i] = (sizes[i] ^ -negative) + negative;
            }
            Candidates { values, kept }
        })
    }

    /// Counts the tail probabilities that exceed each uniform number.
    #[inline(always)]
    fn look_up(&self, uniform: &[i64; BATCH]) -> [u64; BATCH] {
        let mut counts = [0; BATCH];
        for tail in self.tails {
            for i in 0..BATCH {
                counts[i] += (uniform[i] - tail) as u64 >> 63;
            }
        }
        counts
    }
}

/// A uniform number in `(0, 1)`, packed like the entries of [`tails`]: its exponent counts the
/// leading zeros of 96 bits, 48 from each of two words.
#[inline(always)]
fn packed_uniform(first: u64, second: u64, mantissa: u64) -> i64 {
    let (first, second) = (
        (first | 0xffff).leading_zeros(),
        (second | 0xffff).leading_zeros(),
    );
    let first_is_all_zero = (47 - first as i32) >> 31;
    let zeros = first + (second & first_is_all_zero as u32);
    i64::from(96 - zeros) << 56 | (mantissa >> 8) as i64
}
