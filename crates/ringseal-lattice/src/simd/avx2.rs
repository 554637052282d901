//! The vector operations in AVX2. Holding a `V3` proves that the processor has it.

use std::arch::x86_64::__m256i;

use pulp::{cast, x86::V3};

use super::{
    Constants, HALVES_BIAS, HalfProducts, PRIME_BITS, SIDE, Simd, first, set_first, unrolled,
};
use crate::params::Q;

const LANES: usize = 8;

/// AVX2 multiplies only the even lanes, so wide values come in two halves.
#[derive(Clone, Copy)]
pub struct Wide {
    even: __m256i,
    odd: __m256i,
}

#[inline(always)]
fn odd_to_even(simd: V3, a: __m256i) -> __m256i {
    simd.avx2._mm256_shuffle_epi32::<0b11_11_01_01>(a)
}

/// Transposes the 4 × 4 block in each 128-bit half.
#[inline(always)]
fn transpose_halves(simd: V3, [a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
    let avx2 = simd.avx2;
    let ab_low = avx2._mm256_unpacklo_epi32(a, b);
    let ab_high = avx2._mm256_unpackhi_epi32(a, b);
    let cd_low = avx2._mm256_unpacklo_epi32(c, d);
    let cd_high = avx2._mm256_unpackhi_epi32(c, d);
    [
        avx2._mm256_unpacklo_epi64(ab_low, cd_low),
        avx2._mm256_unpackhi_epi64(ab_low, cd_low),
        avx2._mm256_unpacklo_epi64(ab_high, cd_high),
        avx2._mm256_unpackhi_epi64(ab_high, cd_high),
    ]
}

/// Subtracts the multiple of `p` that clears the low word of each 64-bit lane.
#[inline(always)]
fn clear_low_words(simd: V3, a: __m256i, p: i32, p_inverse: i32) -> __m256i {
    let avx2 = simd.avx2;
    let factor = avx2._mm256_mul_epi32(a, cast([p_inverse; LANES]));
    avx2._mm256_sub_epi32(a, avx2._mm256_mul_epi32(factor, cast([p; LANES])))
}

impl Simd for V3 {
    const LANES: usize = LANES;

    type Narrow = __m256i;
    type Wide = Wide;

    #[inline(always)]
    fn splat(self, value: i32) -> __m256i {
        cast([value; LANES])
    }

    #[inline(always)]
    fn load(self, values: &[i32]) -> __m256i {
        first::<LANES, _, _>(values)
    }

    #[inline(always)]
    fn store(self, a: __m256i, values: &mut [i32]) {
        set_first::<LANES, _>(values, a);
    }

    #[inline(always)]
    fn load_signed(self, values: &[u32]) -> __m256i {
        let a = first::<LANES, _, _>(values);
        let is_high = self.avx2._mm256_srai_epi32::<31>(a);
        self.sub(a, self.avx2._mm256_and_si256(is_high, cast([Q; LANES])))
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_add_epi32(a, b)
    }

    #[inline(always)]
    fn sub(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_sub_epi32(a, b)
    }

    #[inline(always)]
    fn transpose(self, rows: [__m256i; SIDE]) -> [__m256i; SIDE] {
        let top = transpose_halves(self, [rows[0], rows[1], rows[2], rows[3]]);
        let bottom = transpose_halves(self, [rows[4], rows[5], rows[6], rows[7]]);
        let mut columns = rows;
        unrolled!(i in [0, 1, 2, 3] {
            columns[i] = (self.avx2)._mm256_permute2x128_si256::<0x20>(top[i], bottom[i]);
            columns[i + 4] = (self.avx2)._mm256_permute2x128_si256::<0x31>(top[i], bottom[i]);
        });
        columns
    }

    #[inline(always)]
    fn zero(self) -> Wide {
        let zero = self.splat(0);
        Wide {
            even: zero,
            odd: zero,
        }
    }

    #[inline(always)]
    fn mul_add(self, a: __m256i, b: __m256i, sum: Wide) -> Wide {
        let avx2 = self.avx2;
        let even = avx2._mm256_mul_epi32(a, b);
        let odd = avx2._mm256_mul_epi32(odd_to_even(self, a), odd_to_even(self, b));
        Wide {
            even: avx2._mm256_add_epi64(sum.even, even),
            odd: avx2._mm256_add_epi64(sum.odd, odd),
        }
    }

    #[inline(always)]
    fn montgomery(self, a: Wide, p: i32, p_inverse: i32) -> __m256i {
        let even = odd_to_even(self, clear_low_words(self, a.even, p, p_inverse));
        let odd = clear_low_words(self, a.odd, p, p_inverse);
        self.avx2._mm256_blend_epi32::<0b1010_1010>(even, odd)
    }

    /// Barrett's method, which leaves what Montgomery's does, in four products and not six.
    #[inline(always)]
    fn scale(self, a: __m256i, constants: &Constants, column: usize, [p, _]: [i32; 2]) -> __m256i {
        let (avx2, half) = (self.avx2, cast([1i64 << 31; 4]));
        let rounding = Wide {
            even: half,
            odd: half,
        };
        let Wide { even, odd } =
            self.mul_add(a, self.load(&constants.quotients[column..]), rounding);
        let quotient = avx2._mm256_blend_epi32::<0b1010_1010>(odd_to_even(self, even), odd);
        let product = avx2._mm256_mullo_epi32(a, self.load(&constants.plain[column..]));
        self.sub(product, avx2._mm256_mullo_epi32(quotient, self.splat(p)))
    }

    #[inline(always)]
    fn reduce(self, a: __m256i, _: &Constants, [p, _]: [i32; 2]) -> __m256i {
        let avx2 = self.avx2;
        // Halved first, so that rounding cannot overflow.
        let raised = self.add(
            avx2._mm256_srai_epi32::<1>(a),
            self.splat(1 << (PRIME_BITS - 2)),
        );
        let nearest = avx2._mm256_srai_epi32::<{ PRIME_BITS as i32 - 1 }>(raised);
        self.sub(a, avx2._mm256_mullo_epi32(nearest, self.splat(p)))
    }

    #[inline(always)]
    fn sum(self, a: Wide) -> i64 {
        let lanes: [i64; 4] = cast(self.avx2._mm256_add_epi64(a.even, a.odd));
        lanes.iter().sum()
    }
}

impl HalfProducts for V3 {
    const WORDS: usize = LANES;

    type Halves = __m256i;
    type Sums = __m256i;

    #[inline(always)]
    fn load_halves(self, words: &[[u8; 4]]) -> __m256i {
        (self.avx2)._mm256_xor_si256(first::<LANES, _, _>(words), cast([HALVES_BIAS; LANES]))
    }

    #[inline(always)]
    fn no_sums(self) -> __m256i {
        self.splat(0)
    }

    #[inline(always)]
    fn add_products(self, a: __m256i, factors: &[[i16; 2]], sums: __m256i) -> __m256i {
        self.add(
            sums,
            self.avx2
                ._mm256_madd_epi16(a, first::<LANES, _, _>(factors)),
        )
    }

    // AVX2 shifts 64 bits only unsigned, so each lane is raised by 2^31 meanwhile.
    #[inline(always)]
    fn join(self, limbs: [__m256i; 3], bits: u32) -> [i64; 4] {
        let (avx2, mut sum) = (self.avx2, cast([0u64; 4]));
        unrolled!(i in [2, 1, 0] {
            let raised = avx2._mm256_xor_si256(limbs[i], cast([i32::MIN; LANES]));
            let even = avx2._mm256_and_si256(raised, cast([u64::from(u32::MAX); 4]));
            let pairs = avx2._mm256_add_epi64(even, avx2._mm256_srli_epi64::<32>(raised));
            sum = avx2._mm256_add_epi64(avx2._mm256_sllv_epi64(sum, cast([u64::from(bits); 4])), pairs);
        });
        let raised_by = (1u64 + (1 << bits) + (1 << (2 * bits))) << 32;
        cast(avx2._mm256_sub_epi64(sum, cast([raised_by; 4])))
    }
}
