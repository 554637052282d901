//! The few vector operations that the arithmetic is written over, and the choice between them.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
mod choice;
#[cfg(test)]
pub mod intervals;
mod loops;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[allow(unsafe_code)]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

pub(crate) use choice::dispatch;
#[cfg(target_arch = "x86_64")]
pub use choice::once;
pub use choice::{Backend, is_without_secrets, level, without_secrets};
pub use loops::{add_difference, largest_half};
pub use portable::Portable;

use crate::params::DEGREE;

/// The transform sees each half of a polynomial as a square, of this many rows and columns.
pub const SIDE: usize = 8;
pub const SQUARE: usize = DEGREE / 2;

/// Each helper prime is just below 2 to this power.
pub const PRIME_BITS: u32 = 26;

/// With these bits flipped, a word's two halves are `i16`s, short of it by this much.
pub const HALVES_BIAS: u32 = 0x8000_8000;

/// A constant modulo a helper prime `p` for each column of the two squares, in several forms.
/// Aligned, so that no vector straddles a cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Constants {
    /// Times 2^32 modulo `p`, and centred.
    pub montgomery: [i32; 2 * SIDE],
    /// Centred.
    pub plain: [i32; 2 * SIDE],
    /// That, times `2^32 / p`, rounded to nearest.
    pub quotients: [i32; 2 * SIDE],
    /// Times `2^64 / p`, rounded down, modulo 2^64.
    pub fractions: [i64; 2 * SIDE],
}

/// Arithmetic modulo a helper prime. All back ends give congruent results as long as no lane
/// overflows, and `algebra/bounds.rs` shows that none does.
pub trait Simd: Copy {
    /// 1, 4, 8 or 16.
    const LANES: usize;

    /// Lanes of `i32`.
    type Narrow: Copy;
    /// Lanes of `i64`.
    type Wide: Copy;

    fn splat(self, value: i32) -> Self::Narrow;
    fn load(self, values: &[i32]) -> Self::Narrow;
    fn store(self, a: Self::Narrow, values: &mut [i32]);
    /// Loads values modulo `q` as congruent `i32`s.
    fn load_signed(self, values: &[u32]) -> Self::Narrow;
    fn add(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow;
    fn sub(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow;
    /// Takes a vector from each row of a square, and gives their first lanes, then their second, and
    /// so on. Sixteen lanes are two squares, side by side.
    fn transpose(self, rows: [Self::Narrow; SIDE]) -> [Self::Narrow; SIDE];

    fn zero(self) -> Self::Wide;
    /// `sum + a·b`.
    fn mul_add(self, a: Self::Narrow, b: Self::Narrow, sum: Self::Wide) -> Self::Wide;
    /// `a / 2^32` modulo `p`, at most `|a| / 2^32 + p / 2` in size. `p·p_inverse = 1` modulo 2^32.
    fn montgomery(self, a: Self::Wide, p: i32, p_inverse: i32) -> Self::Narrow;
    fn sum(self, a: Self::Wide) -> i64;

    /// [`Simd::montgomery`] of `a·b`, where `|b| < p`.
    #[inline(always)]
    fn mul_reduce(self, a: Self::Narrow, b: Self::Narrow, p: i32, p_inverse: i32) -> Self::Narrow {
        self.montgomery(self.mul_add(a, b, self.zero()), p, p_inverse)
    }

    /// `a` times the constants from `column` on, no larger than [`Simd::mul_reduce`] may leave it.
    #[inline(always)]
    fn scale(
        self,
        a: Self::Narrow,
        constants: &Constants,
        column: usize,
        [p, p_inverse]: [i32; 2],
    ) -> Self::Narrow {
        self.mul_reduce(a, self.load(&constants.montgomery[column..]), p, p_inverse)
    }

    /// Takes off a multiple of `p`, and leaves no more than scaling by `one` does, plus `2^26 − p`.
    #[inline(always)]
    fn reduce(self, a: Self::Narrow, one: &Constants, prime: [i32; 2]) -> Self::Narrow {
        self.scale(a, one, 0, prime)
    }

    /// From a row of a square. Lanes past the row's end come from the same row of the next square.
    #[inline(always)]
    fn load_row(self, values: &[i32]) -> Self::Narrow {
        self.load(values)
    }

    #[inline(always)]
    fn store_row(self, a: Self::Narrow, values: &mut [i32]) {
        self.store(a, values);
    }
}

/// Sums of products of 16-bit halves, which fold a ring.
pub trait HalfProducts: Copy {
    /// Words in a vector.
    const WORDS: usize;

    /// Each word as two `i16`s.
    type Halves: Copy;
    /// An `i32` for each word.
    type Sums: Copy;

    /// Loads little-endian words, and flips [`HALVES_BIAS`] in each.
    fn load_halves(self, words: &[[u8; 4]]) -> Self::Halves;
    fn no_sums(self) -> Self::Sums;
    /// Multiplies each half by its factor, and adds two of the products to each lane. Which two is
    /// up to the back end, so only the total of the lanes has a meaning.
    fn add_products(self, a: Self::Halves, factors: &[[i16; 2]], sums: Self::Sums) -> Self::Sums;
    /// Four values that add up to `Σ lane·2^(bits·i)`, over the lanes of each limb `i`.
    fn join(self, limbs: [Self::Sums; 3], bits: u32) -> [i64; 4];
}

/// `(0..end).step_by(step)` for a `step` that divides `end`, in a form whose bounds the compiler sees.
#[inline(always)]
pub fn steps(end: usize, step: usize) -> impl Iterator<Item = usize> {
    (0..end / step).map(move |count| count * step)
}

/// A vector of the first `N` of `values`.
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
#[inline(always)]
fn first<const N: usize, T: bytemuck::Pod, V: bytemuck::Pod>(values: &[T]) -> V {
    bytemuck::cast::<[T; N], V>(*values.first_chunk().expect("a whole vector"))
}

#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
#[inline(always)]
fn set_first<const N: usize, V: bytemuck::Pod>(values: &mut [i32], vector: V) {
    *values.first_chunk_mut::<N>().expect("a whole vector") = bytemuck::cast(vector);
}

/// A loop, written out. The compiler does not unroll one that holds intrinsics, and then keeps its
/// vectors in memory.
macro_rules! unrolled {
    ($index:ident in [$($value:literal),+] $body:block) => {
        $({
            let $index: usize = $value;
            $body
        })+
    };
}
pub(crate) use unrolled;
