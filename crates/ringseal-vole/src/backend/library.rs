//! PRG from the `aes` crate, where it finds AES instructions that no other back end may use.

use std::slice;

use aes::{
    Aes128Enc,
    cipher::{BlockCipherEncrypt, KeyInit},
    hazmat::{self, Block8},
};
use ringseal_scheme::internal::Wiped;

use super::prg::{Leaves, Pair, Prg, ROUND_CONSTANTS, Totals, counter};
use crate::block::{Block, bytes_of, bytes_of_mut};

/// The keys whose rounds take turns, which hides the latency of each. A multiple of eight.
const KEYS: usize = 32;

pub struct Library;

pub fn theirs(blocks: &[Block]) -> &[aes::Block] {
    aes::Block::slice_as_chunks(bytes_of(blocks)).0
}

pub fn theirs_mut(blocks: &mut [Block]) -> &mut [aes::Block] {
    aes::Block::slice_as_chunks_mut(bytes_of_mut(blocks)).0
}

/// A whole round on each state, under its own key.
fn round(states: &mut [Block], keys: &[Block]) {
    let states = Block8::slice_as_chunks_mut(theirs_mut(states)).0;
    for (states, keys) in states
        .iter_mut()
        .zip(Block8::slice_as_chunks(theirs(keys)).0)
    {
        hazmat::cipher_round_par(states, keys);
    }
}

/// Turns each round key into the next.
fn next_keys(keys: &mut [Block; KEYS], round_constant: u8) {
    // ShiftRows then fills column `c` with byte `c + 1` of the last word, and MixColumns keeps such a column.
    let mut spread = [Block::ZERO; KEYS];
    for (spread, key) in spread.iter_mut().zip(&*keys) {
        let reversed = key.words()[3].swap_bytes();
        let turned = |bytes: u32| reversed.rotate_left(8 * bytes);
        *spread = Block::from_words([turned(2), turned(3), turned(0), turned(1)]);
    }
    round(&mut spread, &[Block::ZERO; KEYS]);
    for (key, spread) in keys.iter_mut().zip(&spread) {
        let [a, b, c, d] = spread.words();
        let word = a & 0xff | b & 0xff00 | c & 0xff_0000 | d & 0xff00_0000;
        let (mut words, mut sum) = (key.words(), word ^ u32::from(round_constant));
        for word in &mut words {
            sum ^= *word;
            *word = sum;
        }
        *key = Block::from_words(words);
    }
}

impl Prg for Library {
    /// By single rounds, since setting up the crate's cipher takes longer than two blocks do.
    fn expand(&self, seeds: &[Block], first: Block, pairs: &mut [Pair]) {
        for (batch, seeds) in seeds.chunks(KEYS).enumerate() {
            let (mut keys, mut states) = ([Block::ZERO; KEYS], [[Block::ZERO; KEYS]; 2]);
            keys[..seeds.len()].copy_from_slice(seeds);
            for (index, states) in (0..).zip(&mut states) {
                for (at, state) in states.iter_mut().enumerate() {
                    *state = keys[at] + counter(first, (KEYS * batch + at) as u32, index);
                }
            }
            for &constant in &ROUND_CONSTANTS[..9] {
                next_keys(&mut keys, constant);
                states.iter_mut().for_each(|states| round(states, &keys));
            }
            next_keys(&mut keys, ROUND_CONSTANTS[9]);
            let pairs = &mut pairs[KEYS * batch..][..seeds.len()];
            for (index, states) in states.iter_mut().enumerate() {
                round(states, &[Block::ZERO; KEYS]);
                (theirs_mut(states).iter_mut()).for_each(hazmat::inv_mix_columns);
                for (at, pair) in pairs.iter_mut().enumerate() {
                    pair[index] = states[at] + keys[at];
                }
            }
        }
    }

    fn sum_streams(&self, leaves: Leaves, commitments: &mut [Pair]) -> Wiped<Block> {
        let mut totals = Totals::<Block>::new(leaves, 1);
        let counters = [&leaves.commitment, leaves.stream].concat();
        let mut blocks = Wiped::zeroed(counters.len());
        for (seed, commitment) in leaves.seeds.iter().zip(commitments) {
            let cipher = Aes128Enc::new(&seed.0.into());
            let done = cipher.encrypt_blocks_b2b(theirs(&counters), theirs_mut(&mut blocks));
            done.expect("as many blocks as counters");
            *commitment = [blocks[0], blocks[1]];
            let (running, filed) = totals.next_batch();
            add_twice(&blocks[2..], running, filed);
        }
        totals.finish(slice::from_mut)
    }
}

/// Apart, the compiler knows that the three do not overlap.
#[inline(never)]
fn add_twice(stream: &[Block], running: &mut [Block], filed: &mut [Block]) {
    for ((running, filed), &block) in running.iter_mut().zip(filed).zip(stream) {
        *running += block;
        *filed += *running;
    }
}
