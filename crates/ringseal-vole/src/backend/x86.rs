//! The back ends for AES-NI and carry-less multiplication, on 128-bit and on 256-bit registers.
//!
//! Both types are private, and [`try_run`] hands one to a task only after checking the processor.
//! So wherever their methods run, their instructions exist. Each `unsafe` here rests on that alone.

use std::{
    arch::x86_64::*,
    hint::black_box,
    ops::{Add, Mul},
    slice,
};

use bytemuck::cast;
use ringseal_scheme::internal::SimdLevel;

use super::{KEYS_AT_ONCE, Task, Vector, Wire};
use crate::block::Block;

/// Gives the task back if `level` or the processor allows neither type.
pub fn try_run<T: Task>(level: SimdLevel, task: T) -> Result<T::Output, T> {
    if level.has_wide_aes() {
        Ok(task.run::<Wide>())
    } else if level.has_aes_ni() {
        Ok(task.run::<Narrow>())
    } else {
        Err(task)
    }
}

/// What `x^128` reduces to.
const X_128: u128 = 0x87;

const ROUND_CONSTANTS: [u32; 10] = [1, 2, 4, 8, 16, 32, 64, 128, 0x1b, 0x36];

/// The blocks in flight in a stream. It divides the columns of both schemes, 35 and 77 blocks.
const RUN: usize = 7;

/// Keeps a loop over rounds a loop. Unrolled, it is reordered to finish one block before it starts
/// the next, and the processor waits on each round.
#[inline(always)]
fn rolled<T>(rounds: &[T]) -> slice::Iter<'_, T> {
    rounds[..black_box(rounds.len())].iter()
}

