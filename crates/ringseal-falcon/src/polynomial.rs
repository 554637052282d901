//! Polynomials modulo `X^512 + 1` and Falcon's `p`, and linear maps on several at once.

use std::array;

use fn_dsa_comm::codec::modq_decode;
use ringseal_labrador::internal::vectorised;

use crate::{DEGREE, MODULUS};

/// Coefficients in `[0, p)`.
pub type Residues = [u16; DEGREE];
/// Coefficients in `[−6144, 6144]`.
pub type Centred = [i16; DEGREE];

const ENCODED_LEN: usize = 14 * DEGREE / 8;

/// Reads 14 bits for each coefficient, highest first, and says whether all are below `p`.
pub fn decode(bytes: &[u8; ENCODED_LEN], polynomial: &mut Residues) -> bool {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = ringseal_scheme::internal::SimdLevel::allowed().avx2() {
        return vectorised(
            #[inline(always)]
            || avx2::decode(avx2, bytes, polynomial),
        );
    }
    modq_decode(bytes, polynomial).is_some()
}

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
mod avx2;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_coefficient_is_read_and_must_be_below_p() {
        for index in 0..DEGREE {
            for value in [MODULUS - 1, MODULUS, 0x3fff] {
                let mut expected = array::from_fn(|i| (i * i * 41 % 12289) as u16);
                expected[index] = value;
                let (mut bytes, mut polynomial) = ([0; ENCODED_LEN], [0; DEGREE]);
                fn_dsa_comm::codec::modq_encode(&expected, &mut bytes);
                assert_eq!(decode(&bytes, &mut polynomial), value < MODULUS);
                assert_eq!(polynomial, expected);
            }
        }
    }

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
