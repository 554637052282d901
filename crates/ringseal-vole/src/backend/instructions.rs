//! PRG on a processor's AES instructions, with a key in each lane.

use std::{hint::black_box, marker::PhantomData, slice};

use bytemuck::Zeroable;
use ringseal_scheme::internal::Wiped;

use super::{
    field::{Vector, vectors},
    prg::{Leaves, Pair, Prg, ROUND_CONSTANTS, Totals, counter},
};
use crate::block::Block;

/// The vectors of keys that are expanded side by side, which hides the latency of each.
const KEYS_AT_ONCE: usize = 4;

/// The most seeds that those vectors hold.
const MOST_SEEDS: usize = KEYS_AT_ONCE * 4;

/// The blocks in flight in a stream. It divides the columns of both schemes, 35 and 77 blocks.
const RUN: usize = 7;

/// AES-128 in eleven steps, of which each takes one round key. Processors cut the rounds at
/// different places.
pub trait Aes: Vector {
    fn first_step(self, key: Self) -> Self;

    fn step(self, key: Self) -> Self;

    /// The key is added last.
    fn last_step(self, key: Self) -> Self;

    /// The round key after `self`.
    fn next_key(self, round_constant: u8) -> Self;

    /// Adds each 32-bit word as a number.
    fn add_words(self, other: Self) -> Self;
}

/// Keeps a loop over rounds a loop on x86. Unrolled, it is reordered to finish one block before it
/// starts the next, and the processor waits on each round. Arm fuses instructions across rounds.
#[inline(always)]
fn rolled<T>(rounds: &[T]) -> slice::Iter<'_, T> {
    match cfg!(target_arch = "x86_64") {
        true => rounds[..black_box(rounds.len())].iter(),
        false => rounds.iter(),
    }
}

/// The first `KEYS_AT_ONCE` vectors of `blocks`.
#[inline(always)]
fn load_all<V: Vector>(blocks: &[Block]) -> [V; KEYS_AT_ONCE] {
    let mut all = [V::splat(Block::ZERO); KEYS_AT_ONCE];
    for (vector, &blocks) in all.iter_mut().zip(&vectors::<V>(blocks)[..KEYS_AT_ONCE]) {
        *vector = V::load(blocks);
    }
    all
}

/// Encrypts two blocks under each key, and shows `keep` the round keys as they are made.
#[inline(always)]
fn encrypt_pairs<V: Aes>(
    seeds: &[Block],
    mut states: [[V; 2]; KEYS_AT_ONCE],
    pairs: &mut [Pair],
    mut keep: impl FnMut(usize, &[V; KEYS_AT_ONCE]),
) {
    let mut keys = load_all::<V>(seeds);
    for (&key, [a, b]) in keys.iter().zip(&mut states) {
        (*a, *b) = (a.first_step(key), b.first_step(key));
    }
    keep(0, &keys);
    for (round, &constant) in rolled(&ROUND_CONSTANTS[..9]).enumerate() {
        for (key, [a, b]) in keys.iter_mut().zip(&mut states) {
            *key = key.next_key(constant);
            (*a, *b) = (a.step(*key), b.step(*key));
        }
        keep(round + 1, &keys);
    }
    let pairs = &mut pairs[..KEYS_AT_ONCE * V::LANES];
    for (index, (key, [a, b])) in keys.iter_mut().zip(states).enumerate() {
        *key = key.next_key(ROUND_CONSTANTS[9]);
        let (a, b) = (a.last_step(*key).store(), b.last_step(*key).store());
        for lane in 0..V::LANES {
            pairs[index * V::LANES + lane] = [a.as_ref()[lane], b.as_ref()[lane]];
        }
    }
    keep(10, &keys);
}

/// Blocks on a boundary that no load of theirs crosses.
#[derive(Clone, Copy)]
#[repr(C)]
struct Aligned<V: Vector>([V; 0], V::Blocks);

impl<V: Vector> Default for Aligned<V> {
    fn default() -> Self {
        Self([], Zeroable::zeroed())
    }
}

