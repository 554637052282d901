//! Polynomials modulo `X^512 + 1` and Falcon's `p`, and linear maps on several at once.

use std::array;

use ringseal_labrador::internal::vectorised;

use crate::{DEGREE, MODULUS};

/// Coefficients in `[0, p)`.
pub type Residues = [u16; DEGREE];
/// Coefficients in `[−6144, 6144]`.
pub type Centred = [i16; DEGREE];

/// The representative in `[−6144, 6144]` of a residue in `[0, p)`.
#[inline(always)]
pub fn centred(residue: u16) -> i16 {
    residue as i16 - i16::from(residue > MODULUS / 2) * MODULUS as i16
}

/// The representative in `[−6144, 6144]` of a number within `±2^30`.
#[inline(always)]
pub fn reduce(value: i32) -> i16 {
    const HALF: i32 = MODULUS as i32 / 2;
    const OFFSET: u32 = (1u32 << 30).next_multiple_of(MODULUS as u32) + HALF as u32;
    (OFFSET.wrapping_add_signed(value) % u32::from(MODULUS)) as i16 - HALF as i16
}

pub fn reduce_wide(value: i64) -> i16 {
    centred(value.rem_euclid(MODULUS.into()) as u16)
}

/// `f(X⁻¹)`. The constant term of `f(X⁻¹)·g` is `⟨f, g⟩`, so `⟨f, h·g⟩ = ⟨f·h(X⁻¹), g⟩`.
pub fn conjugate(f: &Centred) -> Centred {
    array::from_fn(|i| if i == 0 { f[0] } else { -f[DEGREE - i] })
}

/// The inner product over the integers.
pub fn dot(left: &Centred, right: &[i32; DEGREE]) -> i64 {
    vectorised(
        #[inline(always)]
        || {
            (0..DEGREE)
                .map(|k| i64::from(left[k]) * i64::from(right[k]))
                .sum()
        },
    )
}

/// Hands `each` the number of every row of `matrix`, and the sum of `polynomials` that the row
/// weighs. The sums must fit an `i32`.
#[inline(always)]
pub fn for_each_mix<const LEN: usize>(
    matrix: &[[i16; LEN]],
    polynomials: &[Centred; LEN],
    mut each: impl FnMut(usize, &[i32; DEGREE]),
) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = ringseal_scheme::internal::SimdLevel::allowed().avx2() {
        return vectorised(
            #[inline(always)]
            || avx2::for_each_mix(avx2, matrix, polynomials, each),
        );
    }
    for (index, row) in matrix.iter().enumerate() {
        let mut sums = [0; DEGREE];
        for (&weight, polynomial) in row.iter().zip(polynomials) {
            for (sum, &term) in sums.iter_mut().zip(polynomial) {
                *sum += i32::from(weight) * i32::from(term);
            }
        }
        each(index, &sums);
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::__m256i;

    use pulp::{cast, x86::V3};

    use super::{Centred, DEGREE};

    /// One instruction takes two products and their sum, so the polynomials are paired first.
    #[inline(always)]
    pub fn for_each_mix<const LEN: usize>(
        V3 { avx, avx2, .. }: V3,
        matrix: &[[i16; LEN]],
        polynomials: &[Centred; LEN],
        mut each: impl FnMut(usize, &[i32; DEGREE]),
    ) {
        const { assert!(LEN.is_multiple_of(2)) };
        let zero: __m256i = cast([0u64; 4]);
        let mut paired = [[zero; LEN]; DEGREE / 16];
        for (pair, [even, odd]) in polynomials.as_chunks().0.iter().enumerate() {
            let runs = even.as_chunks::<16>().0.iter().zip(odd.as_chunks::<16>().0);
            for (paired, (&even, &odd)) in paired.iter_mut().zip(runs) {
                // The unpacking works within halves of a register, which this order makes up for.
                let even = avx2._mm256_permute4x64_epi64::<0b11_01_10_00>(cast(even));
                let odd = avx2._mm256_permute4x64_epi64::<0b11_01_10_00>(cast(odd));
                paired[2 * pair] = avx2._mm256_unpacklo_epi16(even, odd);
                paired[2 * pair + 1] = avx2._mm256_unpackhi_epi16(even, odd);
            }
        }
        let mut sums = [0; DEGREE];
        for (index, row) in matrix.iter().enumerate() {
            for (sums, paired) in sums.as_chunks_mut::<16>().0.iter_mut().zip(&paired) {
                let mut halves = [zero; 2];
                for pair in 0..LEN / 2 {
                    let weights = avx._mm256_set1_epi32(cast([row[2 * pair], row[2 * pair + 1]]));
                    for half in 0..2 {
                        let products = avx2._mm256_madd_epi16(weights, paired[2 * pair + half]);
                        halves[half] = avx2._mm256_add_epi32(halves[half], products);
                    }
                }
                *sums = cast(halves);
            }
            each(index, &sums);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reduction_is_right_to_the_ends_of_its_range() {
        for edge in [-(1 << 30) + 20_000, 0, (1 << 30) - 20_000] {
            for value in edge - 20_000..=edge + 20_000 {
                let reduced = i32::from(reduce(value));
                assert!(reduced.abs() <= 6144 && (value - reduced) % 12289 == 0);
                assert_eq!(reduce_wide(value.into()), reduce(value));
            }
        }
    }
}
