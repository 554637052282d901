//! The vector operations in AVX-512.

use std::arch::{asm, x86_64::*};

use bytemuck::cast;
use pulp::x86::V3;
use ringseal_scheme::internal::SimdLevel;

use super::{HALVES_BIAS, HalfProducts, SIDE, SQUARE, Simd, first, unrolled};
use crate::params::Q;

/// Holding one proves that the processor has AVX-512, as [`SimdLevel::has_avx512`] lists it.
#[derive(Debug, Clone, Copy)]
pub struct Avx512(V3);

/// Only the even lanes are multiplied, so wide values come in two halves.
#[derive(Clone, Copy)]
pub struct Wide {
    even: __m512i,
    odd: __m512i,
}

const LANES: usize = 16;
/// A fold outruns the processor's own prefetching.
const WORDS_AHEAD: usize = 1024;
const EVEN_LANES: u16 = 0x5555;

impl Avx512 {
    pub fn new(level: SimdLevel) -> Option<Self> {
        level.avx2().filter(|_| level.has_avx512()).map(Self)
    }

    pub fn avx2(self) -> V3 {
        self.0
    }

    #[inline(always)]
    pub fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vnni")]
        fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves these features.
        unsafe { with_avx512(work) }
    }

    #[inline(always)]
    fn load_any<T: bytemuck::Pod>(self, words: &[T]) -> __m512i {
        let bytes: &[u8] = bytemuck::cast_slice(words);
        // SAFETY: `self` proves AVX-512, and the slice has 64 bytes.
        unsafe { _mm512_loadu_si512(bytes[..64].as_ptr().cast()) }
    }

    #[inline(always)]
    fn rows_of(self, a: __m512i) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX-512.
        unsafe { [_mm512_castsi512_si256(a), _mm512_extracti64x4_epi64::<1>(a)] }
    }

    #[inline(always)]
    fn odd_to_even(self, a: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_shuffle_epi32::<0b11_11_01_01>(a) }
    }

    /// Subtracts the multiple of `p` that clears the low word of each 64-bit lane.
    #[inline(always)]
    fn clear_low_words(self, a: __m512i, p: i32, p_inverse: i32) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let factor = _mm512_mul_epi32(a, self.splat(p_inverse));
            _mm512_sub_epi32(a, _mm512_mul_epi32(factor, self.splat(p)))
        }
    }

    /// In each row, alternates the lanes of `a` and `b`, from lane `start` on.
    #[inline(always)]
    fn interleave(self, a: __m512i, b: __m512i, start: i32) -> __m512i {
        const ORDER: [i32; LANES] = [0, 16, 1, 17, 2, 18, 3, 19, 8, 24, 9, 25, 10, 26, 11, 27];
        let order = self.add(self.load(&ORDER), self.splat(start));
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_permutex2var_epi32(a, order, b) }
    }
}

impl Simd for Avx512 {
    const LANES: usize = LANES;

    type Narrow = __m512i;
    type Wide = Wide;

    #[inline(always)]
    fn splat(self, value: i32) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_set1_epi32(value) }
    }

    #[inline(always)]
    fn load(self, values: &[i32]) -> __m512i {
        self.load_any(values)
    }

    #[inline(always)]
    fn store(self, a: __m512i, values: &mut [i32]) {
        // SAFETY: `self` proves AVX-512, and the slice has 64 bytes.
        unsafe { _mm512_storeu_si512(values[..LANES].as_mut_ptr().cast(), a) }
    }

    #[inline(always)]
    fn load_row(self, values: &[i32]) -> __m512i {
        let (low, high) = (
            first::<SIDE, _, _>(values),
            first::<SIDE, _, _>(&values[SQUARE..]),
        );
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high) }
    }

    #[inline(always)]
    fn store_row(self, a: __m512i, values: &mut [i32]) {
        let [low, high] = self.rows_of(a);
        self.0.store(low, values);
        self.0.store(high, &mut values[SQUARE..]);
    }

    #[inline(always)]
    fn load_signed(self, values: &[u32]) -> __m512i {
        let a = self.load_any(values);
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_sub_epi32(a, _mm512_movepi32_mask(a), a, self.splat(Q as i32)) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_add_epi32(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_sub_epi32(a, b) }
    }

    #[inline(always)]
    fn transpose(self, mut vectors: [__m512i; SIDE]) -> [__m512i; SIDE] {
        unrolled!(_step in [0, 1, 2] {
            let before = vectors;
            unrolled!(i in [0, 1, 2, 3] {
                vectors[2 * i] = self.interleave(before[i], before[i + 4], 0);
                vectors[2 * i + 1] = self.interleave(before[i], before[i + 4], 4);
            });
        });
        vectors
    }

    #[inline(always)]
    fn zero(self) -> Wide {
        Wide {
            even: self.splat(0),
            odd: self.splat(0),
        }
    }

    #[inline(always)]
    fn mul_add(self, a: __m512i, b: __m512i, sum: Wide) -> Wide {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let odd = _mm512_mul_epi32(self.odd_to_even(a), self.odd_to_even(b));
            Wide {
                even: _mm512_add_epi64(sum.even, _mm512_mul_epi32(a, b)),
                odd: _mm512_add_epi64(sum.odd, odd),
            }
        }
    }

    #[inline(always)]
    fn montgomery(self, a: Wide, p: i32, p_inverse: i32) -> __m512i {
        let even = self.clear_low_words(a.even, p, p_inverse);
        let odd = self.clear_low_words(a.odd, p, p_inverse);
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_shuffle_epi32::<0b11_11_01_01>(odd, EVEN_LANES, even) }
    }

    #[inline(always)]
    fn sum(self, a: Wide) -> i64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_reduce_add_epi64(_mm512_add_epi64(a.even, a.odd)) }
    }
}

/// `_mm512_dpwssd_epi32`, which the compiler would split into two instructions.
#[inline]
#[target_feature(enable = "avx512f,avx512vnni")]
fn multiply_and_add(a: __m512i, b: __m512i, mut sums: __m512i) -> __m512i {
    // SAFETY: the instruction is in these features, and changes only `sums`.
    unsafe {
        asm!(
            "vpdpwssd {}, {}, {}",
            inout(zmm_reg) sums,
            in(zmm_reg) a,
            in(zmm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

impl HalfProducts for Avx512 {
    const WORDS: usize = LANES;

    type Halves = __m512i;
    type Sums = __m512i;

    #[inline(always)]
    fn load_halves(self, words: &[[u8; 4]]) -> __m512i {
        // SAFETY: `self` proves AVX-512, and a prefetch may name any address.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(words.as_ptr().wrapping_add(WORDS_AHEAD).cast());
            _mm512_xor_si512(self.load_any(words), self.splat(HALVES_BIAS as i32))
        }
    }

    #[inline(always)]
    fn no_sums(self) -> __m512i {
        self.splat(0)
    }

    #[inline(always)]
    fn add_products(self, a: __m512i, factors: &[[i16; 2]], sums: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { multiply_and_add(a, self.load_any(factors), sums) }
    }

    // These lanes have taken half as many products as eight lanes would, so two add up in an `i32`.
    #[inline(always)]
    fn join(self, limbs: [__m512i; 3], bits: u32) -> [i64; 4] {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let mut sum = self.splat(0);
            unrolled!(i in [0, 1, 2] {
                let pairs = self.add(limbs[i], self.odd_to_even(limbs[i]));
                sum = _mm512_add_epi64(sum, _mm512_mul_epi32(pairs, self.splat(1 << (bits * i as u32))));
            });
            let [low, high] = self.rows_of(sum);
            cast(_mm256_add_epi64(low, high))
        }
    }
}
