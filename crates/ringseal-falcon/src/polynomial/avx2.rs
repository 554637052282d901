//! The AVX2 forms of two kernels that the compiler does not vectorise well.

use std::arch::x86_64::__m256i;

use pulp::{cast, x86::V3};

use super::{Centred, DEGREE, ENCODED_LEN, MODULUS, Residues};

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

/// Each half of a register takes four coefficients from seven bytes, one to a 32-bit lane.
#[inline(always)]
pub fn decode(
    V3 { avx, avx2, .. }: V3,
    bytes: &[u8; ENCODED_LEN],
    polynomial: &mut Residues,
) -> bool {
    // The bytes that hold each coefficient, last first, and the bits that then stand below it.
    const BYTES: [[u8; 4]; 4] = [[2, 1, 0, 0], [3, 2, 1, 0], [5, 4, 3, 0], [7, 6, 5, 0]];
    let (order, below) = (cast([BYTES; 2]), cast([[10u32, 4, 6, 8]; 2]));
    let mut padded = [0; ENCODED_LEN + 16];
    padded[..ENCODED_LEN].copy_from_slice(bytes);
    let mut largest: __m256i = cast([0u64; 4]);
    for (run, coefficients) in polynomial.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let mut lanes = [largest; 2];
        for (index, lanes) in lanes.iter_mut().enumerate() {
            // Packing works within halves of a register, which this order makes up for.
            let mut halves = [[0u8; 16]; 2];
            halves[0].copy_from_slice(&padded[28 * run + 7 * index..][..16]);
            halves[1].copy_from_slice(&padded[28 * run + 7 * index + 14..][..16]);
            let bits = avx2._mm256_srlv_epi32(avx2._mm256_shuffle_epi8(cast(halves), order), below);
            *lanes = avx2._mm256_and_si256(bits, avx._mm256_set1_epi32(0x3fff));
        }
        let packed = avx2._mm256_packus_epi32(lanes[0], lanes[1]);
        largest = avx2._mm256_max_epu16(largest, packed);
        *coefficients = cast(packed);
    }
    cast::<_, [u16; 16]>(largest)
        .iter()
        .all(|&lane| lane < MODULUS)
}
