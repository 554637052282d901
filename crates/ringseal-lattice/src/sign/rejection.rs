//! The rejection test, after which `z = y + v` says nothing about the secret shift `v`.

use subtle::{Choice, ConditionallySelectable, ConstantTimeGreater};

use super::{
    exp::{Weight, flip},
    gaussian::{self, Gaussian},
};
use crate::{
    algebra::{Poly, short_inner_product},
    params::{PROJECTION_LN_M_SIXTEENTHS, RESPONSE_LN_M_SIXTEENTHS},
};

pub struct Rejection {
    pub masks: Gaussian,
    /// `16·ln M`.
    ln_m_sixteenths: u64,
}

pub const RESPONSE: Rejection = Rejection {
    masks: gaussian::RESPONSE,
    ln_m_sixteenths: RESPONSE_LN_M_SIXTEENTHS,
};

pub const PROJECTION: Rejection = Rejection {
    masks: gaussian::PROJECTION,
    ln_m_sixteenths: PROJECTION_LN_M_SIXTEENTHS,
};

impl Rejection {
    /// Keeps `z` with probability `min(1, exp((‖v‖² − 2⟨z, v⟩) / 2s²) / M)`, for a uniform `word`.
    pub fn keeps(&self, z: &[Poly], shift: &[Poly], word: u64) -> Choice {
        let excess = 2 * short_inner_product(z, shift) - short_inner_product(shift, shift);
        Choice::from(flip(word, self.probability(excess)) as u8)
    }

    /// The resolution of 2^-63 is a relative 2^-50 down to a probability of 2^-12. Going below
    /// that takes an inner product more than 40 deviations out.
    pub fn probability(&self, excess: i64) -> u64 {
        let weight = self.masks.weight;
        let signed = excess + ((weight.twice_variance * self.ln_m_sixteenths) >> 4) as i64;
        let (mut exponent, limit) = (signed as u64, Weight::MAX_EXPONENT * weight.twice_variance);
        exponent.conditional_assign(&0, Choice::from((exponent >> 63) as u8));
        exponent.conditional_assign(&limit, exponent.ct_gt(&limit));
        weight.of([exponent])[0]
    }
}
