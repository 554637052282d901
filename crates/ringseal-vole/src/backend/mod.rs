//! AES and GF(2^128), on each kind of processor. All of it takes constant time.
//!
//! The rest of the crate is generic in a [`Vector`], and [`Backend::run`] alone chooses one.

mod portable;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use std::ops::{Add, Mul};

pub use portable::Portable;
use ringseal_scheme::internal::SimdLevel;

use crate::block::Block;

/// The vectors of keys that are expanded side by side, which hides the latency of each.
pub const KEYS_AT_ONCE: usize = 4;

/// The most lanes that a vector has.
pub const MAX_LANES: usize = 2;

/// What a circuit of bits computes with: a ring in which `1 + 1 = 0`. The default is zero.
pub trait Wire: Copy + Default + Add<Output = Self> + Mul<Output = Self> {
    /// Zero or one.
    fn bit(bit: u8) -> Self;

    /// Runs `work` compiled for this type's instructions. Outside it each operation is a call, so
    /// put every hot loop in one, and mark the closure and what it calls `#[inline(always)]`.
    #[inline(always)]
    fn accelerated<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// [`Self::LANES`] blocks side by side. Its arithmetic is that of GF(2^128) in each lane.
pub trait Vector: Wire {
    const LANES: usize;

    /// The best vector of one lane on the same processor.
    type Single: Vector;

    /// An expanded AES-128 key for each lane.
    type Schedule;

    fn splat(block: Block) -> Self;

    /// Takes the first [`Self::LANES`] blocks.
    fn load(blocks: &[Block]) -> Self;

    fn lane(self, lane: usize) -> Block;

    /// `Σ a·b`, which needs only one reduction.
    fn dot(terms: impl Iterator<Item = (Self, Self)>) -> Self;

    /// Encrypts two blocks under each AES-128 key.
    fn encrypt_pairs(keys: &[Self; KEYS_AT_ONCE], pairs: &mut [[Self; 2]; KEYS_AT_ONCE]);

    /// Expands AES-128 keys, and gives each to `each` in order.
    fn with_schedules(keys: &[Self; KEYS_AT_ONCE], each: impl FnMut(&Self::Schedule));

    /// Adds the encryptions of `blocks` to `total`, and then `total` to `sum`.
    fn add_stream(schedule: &Self::Schedule, blocks: &[Self], total: &mut [Self], sum: &mut [Self]);
}

/// The first `KEYS_AT_ONCE` vectors of `blocks`.
#[inline(always)]
pub fn load_keys<V: Vector>(blocks: &[Block]) -> [V; KEYS_AT_ONCE] {
    let mut keys = [V::default(); KEYS_AT_ONCE];
    for (index, key) in keys.iter_mut().enumerate() {
        *key = V::load(&blocks[index * V::LANES..]);
    }
    keys
}

/// `1 / x`, as `x^(2^128 − 2)`.
pub fn inverse<V: Vector>(x: V) -> V {
    V::accelerated(
        #[inline(always)]
        || {
            let (mut square, mut product) = (x, V::bit(1));
            for _ in 1..128 {
                square = square * square;
                product = product * square;
            }
            product
        },
    )
}

/// Work that any vector can do.
pub trait Task {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// The best vectors that a level allows and the processor has.
#[derive(Debug, Clone, Copy)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub struct Backend(pub SimdLevel);

impl Backend {
    pub fn active() -> Self {
        Self(SimdLevel::allowed())
    }

    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[cfg(target_arch = "x86_64")]
        let task = match x86::try_run(self.0, task) {
            Ok(output) => return output,
            Err(task) => task,
        };
        task.run::<Portable>()
    }
}
