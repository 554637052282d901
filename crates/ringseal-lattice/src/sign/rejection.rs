//! The rejection test, after which `z = y + v` says nothing about the secret shift `v`.

use std::hint::black_box;

use subtle::{Choice, ConditionallySelectable, ConstantTimeGreater};

use super::{
    exp::{PROBABILITY_BITS, is_below},
    gaussian::Gaussian,
};
use crate::{
    algebra::{Poly, short_inner_product},
    params::LN_M_SIXTEENTHS,
};

impl Gaussian {
    /// Steps 2 and 5: keeps `z` with probability `exp((‖v‖² − 2⟨z, v⟩) / 2s²) / M`, for a uniform `word`.
    pub fn keeps(&self, z: &[Poly], shift: &[Poly], word: u64) -> Choice {
        let excess = 2 * short_inner_product(z, shift) - short_inner_product(shift, shift);
        let uniform = word >> (64 - PROBABILITY_BITS);
        Choice::from(is_below(uniform, black_box(self).probability(excess)) as u8)
    }

    /// It is held between `1/M²` and 1, a range that it all but never leaves.
    pub fn probability(&self, excess: i64) -> u64 {
        let weight = &self.weight;
        let ln_m = (weight.twice_variance * LN_M_SIXTEENTHS) >> 4;
        let mut exponent = (excess + ln_m as i64) as u64;
        exponent.conditional_assign(&0, Choice::from((exponent >> 63) as u8));
        exponent.conditional_assign(&(2 * ln_m), exponent.ct_gt(&(2 * ln_m)));
        weight.of([exponent as u32])[0]
    }
}
