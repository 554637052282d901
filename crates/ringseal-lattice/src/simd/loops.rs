//! Two loops that compilers vectorise, but not in the page's build, which is optimised for size.

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use std::arch::wasm32::*;

/// The largest of the 16-bit halves of some little-endian words.
#[inline(always)]
pub fn largest_half(bytes: &[[u8; 16]]) -> u16 {
    let halves = cfg_select! {
        all(target_arch = "wasm32", target_feature = "simd128") => {
            &bytemuck::cast::<_, [u8; 16]>(bytes.iter().fold(u16x8_splat(0), |largest, &next| {
                u16x8_max(largest, bytemuck::cast(next))
            }))
        }
        _ => { bytes.as_flattened() }
    };
    let mut largest = 0;
    for half in halves.as_chunks().0 {
        largest = largest.max(u16::from_le_bytes(*half));
    }
    largest
}

/// `sums + plus − minus`.
#[inline(always)]
pub fn add_difference(sums: [i64; 4], plus: [i64; 4], minus: [i64; 4]) -> [i64; 4] {
    cfg_select! {
        all(target_arch = "wasm32", target_feature = "simd128") => {
            let [sums, plus, minus]: [[v128; 2]; 3] = bytemuck::cast([sums, plus, minus]);
            bytemuck::cast([
                i64x2_add(sums[0], i64x2_sub(plus[0], minus[0])),
                i64x2_add(sums[1], i64x2_sub(plus[1], minus[1])),
            ])
        }
        _ => { std::array::from_fn(|t| sums[t] + plus[t] - minus[t]) }
    }
}