macro_rules! vector {
    (
        $name:ident($register:ty), $lanes:literal, $features:literal,
        $xor:ident, $clmul:ident, $round:ident, $last_round:ident,
        $shuffle:ident, $shift_bytes:ident, $shift_halves:ident
    ) => {
        #[derive(Clone, Copy)]
        struct $name($register);

        impl $name {
            /// The round key after `self`.
            #[inline(always)]
            fn next_key(self, round_constant: u32) -> Self {
                let each_word = |word: u32| cast([word; 4 * $lanes]);
                // SAFETY: the processor has the instructions, as the top of the file explains.
                unsafe {
                    // With the rotated last word in every column, a last round is `SubWord`.
                    let rotated = $shuffle(self.0, each_word(0x0c0f_0e0d));
                    let word = $last_round(rotated, each_word(round_constant));
                    let sums = $xor(self.0, $shift_halves::<32>(self.0));
                    // Copies the second word to the last two, and clears the first two.
                    let second = cast([[0x8080_8080_8080_8080u64, 0x0706_0504_0706_0504]; $lanes]);
                    Self($xor($xor(sums, $shuffle(sums, second)), word))
                }
            }

            #[inline(always)]
            fn round(self, key: Self) -> Self {
                // SAFETY: the processor has the instruction, as the top of the file explains.
                Self(unsafe { $round(self.0, key.0) })
            }

            #[inline(always)]
            fn last_round(self, key: Self) -> Self {
                // SAFETY: the processor has the instruction, as the top of the file explains.
                Self(unsafe { $last_round(self.0, key.0) })
            }

            /// The product of the halves that `HALVES` picks.
            #[inline(always)]
            fn carryless<const HALVES: i32>(self, other: Self) -> Self {
                // SAFETY: the processor has the instruction, as the top of the file explains.
                Self(unsafe { $clmul::<HALVES>(self.0, other.0) })
            }

            /// `self·x^64`, reduced.
            #[inline(always)]
            fn times_x_64(self) -> Self {
                // SAFETY: the processor has the instruction, as the top of the file explains.
                let low = Self(unsafe { $shift_bytes::<8>(self.0) });
                low + self.carryless::<0x01>(Self::splat(Block::new(X_128)))
            }

            #[inline(always)]
            fn add_runs<const N: usize>(
                keys: &[Self; 11],
                blocks: &[Self],
                total: &mut [Self],
                sum: &mut [Self],
            ) {
                let middle = rolled(keys[1..10].as_chunks::<3>().0);
                let outputs = total.as_chunks_mut::<N>().0.iter_mut();
                let outputs = outputs.zip(sum.as_chunks_mut::<N>().0);
                for (blocks, (total, sum)) in blocks.as_chunks::<N>().0.iter().zip(outputs) {
                    let mut states = *blocks;
                    for state in &mut states {
                        *state = *state + keys[0];
                    }
                    for three in middle.clone() {
                        for state in &mut states {
                            *state = state.round(three[0]).round(three[1]).round(three[2]);
                        }
                    }
                    for i in 0..N {
                        total[i] = states[i].last_round(keys[10] + total[i]);
                        sum[i] = sum[i] + total[i];
                    }
                }
            }
        }

        impl Default for $name {
            #[inline(always)]
            fn default() -> Self {
                Self::splat(Block::ZERO)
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

        impl Mul for $name {
            type Output = Self;

            #[inline(always)]
            fn mul(self, other: Self) -> Self {
                Self::dot(std::iter::once((self, other)))
            }
        }

        impl Wire for $name {
            #[inline(always)]
            fn bit(bit: u8) -> Self {
                Self::splat(Block::new(bit.into()))
            }

            #[inline(always)]
            fn accelerated<T>(work: impl FnOnce() -> T) -> T {
                #[target_feature(enable = $features)]
                fn with_features<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: these are the features that `try_run` has checked.
                unsafe { with_features(work) }
            }
        }

        impl Vector for $name {
            const LANES: usize = $lanes;
            type Single = Narrow;
            type Schedule = [Self; 11];

            #[inline(always)]
            fn splat(block: Block) -> Self {
                Self(cast([cast::<_, __m128i>(block); $lanes]))
            }

            #[inline(always)]
            fn load(blocks: &[Block]) -> Self {
                Self(cast(
                    *blocks.first_chunk::<$lanes>().expect("a block a lane"),
                ))
            }

            #[inline(always)]
            fn lane(self, lane: usize) -> Block {
                cast(cast::<_, [__m128i; $lanes]>(self.0)[lane])
            }

            #[inline(always)]
            fn dot(terms: impl Iterator<Item = (Self, Self)>) -> Self {
                let [mut low, mut middle, mut high] = [Self::default(); 3];
                for (a, b) in terms {
                    low = low + a.carryless::<0x00>(b);
                    middle = middle + a.carryless::<0x01>(b) + a.carryless::<0x10>(b);
                    high = high + a.carryless::<0x11>(b);
                }
                low + (middle + high.times_x_64()).times_x_64()
            }

            #[inline(always)]
            fn encrypt_pairs(keys: &[Self; KEYS_AT_ONCE], pairs: &mut [[Self; 2]; KEYS_AT_ONCE]) {
                let mut keys = *keys;
                for (&key, [a, b]) in keys.iter().zip(&mut *pairs) {
                    (*a, *b) = (*a + key, *b + key);
                }
                for &constant in rolled(&ROUND_CONSTANTS[..9]) {
                    for (key, [a, b]) in keys.iter_mut().zip(&mut *pairs) {
                        *key = key.next_key(constant);
                        (*a, *b) = (a.round(*key), b.round(*key));
                    }
                }
                for (key, [a, b]) in keys.iter().zip(pairs) {
                    let key = key.next_key(ROUND_CONSTANTS[9]);
                    (*a, *b) = (a.last_round(key), b.last_round(key));
                }
            }

            #[inline(always)]
            fn with_schedules(keys: &[Self; KEYS_AT_ONCE], mut each: impl FnMut(&[Self; 11])) {
                let (mut keys, mut schedules) = (*keys, [[Self::default(); 11]; KEYS_AT_ONCE]);
                for (schedule, key) in schedules.iter_mut().zip(keys) {
                    schedule[0] = key;
                }
                for (round, &constant) in rolled(&ROUND_CONSTANTS).enumerate().take(10) {
                    for (schedule, key) in schedules.iter_mut().zip(&mut keys) {
                        *key = key.next_key(constant);
                        schedule[round + 1] = *key;
                    }
                }
                for schedule in &schedules {
                    each(schedule);
                }
            }

            #[inline(always)]
            fn add_stream(
                keys: &[Self; 11],
                blocks: &[Self],
                total: &mut [Self],
                sum: &mut [Self],
            ) {
                let rest = blocks.len() - blocks.len() % RUN;
                Self::add_runs::<RUN>(keys, blocks, total, sum);
                Self::add_runs::<1>(keys, &blocks[rest..], &mut total[rest..], &mut sum[rest..]);
            }
        }
    };
}

vector! {
    Narrow(__m128i), 1, "aes,pclmulqdq,ssse3",
    _mm_xor_si128, _mm_clmulepi64_si128, _mm_aesenc_si128, _mm_aesenclast_si128,
    _mm_shuffle_epi8, _mm_slli_si128, _mm_slli_epi64
}

vector! {
    Wide(__m256i), 2, "aes,pclmulqdq,avx2,vaes,vpclmulqdq",
    _mm256_xor_si256, _mm256_clmulepi64_epi128, _mm256_aesenc_epi128, _mm256_aesenclast_epi128,
    _mm256_shuffle_epi8, _mm256_slli_si256, _mm256_slli_epi64
}
