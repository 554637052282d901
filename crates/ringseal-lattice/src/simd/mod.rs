//! The few vector operations that the arithmetic is written over, and the choice between them.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use std::sync::LazyLock;

pub use portable::Portable;
use ringseal_scheme::internal::SimdLevel;

pub const LANES: usize = 8;

/// Eight lanes at a time. Callers keep sums in range, which the portable code checks in tests.
pub trait Simd: Copy {
    /// Eight `i32`.
    type Narrow: Copy;
    /// Eight `i64`.
    type Wide: Copy;

    fn load(self, lanes: [i32; LANES]) -> Self::Narrow;
    fn store(self, a: Self::Narrow) -> [i32; LANES];
    /// Loads values modulo `q` as congruent `i32`s.
    fn load_signed(self, lanes: [u32; LANES]) -> Self::Narrow;
    fn add(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow;
    fn sub(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow;
    /// In each lane, the product of the low halves plus that of the high halves, all as `i16`.
    fn mul_halves(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow;
    fn transpose(self, rows: [Self::Narrow; LANES]) -> [Self::Narrow; LANES];

    fn zero(self) -> Self::Wide;
    /// `sum + a·b`.
    fn mul_add(self, a: Self::Narrow, b: Self::Narrow, sum: Self::Wide) -> Self::Wide;
    /// `a / 2^32` modulo `p`, at most `|a| / 2^32 + p / 2` in size. `p·p_inverse = 1` modulo 2^32.
    fn montgomery(self, a: Self::Wide, p: i32, p_inverse: i32) -> Self::Narrow;
    fn sum(self, a: Self::Wide) -> i64;
    /// Four values that add up to `Σ (lane + 2^31)·2^(bits·i)`, over the lanes of each limb `i`.
    fn join(self, limbs: [Self::Narrow; 3], bits: usize) -> [u64; 4];
}

#[derive(Debug, Clone, Copy)]
pub enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
}

impl Backend {
    /// The fastest that the processor has and the user allows.
    pub fn active() -> Self {
        static ACTIVE: LazyLock<Backend> = LazyLock::new(|| Backend::up_to(SimdLevel::allowed()));
        *ACTIVE
    }

    pub fn up_to(level: SimdLevel) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = level.avx2() {
            return Self::Avx2(token);
        }
        let _ = level;
        Self::Portable
    }
}

/// Makes a closure `FnOnce` only. Any other is called through a shim that the compiler may leave
/// out of line, where each intrinsic becomes a call.
#[cfg(target_arch = "x86_64")]
pub fn once<R, F: FnOnce() -> R>(closure: F) -> F {
    closure
}

/// Compiles `body` once for each back end and runs the one given. Whatever it calls needs
/// `#[inline(always)]` to get that back end's instructions; plain loops are then vectorised too.
macro_rules! dispatch {
    ($backend:expr, |$simd:pat_param| $body:expr) => {
        match $backend {
            $crate::simd::Backend::Portable => {
                let $simd = $crate::simd::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx2(token) => token.vectorize($crate::simd::once(
                #[inline(always)]
                || {
                    let $simd = token;
                    $body
                },
            )),
        }
    };
}
pub(crate) use dispatch;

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
