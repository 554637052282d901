//! Keccak-f\[1600\] on several states at once.
//!
//! The `keccak` crate has AVX2 and Arm's SHA-3 instructions. The other vectors are here.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[allow(unsafe_code)]
mod neon;
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
mod rounds;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

use std::hint::black_box;

use keccak::{Backend, BackendClosure, Keccak, ParState1600, State1600};

use super::SimdLevel;

/// Permutes each of `states`, in constant time. Eight fill the widest vectors.
pub fn permute_all(level: SimdLevel, states: &mut [State1600]) {
    let rest = cfg_select! {
        target_arch = "x86_64" => { avx512::permute_groups(level, states) }
        all(target_arch = "aarch64", target_feature = "neon") => { neon::permute_groups(level, states) }
        all(target_arch = "wasm32", target_feature = "simd128") => { simd128::permute_groups(level, states) }
        _ => { (level, states).1 }
    };
    Keccak::new().with_backend(Permute(rest));
}

/// Gives `permute` groups of `size`, at most eight, and returns a state that is left over alone.
/// Several that are left over are filled up to a group, which costs less than two states apart.
#[inline(always)]
fn in_groups(
    states: &mut [State1600],
    size: usize,
    permute: impl Fn(&mut [State1600]),
) -> &mut [State1600] {
    let mut groups = states.chunks_exact_mut(size);
    groups.by_ref().for_each(&permute);
    let rest = groups.into_remainder();
    if rest.len() < 2 {
        return rest;
    }
    let mut filled = [[0; 25]; 8];
    filled[..rest.len()].copy_from_slice(rest);
    permute(&mut filled[..size]);
    rest.copy_from_slice(&filled[..rest.len()]);
    &mut []
}

struct Permute<'s>(&'s mut [State1600]);

impl BackendClosure for Permute<'_> {
    fn call_once<B: Backend>(self) {
        let size = size_of::<ParState1600<B>>() / size_of::<State1600>();
        let rest = in_groups(self.0, size, |group| {
            on_aligned_stack(B::get_par_f1600(), group.try_into().expect("a group"));
        });
        rest.iter_mut().for_each(B::get_f1600());
    }
}

/// The AVX2 permutation keeps its state on the stack, which it does not align. Called from an
/// aligned frame through one of 16 bytes, none of its vectors straddles a cache line or a page.
/// Only its speed depends on that.
#[inline(never)]
fn on_aligned_stack<T>(permutation: fn(&mut T), states: &mut T) {
    #[repr(align(32))]
    struct Aligned(#[expect(dead_code)] u8);
    #[inline(never)]
    fn in_least_frame<T>(permutation: fn(&mut T), states: &mut T) {
        permutation(states);
        black_box(());
    }
    in_least_frame(permutation, states);
    black_box(&mut Aligned(0));
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::internal::testing::levels_to_compare;

    #[test]
    fn every_path_permutes_any_number_of_states_as_one_at_a_time() {
        let mut states: [State1600; 19] = from_fn(|i| from_fn(|lane| (25 * i + lane) as u64));
        for level in levels_to_compare(&SimdLevel::ALL) {
            for count in 0..=states.len() {
                let mut expected = states;
                Keccak::new().with_f1600(|permute| expected[..count].iter_mut().for_each(permute));
                permute_all(level, &mut states[..count]);
                assert_eq!(states, expected, "{count} states, {}", level.name());
            }
        }
    }
}