/// Adds the encryptions of whole runs of `blocks` to `running`, and then `running` to `filed`.
#[inline(always)]
fn add_runs<V: Aes, const N: usize>(
    keys: &[V; 11],
    blocks: &[Block],
    running: &mut [Aligned<V>],
    filed: &mut [Aligned<V>],
) {
    let middle = rolled(keys[1..10].as_chunks::<3>().0);
    let outputs = running.as_chunks_mut::<N>().0.iter_mut();
    let outputs = outputs.zip(filed.as_chunks_mut::<N>().0);
    for (blocks, (running, filed)) in blocks.as_chunks::<N>().0.iter().zip(outputs) {
        let mut states = [keys[0]; N];
        for (state, &block) in states.iter_mut().zip(blocks) {
            *state = V::splat(block).first_step(keys[0]);
        }
        for three in middle.clone() {
            for state in &mut states {
                *state = state.step(three[0]).step(three[1]).step(three[2]);
            }
        }
        for i in 0..N {
            let total = states[i].last_step(keys[10] + V::load(running[i].1));
            running[i].1 = total.store();
            filed[i].1 = (V::load(filed[i].1) + total).store();
        }
    }
}

pub struct Instructions<V>(PhantomData<fn() -> V>);

impl<V: Aes> Instructions<V> {
    pub const NEW: Self = Self(PhantomData);
    const BATCH: usize = KEYS_AT_ONCE * V::LANES;
}

impl<V: Aes> Prg for Instructions<V> {
    fn expand(&self, seeds: &[Block], first: Block, pairs: &mut [Pair]) {
        let rest = seeds.len() % Self::BATCH;
        if rest > 0 {
            let whole = seeds.len() - rest;
            let mut padded = [Block::ZERO; MOST_SEEDS];
            let mut outputs = [Pair::default(); MOST_SEEDS];
            padded[..rest].copy_from_slice(&seeds[whole..]);
            let first = counter(first, whole as u32, 0);
            self.expand(&padded[..Self::BATCH], first, &mut outputs);
            pairs[whole..].copy_from_slice(&outputs[..rest]);
        }
        let firsts: [_; MOST_SEEDS] = std::array::from_fn(|i| counter(first, i as u32, 0));
        V::accelerated(
            #[inline(always)]
            move || {
                let to_second = V::splat(counter(Block::ZERO, 0, 1));
                let to_next_batch = V::splat(counter(Block::ZERO, Self::BATCH as u32, 0));
                let mut firsts = load_all::<V>(&firsts);
                for batch in 0..seeds.len() / Self::BATCH {
                    let mut states = [[to_second; 2]; KEYS_AT_ONCE];
                    for (pair, first) in states.iter_mut().zip(&mut firsts) {
                        *pair = [*first, first.add_words(to_second)];
                        *first = first.add_words(to_next_batch);
                    }
                    let at = batch * Self::BATCH;
                    encrypt_pairs(&seeds[at..], states, &mut pairs[at..], |_, _| ());
                }
            },
        );
    }

    fn sum_streams(&self, leaves: Leaves, commitments: &mut [Pair]) -> Wiped<Block> {
        let mut totals = Totals::<Aligned<V>>::new(leaves, V::LANES);
        V::accelerated(
            #[inline(always)]
            || {
                let (blocks, [a, b]) = (leaves.stream, leaves.commitment);
                let pair = [V::splat(a), V::splat(b)];
                let rest = blocks.len() - blocks.len() % RUN;
                let mut schedules = [[pair[0]; 11]; KEYS_AT_ONCE];
                for batch in 0..leaves.seeds.len() / Self::BATCH {
                    let at = batch * Self::BATCH;
                    encrypt_pairs(
                        &leaves.seeds[at..],
                        [pair; KEYS_AT_ONCE],
                        &mut commitments[at..],
                        #[inline(always)]
                        |round, keys| {
                            for (schedule, &key) in schedules.iter_mut().zip(keys) {
                                schedule[round] = key;
                            }
                        },
                    );
                    for keys in &schedules {
                        let (running, filed) = totals.next_batch();
                        add_runs::<V, RUN>(keys, blocks, running, filed);
                        let (running, filed) = (&mut running[rest..], &mut filed[rest..]);
                        add_runs::<V, 1>(keys, &blocks[rest..], running, filed);
                    }
                }
            },
        );
        totals.finish(|vector| bytemuck::cast_slice_mut(slice::from_mut(&mut vector.1)))
    }
}
