//! The number-theoretic transform modulo Falcon's `p`, on several polynomials side by side.
//!
//! Residues are in `[0, p)`. Each lane is a polynomial of its own, so every loop over lanes is one
//! vector instruction. `fn-dsa` transforms only one polynomial at a time.

use std::{array, sync::LazyLock};

use crate::{DEGREE, LOG_DEGREE, MODULUS};

/// Has order 1,024.
const ROOT: u16 = 49;
/// What [`inverse`] leaves for its caller to multiply by.
pub const INVERSE_DEGREE: u16 = MODULUS - (MODULUS - 1) / DEGREE as u16;

pub type Batch<const LANES: usize> = [[u16; LANES]; DEGREE];

/// A residue with its quotient `⌊value·2^16/p⌋`, after Shoup.
#[derive(Clone, Copy)]
pub struct Factor {
    pub value: u16,
    pub quotient: u16,
}

impl Factor {
    #[inline(always)]
    pub fn new(value: u16) -> Self {
        Self {
            value,
            quotient: ((u32::from(value) << 16) / u32::from(MODULUS)) as u16,
        }
    }

    /// The product with any `x`, reduced.
    #[inline(always)]
    pub fn times(self, x: u16) -> u16 {
        let estimate = ((u32::from(x) * u32::from(self.quotient)) >> 16) as u16;
        reduce_once(
            x.wrapping_mul(self.value)
                .wrapping_sub(estimate.wrapping_mul(MODULUS)),
        )
    }
}

#[inline(always)]
fn reduce_once(below_twice: u16) -> u16 {
    below_twice.min(below_twice.wrapping_sub(MODULUS))
}

/// Node `k` of the transform's tree splits by `TWIDDLES[k]`, and node 1 is the root.
static TWIDDLES: LazyLock<[Factor; DEGREE]> = LazyLock::new(|| {
    let powers = std::iter::successors(Some(1), |&power| Some(Factor::new(ROOT).times(power)));
    let powers: Vec<_> = powers.take(DEGREE).map(Factor::new).collect();
    array::from_fn(|node| powers[node.reverse_bits() >> (usize::BITS - LOG_DEGREE)])
});

#[inline(always)]
pub fn forward<const LANES: usize>(batch: &mut Batch<LANES>) {
    for level in 0..LOG_DEGREE {
        for (node, &twiddle) in batch
            .chunks_exact_mut(DEGREE >> level)
            .zip(&TWIDDLES[1 << level..])
        {
            butterflies(node, |low, high| {
                let twisted = twiddle.times(high);
                (
                    reduce_once(low + twisted),
                    reduce_once(low + MODULUS - twisted),
                )
            });
        }
    }
}

/// Undoes [`forward`], but for a factor of 512.
#[inline(always)]
pub fn inverse<const LANES: usize>(batch: &mut Batch<LANES>) {
    for level in (0..LOG_DEGREE).rev() {
        // A level's twiddles, read backwards, are their own inverses negated.
        let twiddles = TWIDDLES[1 << level..2 << level].iter().rev();
        for (node, &twiddle) in batch.chunks_exact_mut(DEGREE >> level).zip(twiddles) {
            butterflies(node, |low, high| {
                (reduce_once(low + high), twiddle.times(high + MODULUS - low))
            });
        }
    }
}

#[inline(always)]
fn butterflies<const LANES: usize>(
    node: &mut [[u16; LANES]],
    butterfly: impl Fn(u16, u16) -> (u16, u16),
) {
    let (low, high) = node.split_at_mut(node.len() / 2);
    for (low, high) in low.iter_mut().zip(high) {
        let (mut new_low, mut new_high) = (*low, *high);
        for lane in 0..LANES {
            (new_low[lane], new_high[lane]) = butterfly(new_low[lane], new_high[lane]);
        }
        (*low, *high) = (new_low, new_high);
    }
}
