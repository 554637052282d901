//! Two states in WebAssembly's vectors.

use std::arch::wasm32::*;

use keccak::State1600;

use super::rounds::{Lanes, permute};
use crate::internal::SimdLevel;

/// Returns the states that it left alone.
pub fn permute_groups(level: SimdLevel, states: &mut [State1600]) -> &mut [State1600] {
    if !level.has_simd128() {
        return states;
    }
    let (pairs, rest) = states.as_chunks_mut();
    pairs.iter_mut().for_each(permute_pair);
    rest
}

/// An engine optimises a function between calls, so a short one is fast sooner.
#[inline(never)]
fn permute_pair([a, b]: &mut [State1600; 2]) {
    let mut rows = [[u64x2_splat(0); 5]; 5];
    for (at, lanes) in rows.as_flattened_mut().iter_mut().enumerate() {
        *lanes = u64x2(a[at], b[at]);
    }
    for (at, &lanes) in permute(rows).as_flattened().iter().enumerate() {
        a[at] = u64x2_extract_lane::<0>(lanes);
        b[at] = u64x2_extract_lane::<1>(lanes);
    }
}

impl Lanes for v128 {
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        v128_xor(self, other)
    }

    #[inline(always)]
    fn xor_each(self, word: u64) -> Self {
        v128_xor(self, u64x2_splat(word))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        v128_andnot(self, other)
    }

    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        v128_or(u64x2_shl(self, bits), u64x2_shr(self, (64 - bits) % 64))
    }
}
