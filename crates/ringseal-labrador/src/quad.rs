//! Four 64-bit lanes, in an AVX2 register or not, so that each kernel is written once.
//!
//! A kernel and all that it calls must be `#[inline(always)]`, and use loops in place of closures.

use std::ops::{Add, BitAnd, Shl, Shr, Sub};

/// Arithmetic wraps. A value is also the proof that the processor has the instructions.
pub trait Quad:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn load(self, lanes: [u64; 4]) -> Self;
    fn lanes(self) -> [u64; 4];
    /// `value` in the low 32 bits of each lane, and anything above them.
    fn splat_narrow(self, value: u32) -> Self;
    /// The products of the low 32 bits.
    fn narrow_mul(self, other: Self) -> Self;
    /// Each lane, or that of `other` where its top bit is set.
    fn unless_negative(self, other: Self) -> Self;

    #[inline(always)]
    fn splat(self, value: u64) -> Self {
        self.load([value; 4])
    }
}

/// Runs `$kernel` with `$zero` as the fastest [`Quad`] that the processor has and the user allows.
macro_rules! with_quads {
    (|$zero:ident| $kernel:expr) => {
        'kernel: {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = ringseal_scheme::internal::SimdLevel::allowed().avx2() {
                ringseal_scheme::internal::vectorised(
                    #[inline(always)]
                    || {
                        let $zero = $crate::quad::avx2::Avx2::zero(avx2);
                        $kernel
                    },
                );
                break 'kernel;
            }
            let $zero = $crate::quad::Portable([0; 4]);
            $kernel;
            break 'kernel;
        }
    };
}
pub(crate) use with_quads;

macro_rules! operators {
    ($type:ty: $($trait:ident $name:ident($left:ident, $right:ident: $other:ty) => $value:expr;)*) => {$(
        impl $trait<$other> for $type {
            type Output = Self;
            #[inline(always)]
            fn $name(self, $right: $other) -> Self {
                let $left = self;
                $value
            }
        }
    )*};
}

#[derive(Clone, Copy)]
pub struct Portable(pub [u64; 4]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, each: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([each(a, e), each(b, f), each(c, g), each(d, h)])
    }
}

operators! { Portable:
    Add add(a, b: Self) => a.zip(b, u64::wrapping_add);
    Sub sub(a, b: Self) => a.zip(b, u64::wrapping_sub);
    BitAnd bitand(a, b: Self) => a.zip(b, u64::bitand);
    Shl shl(a, bits: u32) => a.zip(a, |lane, _| lane << bits);
    Shr shr(a, bits: u32) => a.zip(a, |lane, _| lane >> bits);
}

impl Quad for Portable {
    #[inline(always)]
    fn load(self, lanes: [u64; 4]) -> Self {
        Self(lanes)
    }

    #[inline(always)]
    fn lanes(self) -> [u64; 4] {
        self.0
    }

    #[inline(always)]
    fn splat_narrow(self, value: u32) -> Self {
        self.splat(value.into())
    }

    #[inline(always)]
    fn narrow_mul(self, other: Self) -> Self {
        self.zip(other, |a, b| u64::from(a as u32) * u64::from(b as u32))
    }

    #[inline(always)]
    fn unless_negative(self, other: Self) -> Self {
        self.zip(other, |a, b| if a >> 63 == 0 { a } else { b })
    }
}

#[cfg(target_arch = "x86_64")]
pub mod avx2 {
    use std::arch::x86_64::__m256i;

    use pulp::{cast, x86::V3};

    use super::*;

    #[derive(Clone, Copy)]
    pub struct Avx2(V3, __m256i);

    impl Avx2 {
        #[inline(always)]
        pub fn zero(token: V3) -> Self {
            Self(token, cast([0u64; 4]))
        }
    }

    operators! { Avx2:
        Add add(a, b: Self) => Self(a.0, a.0.avx2._mm256_add_epi64(a.1, b.1));
        Sub sub(a, b: Self) => Self(a.0, a.0.avx2._mm256_sub_epi64(a.1, b.1));
        BitAnd bitand(a, b: Self) => Self(a.0, a.0.avx2._mm256_and_si256(a.1, b.1));
        Shl shl(a, bits: u32) => Self(a.0, a.0.avx2._mm256_sllv_epi64(a.1, a.splat(bits.into()).1));
        Shr shr(a, bits: u32) => Self(a.0, a.0.avx2._mm256_srlv_epi64(a.1, a.splat(bits.into()).1));
    }

    impl Quad for Avx2 {
        #[inline(always)]
        fn load(self, lanes: [u64; 4]) -> Self {
            Self(self.0, cast(lanes))
        }

        #[inline(always)]
        fn lanes(self) -> [u64; 4] {
            cast(self.1)
        }

        #[inline(always)]
        fn splat_narrow(self, value: u32) -> Self {
            Self(self.0, self.0.avx._mm256_set1_epi32(value as i32))
        }

        #[inline(always)]
        fn narrow_mul(self, other: Self) -> Self {
            Self(self.0, self.0.avx2._mm256_mul_epu32(self.1, other.1))
        }

        #[inline(always)]
        fn unless_negative(self, other: Self) -> Self {
            let (own, other) = (cast(self.1), cast(other.1));
            Self(self.0, cast(self.0.avx._mm256_blendv_pd(own, other, own)))
        }
    }
}
