//! Uniform values modulo `q`, from public seeds.

use crate::{
    algebra::Poly,
    hash::{Family, Index, WAYS},
    params::Q,
};

/// Fills each of up to [`WAYS`] outputs from its own stream. The time depends on the seed.
pub fn fill_uniform<T: AsMut<[u32]>>(
    label: &str,
    seed: &[u8],
    index: impl Fn(usize) -> Index,
    outputs: &mut [T],
) {
    let mut streams = Family::new(label, seed).streams(index);
    let mut unfilled: Vec<_> = outputs.iter_mut().map(T::as_mut).collect();
    while unfilled.iter().any(|rest| !rest.is_empty()) {
        for (block, rest) in streams.squeeze(unfilled.len()).zip(&mut unfilled) {
            let mut filled = 0;
            for word in block {
                for drawn in [*word as u32, (word >> 32) as u32] {
                    if drawn < Q && filled < rest.len() {
                        rest[filled] = drawn;
                        filled += 1;
                    }
                }
            }
            *rest = &mut std::mem::take(rest)[filled..];
        }
    }
}

/// Row `row` of the matrix named by `label` and `seed`.
pub fn uniform_row(label: &str, seed: &[u8], row: usize, columns: usize) -> Vec<Poly> {
    let mut polys = vec![Poly::ZERO; columns];
    for (group, outputs) in polys.chunks_mut(WAYS).enumerate() {
        fill_uniform(label, seed, |way| (row, group * WAYS + way), outputs);
    }
    polys
}
