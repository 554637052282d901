//! Eight states in AVX-512.

use std::{arch::x86_64::*, mem::transmute};

use keccak::State1600;

use super::{
    in_groups,
    rounds::{Lanes, permute},
};
use crate::internal::SimdLevel;

/// Returns the states that it left alone.
pub fn permute_groups(level: SimdLevel, states: &mut [State1600]) -> &mut [State1600] {
    if !level.has_avx512() {
        return states;
    }
    // SAFETY: the processor has AVX-512.
    in_groups(states, 8, |group| unsafe {
        permute_eight(group.try_into().expect("eight"))
    })
}

/// Only [`permute_eight`] makes one, so holding one proves that the processor has AVX-512.
#[derive(Clone, Copy)]
struct Eight(__m512i);

#[target_feature(enable = "avx512f")]
fn permute_eight(states: &mut [State1600; 8]) {
    let mut rows = [[Eight(_mm512_setzero_si512()); 5]; 5];
    let mut block = [_mm512_setzero_si512(); 8];
    for (at, lanes) in rows
        .as_flattened_mut()
        .as_chunks_mut()
        .0
        .iter_mut()
        .enumerate()
    {
        for (vector, state) in block.iter_mut().zip(&*states) {
            *vector = vector_of(state.as_chunks().0[at]);
        }
        *lanes = transpose(block).map(Eight);
    }
    rows[4][4] = Eight(vector_of(states.each_ref().map(|state| state[24])));

    let rows = permute(rows);

    for (at, lanes) in rows.as_flattened().as_chunks().0.iter().enumerate() {
        for (vector, state) in transpose(lanes.map(|lanes| lanes.0))
            .iter()
            .zip(&mut *states)
        {
            state.as_chunks_mut().0[at] = words_of(*vector);
        }
    }
    for (word, state) in words_of(rows[4][4].0).iter().zip(states) {
        state[24] = *word;
    }
}

#[inline(always)]
fn vector_of(words: [u64; 8]) -> __m512i {
    // SAFETY: both are 64 bytes, of any value.
    unsafe { transmute(words) }
}

#[inline(always)]
fn words_of(vector: __m512i) -> [u64; 8] {
    // SAFETY: both are 64 bytes, of any value.
    unsafe { transmute(vector) }
}

/// Each step interleaves the first four vectors with the last four.
#[inline]
#[target_feature(enable = "avx512f")]
fn transpose(mut block: [__m512i; 8]) -> [__m512i; 8] {
    let low = vector_of([0, 8, 1, 9, 2, 10, 3, 11]);
    let high = vector_of([4, 12, 5, 13, 6, 14, 7, 15]);
    for _ in 0..3 {
        let before = block;
        for i in 0..4 {
            block[2 * i] = _mm512_permutex2var_epi64(before[i], low, before[i + 4]);
            block[2 * i + 1] = _mm512_permutex2var_epi64(before[i], high, before[i + 4]);
        }
    }
    block
}

impl Lanes for Eight {
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_xor_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn xor_each(self, word: u64) -> Self {
        self.xor(Self(vector_of([word; 8])))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_rolv_epi64(self.0, vector_of([bits.into(); 8])) })
    }
}
