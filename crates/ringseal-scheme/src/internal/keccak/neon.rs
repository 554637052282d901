//! Two states in NEON, for an Arm without the SHA-3 instructions.

use std::arch::{aarch64::*, is_aarch64_feature_detected};

use keccak::State1600;

use super::rounds::{Lanes, permute};
use crate::internal::SimdLevel;

/// Returns the states that it left alone.
pub fn permute_groups(level: SimdLevel, states: &mut [State1600]) -> &mut [State1600] {
    if !level.has_neon() || is_aarch64_feature_detected!("sha3") {
        return states;
    }
    let (pairs, rest) = states.as_chunks_mut();
    for pair in pairs {
        // SAFETY: this module is compiled only for targets with NEON.
        unsafe { permute_pair(pair) };
    }
    rest
}

#[target_feature(enable = "neon")]
fn permute_pair([a, b]: &mut [State1600; 2]) {
    let mut rows = [[vdupq_n_u64(0); 5]; 5];
    for (at, lanes) in rows.as_flattened_mut().iter_mut().enumerate() {
        *lanes = vcombine_u64(vcreate_u64(a[at]), vcreate_u64(b[at]));
    }
    for (at, &lanes) in permute(rows).as_flattened().iter().enumerate() {
        a[at] = vgetq_lane_u64::<0>(lanes);
        b[at] = vgetq_lane_u64::<1>(lanes);
    }
}

impl Lanes for uint64x2_t {
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        unsafe { veorq_u64(self, other) }
    }

    #[inline(always)]
    fn xor_each(self, word: u64) -> Self {
        // SAFETY: the target has NEON.
        unsafe { veorq_u64(self, vdupq_n_u64(word)) }
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        unsafe { vbicq_u64(self, other) }
    }

    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        let bits = i64::from(bits);
        // SAFETY: the target has NEON.
        unsafe {
            let wrapped = vshlq_u64(self, vdupq_n_s64(bits - 64));
            vorrq_u64(vshlq_u64(self, vdupq_n_s64(bits)), wrapped)
        }
    }
}
