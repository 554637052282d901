//! AES-NI and carry-less multiplication, on registers of 128, 256 and 512 bits.
//!
//! The types are private, and [`backend`] gives out their kernels only after checking the processor.
//! So wherever their methods run, their instructions exist. Each `unsafe` call rests on that alone.

use std::{arch::x86_64::*, mem::transmute, ops::Add};

use ringseal_scheme::internal::SimdLevel;

use super::{
    Backend,
    field::{Kernels, Vector},
    instructions::{Aes, Instructions},
};
use crate::block::Block;

pub fn backend(level: SimdLevel) -> Option<Backend> {
    if level.has_avx512_aes() {
        Some(Avx512::backend(level))
    } else if level.has_wide_aes() {
        Some(Avx2::backend(level))
    } else if level.has_aes_ni() {
        Some(AesNi::backend(level))
    } else {
        None
    }
}

/// What `x^128` reduces to.
const X_128: Block = Block::new(0x87);

/// Turns the last word of a key by one byte, and copies it to every column.
const TURNED_LAST_WORD: Block = Block::new(0x0c0f_0e0d_0c0f_0e0d_0c0f_0e0d_0c0f_0e0d);

/// Copies the second word to the last two, and clears the first two.
const SECOND_WORD_UP: Block = Block::new(0x0706_0504_0706_0504_8080_8080_8080_8080);

macro_rules! vector {
    (
        $name:ident($register:ty), $lanes:literal, $features:literal, $broadcast:path,
        $xor:ident, $clmul:ident, $round:ident, $last_round:ident,
        $shuffle:ident, $shift_bytes:ident, $shift_halves:ident, $add_words:ident, $each_word:ident
    ) => {
        #[derive(Clone, Copy)]
        struct $name($register);

        impl $name {
            fn backend(level: SimdLevel) -> Backend {
                Backend {
                    level,
                    field: &Kernels::<Self>::NEW,
                    prg: &Instructions::<Self>::NEW,
                }
            }

            /// The product of the halves that `HALVES` picks.
            #[inline(always)]
            fn carryless<const HALVES: i32>(self, other: Self) -> Self {
                // SAFETY: the processor has the instruction, as the top of the file explains.
                Self(unsafe { $clmul::<HALVES>(self.0, other.0) })
            }

            #[inline(always)]
            fn shuffled(self, sources: Block) -> Self {
                // SAFETY: the processor has the instruction, as the top of the file explains.
                Self(unsafe { $shuffle(self.0, Self::splat(sources).0) })
            }
        }

        impl Add for $name {
            type Output = Self;

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                // SAFETY: the processor has the instruction, as the top of the file explains.
                Self(unsafe { $xor(self.0, other.0) })
            }
        }

        impl Vector for $name {
            const LANES: usize = $lanes;
            type Blocks = [Block; $lanes];
            type Single = AesNi;

            #[inline(always)]
            fn accelerated<T>(work: impl FnOnce() -> T) -> T {
                #[target_feature(enable = $features)]
                fn with_features<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: these are the features that `backend` has checked.
                unsafe { with_features(work) }
            }

            #[inline(always)]
            fn splat(block: Block) -> Self {
                // SAFETY: any 16 bytes are a register, and the processor has the instruction.
                Self(unsafe { $broadcast(transmute::<Block, __m128i>(block)) })
            }

            #[inline(always)]
            fn load(blocks: Self::Blocks) -> Self {
                // SAFETY: both types are plain bytes.
                Self(unsafe { transmute::<Self::Blocks, $register>(blocks) })
            }

            #[inline(always)]
            fn store(self) -> Self::Blocks {
                // SAFETY: both types are plain bytes.
                unsafe { transmute::<$register, Self::Blocks>(self.0) }
            }

            #[inline(always)]
            fn half_products(self, other: Self) -> [Self; 2] {
                [self.carryless::<0x00>(other), self.carryless::<0x11>(other)]
            }

            #[inline(always)]
            fn product(self, other: Self) -> [Self; 3] {
                let [low, high] = self.half_products(other);
                let middle = self.carryless::<0x01>(other) + self.carryless::<0x10>(other);
                [low, middle, high]
            }

            #[inline(always)]
            fn times_x_64(self) -> Self {
                // SAFETY: the processor has the instruction, as the top of the file explains.
                let low = Self(unsafe { $shift_bytes::<8>(self.0) });
                low + self.carryless::<0x01>(Self::splat(X_128))
            }

            #[inline(always)]
            fn times_small(self, factor: u16) -> Self {
                let factor = Self::splat(Block::from_halves([factor.into(); 2]));
                let [low, high] = self.half_products(factor);
                low + high.times_x_64()
            }
        }

        impl Aes for $name {
            #[inline(always)]
            fn first_step(self, key: Self) -> Self {
                self + key
            }

            #[inline(always)]
            fn step(self, key: Self) -> Self {
                // SAFETY: the processor has the instruction, as the top of the file explains.
                Self(unsafe { $round(self.0, key.0) })
            }

            #[inline(always)]
            fn last_step(self, key: Self) -> Self {
                // SAFETY: the processor has the instruction, as the top of the file explains.
                Self(unsafe { $last_round(self.0, key.0) })
            }

            #[inline(always)]
            fn next_key(self, round_constant: u8) -> Self {
                // SAFETY: the processor has the instructions, as the top of the file explains.
                let (constant, shifted) = unsafe {
                    (
                        $each_word(round_constant.into()),
                        $shift_halves::<32>(self.0),
                    )
                };
                // With one word in every column, a last round is `SubWord`.
                let word = self.shuffled(TURNED_LAST_WORD).last_step(Self(constant));
                let sums = self + Self(shifted);
                sums + sums.shuffled(SECOND_WORD_UP) + word
            }

            #[inline(always)]
            fn add_words(self, other: Self) -> Self {
                // SAFETY: the processor has the instruction, as the top of the file explains.
                Self(unsafe { $add_words(self.0, other.0) })
            }
        }
    };
}

vector! {
    AesNi(__m128i), 1, "aes,pclmulqdq,ssse3", std::convert::identity,
    _mm_xor_si128, _mm_clmulepi64_si128, _mm_aesenc_si128, _mm_aesenclast_si128,
    _mm_shuffle_epi8, _mm_slli_si128, _mm_slli_epi64, _mm_add_epi32, _mm_set1_epi32
}

vector! {
    Avx2(__m256i), 2, "aes,pclmulqdq,avx2,vaes,vpclmulqdq", _mm256_broadcastsi128_si256,
    _mm256_xor_si256, _mm256_clmulepi64_epi128, _mm256_aesenc_epi128, _mm256_aesenclast_epi128,
    _mm256_shuffle_epi8, _mm256_slli_si256, _mm256_slli_epi64, _mm256_add_epi32, _mm256_set1_epi32
}

vector! {
    Avx512(__m512i), 4, "aes,pclmulqdq,avx512f,avx512bw,avx512vl,vaes,vpclmulqdq",
    _mm512_broadcast_i32x4,
    _mm512_xor_si512, _mm512_clmulepi64_epi128, _mm512_aesenc_epi128, _mm512_aesenclast_epi128,
    _mm512_shuffle_epi8, _mm512_bslli_epi128, _mm512_slli_epi64, _mm512_add_epi32, _mm512_set1_epi32
}
