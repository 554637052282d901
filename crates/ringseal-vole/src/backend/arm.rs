//! Arm's AES and PMULL instructions.
//!
//! The type is private, and [`backend`] gives out its kernels only after checking the processor.
//! So wherever its methods run, their instructions exist. Each `unsafe` call rests on that alone.

use std::{arch::aarch64::*, mem::transmute, ops::Add};

use ringseal_scheme::internal::SimdLevel;

use super::{
    Backend,
    field::{Kernels, Vector},
    instructions::{Aes, Instructions},
};
use crate::block::Block;

pub fn backend(level: SimdLevel) -> Option<Backend> {
    level.has_arm_aes().then_some(Backend {
        level,
        field: &Kernels::<Neon>::NEW,
        prg: &Instructions::<Neon>::NEW,
    })
}

/// Turns the last word of a key by one byte, and copies it to every column.
const TURNED_LAST_WORD: Block = Block::new(0x0c0f_0e0d_0c0f_0e0d_0c0f_0e0d_0c0f_0e0d);

#[derive(Clone, Copy)]
struct Neon(uint8x16_t);

impl Neon {
    #[inline(always)]
    fn in_both_halves(word: u64) -> Self {
        Self::splat(Block::from_halves([word; 2]))
    }

    /// The 16 bytes from byte `FROM` of `self` and then `next`.
    #[inline(always)]
    fn window<const FROM: i32>(self, next: Self) -> Self {
        // SAFETY: the processor has the instruction, as the top of the file explains.
        Self(unsafe { vextq_u8::<FROM>(self.0, next.0) })
    }
}

// The intrinsics of `aes` are inlined only into a function that names that feature.

#[inline]
#[target_feature(enable = "aes")]
fn half_products(a: uint8x16_t, b: uint8x16_t) -> [Neon; 2] {
    let (a, b) = (vreinterpretq_p64_u8(a), vreinterpretq_p64_u8(b));
    let low = vreinterpretq_u8_p128(vmull_p64(vgetq_lane_p64::<0>(a), vgetq_lane_p64::<0>(b)));
    [Neon(low), Neon(vreinterpretq_u8_p128(vmull_high_p64(a, b)))]
}

#[inline]
#[target_feature(enable = "aes")]
fn add_key_and_substitute(state: uint8x16_t, key: uint8x16_t) -> uint8x16_t {
    vaeseq_u8(state, key)
}

#[inline]
#[target_feature(enable = "aes")]
fn mix_columns(state: uint8x16_t) -> uint8x16_t {
    vaesmcq_u8(state)
}

impl Add for Neon {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: the processor has the instruction, as the top of the file explains.
        Self(unsafe { veorq_u8(self.0, other.0) })
    }
}

impl Vector for Neon {
    const LANES: usize = 1;
    type Blocks = [Block; 1];
    type Single = Self;

    #[inline(always)]
    fn accelerated<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "neon,aes")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: these are the features that `backend` has checked.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn splat(block: Block) -> Self {
        // SAFETY: both types are plain bytes.
        Self(unsafe { transmute::<Block, uint8x16_t>(block) })
    }

    #[inline(always)]
    fn load([block]: [Block; 1]) -> Self {
        Self::splat(block)
    }

    #[inline(always)]
    fn store(self) -> [Block; 1] {
        // SAFETY: both types are plain bytes.
        [unsafe { transmute::<uint8x16_t, Block>(self.0) }]
    }

    #[inline(always)]
    fn half_products(self, other: Self) -> [Self; 2] {
        // SAFETY: the processor has the instructions, as the top of the file explains.
        unsafe { half_products(self.0, other.0) }
    }

    #[inline(always)]
    fn product(self, other: Self) -> [Self; 3] {
        let [low, high] = self.half_products(other);
        let [one, another] = self.half_products(other.window::<8>(other));
        [low, one + another, high]
    }

    #[inline(always)]
    fn times_x_64(self) -> Self {
        // `x^128` reduces to this.
        let [_, high] = self.half_products(Self::in_both_halves(0x87));
        Self::splat(Block::ZERO).window::<8>(self) + high
    }

    #[inline(always)]
    fn times_small(self, factor: u16) -> Self {
        let [low, high] = self.half_products(Self::in_both_halves(factor.into()));
        low + high.times_x_64()
    }
}

/// Arm's round adds the key first, so a step is the end of one round and most of the next.
impl Aes for Neon {
    #[inline(always)]
    fn first_step(self, key: Self) -> Self {
        // SAFETY: the processor has the instruction, as the top of the file explains.
        Self(unsafe { add_key_and_substitute(self.0, key.0) })
    }

    #[inline(always)]
    fn step(self, key: Self) -> Self {
        // SAFETY: the processor has the instruction, as the top of the file explains.
        Self(unsafe { mix_columns(self.0) }).first_step(key)
    }

    #[inline(always)]
    fn last_step(self, key: Self) -> Self {
        self + key
    }

    #[inline(always)]
    fn next_key(self, round_constant: u8) -> Self {
        let zero = Self::splat(Block::ZERO);
        // SAFETY: the processor has the instruction, as the top of the file explains.
        let turned = Self(unsafe { vqtbl1q_u8(self.0, Self::splat(TURNED_LAST_WORD).0) });
        let constant = Self::in_both_halves(u64::from(round_constant) * 0x1_0000_0001);
        let sums = self + zero.window::<12>(self);
        // With one word in every column, a first step is `SubWord`.
        sums + zero.window::<8>(sums) + constant + turned.first_step(zero)
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        // SAFETY: the processor has the instruction, as the top of the file explains.
        unsafe {
            let (a, b) = (vreinterpretq_u32_u8(self.0), vreinterpretq_u32_u8(other.0));
            Self(vreinterpretq_u8_u32(vaddq_u32(a, b)))
        }
    }
}
