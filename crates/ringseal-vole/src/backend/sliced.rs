//! PRG without AES instructions. Each word holds one bit of the state under 128 keys.
//!
//! So ShiftRows costs nothing, the key schedule is sliced too, and streams are summed before their
//! bits are put back in order.

use std::{marker::PhantomData, mem, ops::Range};

use ringseal_scheme::internal::{Wiped, declassified};

use super::{
    prg::{Leaves, Pair, Prg, ROUND_CONSTANTS, Totals, counter},
    s_box::s_box,
    word::{Word, transpose},
};
use crate::block::Block;

const KEYS: usize = 128;

/// Block `i` holds bit `i` for each key.
type Byte = [Block; 8];

/// Sixteen bytes for each key, or after transposing, each key's block.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct State([Byte; 16]);

impl State {
    /// From up to one block for each key.
    fn sliced<W: Word>(blocks: &[Block]) -> Self {
        let mut state = Self::default();
        state.0.as_flattened_mut()[..blocks.len()].copy_from_slice(blocks);
        state.transposed::<W>();
        state
    }

    fn transposed<W: Word>(&mut self) -> &mut [Block] {
        let square: &mut [Block; KEYS] = bytemuck::cast_mut(&mut self.0);
        transpose::<W>(square);
        square
    }

    fn add<W: Word>(&mut self, other: &Self) {
        for (sum, term) in self.0.iter_mut().zip(&other.0) {
            *sum = sum_of::<W>(sum, term);
        }
    }
}

#[inline(always)]
fn load<W: Word>(byte: &Byte) -> [W; 8] {
    let mut words = [W::new(Block::ZERO); 8];
    for i in 0..8 {
        words[i] = W::new(byte[i]);
    }
    words
}

#[inline(always)]
fn sum_of<W: Word>(a: &Byte, b: &Byte) -> Byte {
    let mut sum = Byte::default();
    for i in 0..8 {
        sum[i] = (W::new(a[i]) + W::new(b[i])).block();
    }
    sum
}

/// Adds the same public byte for each key.
fn add_public(byte: &mut Byte, public: u8) {
    for (i, bit) in byte.iter_mut().enumerate() {
        if public >> i & 1 == 1 {
            *bit += Block::new(u128::MAX);
        }
    }
}

/// SubBytes.
#[inline(never)]
fn substitute<W: Word>(bytes: &mut [Byte]) {
    for byte in bytes {
        let words = s_box(load::<W>(byte));
        for i in 0..8 {
            byte[i] = words[i].block();
        }
    }
}

/// The byte that ShiftRows moves to place `at`.
#[inline(always)]
const fn shifted_from(at: usize) -> usize {
    5 * at % 16
}

/// Some columns of ShiftRows, MixColumns, the round key, and the next round's SubBytes.
#[inline(never)]
fn step<W: Word>(state: &State, key: &State, columns: Range<usize>, next: &mut State) {
    for column in columns.clone() {
        let byte = |row: usize| &state.0[shifted_from(4 * column + row)];
        let (keys, next) = (key.0.as_chunks().0, next.0.as_chunks_mut().0);
        mix::<W>(
            [byte(0), byte(1), byte(2), byte(3)],
            &keys[column],
            &mut next[column],
        );
    }
    substitute::<W>(&mut next.0[4 * columns.start..4 * columns.end]);
}

/// MixColumns and the round key.
#[inline(always)]
fn mix<W: Word>(bytes: [&Byte; 4], keys: &[Byte; 4], next: &mut [Byte; 4]) {
    // Row `r` is `2·d[r] + a[r + 1] + d[r + 2]`, where `d[r] = a[r] + a[r + 1]`.
    let bits = |i: usize| {
        let a = |row: usize| W::new(bytes[row][i]);
        let (a0, a1, a2, a3) = (a(0), a(1), a(2), a(3));
        ([a0, a1, a2, a3], [a0 + a1, a1 + a2, a2 + a3, a3 + a0])
    };
    let (_, highest) = bits(7);
    let mut lower = highest;
    for i in 0..8 {
        let (a, d) = bits(i);
        for row in 0..4 {
            // Doubling moves each bit up, and the highest comes back as `1b`.
            let doubled = match i {
                1 | 3 | 4 => lower[row] + highest[row],
                _ => lower[row],
            };
            let mixed = doubled + a[(row + 1) % 4] + d[(row + 2) % 4];
            next[row][i] = (mixed + W::new(keys[row][i])).block();
        }
        lower = d;
    }
}

/// AES under 128 keys. A counter mostly changes in one byte, so most of two rounds is kept.
struct Cipher<W> {
    keys: [State; 11],
    /// The block plus the first key.
    entered: State,
    /// The states after SubBytes in the first two rounds.
    kept: [State; 2],
    is_started: bool,
    word: PhantomData<W>,
}

impl<W: Word> Cipher<W> {
    fn new() -> Self {
        Self {
            keys: Default::default(),
            entered: State::default(),
            kept: Default::default(),
            is_started: false,
            word: PhantomData,
        }
    }

    /// Takes new keys. Each one's block is zero.
    fn set_keys(&mut self, seeds: &[Block]) {
        self.keys[0] = State::sliced::<W>(seeds);
        (self.entered, self.is_started) = (self.keys[0], false);
        for (round, constant) in ROUND_CONSTANTS.into_iter().enumerate() {
            let (earlier, later) = self.keys.split_at_mut(round + 1);
            let (key, next) = (&earlier[round].0, &mut later[0].0);
            let mut word = [key[13], key[14], key[15], key[12]];
            substitute::<W>(&mut word);
            add_public(&mut word[0], constant);
            for (row, mut byte) in word.into_iter().enumerate() {
                for column in 0..4 {
                    byte = sum_of::<W>(&byte, &key[4 * column + row]);
                    next[4 * column + row] = byte;
                }
            }
        }
    }

    /// Adds `change` to each key's block, and encrypts that.
    fn encrypt(&mut self, change: Block, output: &mut State) {
        // Public: counters follow from `iv_pre`, which the proof holds.
        let change = declassified(change);
        let [first, second] = &mut self.kept;
        let is_new = !mem::replace(&mut self.is_started, true);
        for column in 0..4 {
            let mut has_changed = false;
            for row in 0..4 {
                let at = shifted_from(4 * column + row);
                if is_new || change.0[at] != 0 {
                    add_public(&mut self.entered.0[at], change.0[at]);
                    first.0[at] = self.entered.0[at];
                    substitute::<W>(&mut first.0[at..=at]);
                    has_changed = true;
                }
            }
            if has_changed {
                step::<W>(first, &self.keys[1], column..column + 1, second);
            }
        }
        let mut state = State::default();
        for (index, [even, odd]) in self.keys[2..10].as_chunks().0.iter().enumerate() {
            step::<W>(if index == 0 { second } else { &state }, even, 0..4, output);
            step::<W>(output, odd, 0..4, &mut state);
        }
        for (at, byte) in output.0.iter_mut().enumerate() {
            *byte = sum_of::<W>(&state.0[shifted_from(at)], &self.keys[10].0[at]);
        }
    }

    /// Encrypts after each of two changes.
    fn encrypt_pairs(&mut self, changes: Pair, pairs: &mut [Pair]) {
        let mut output = State::default();
        for (half, change) in changes.into_iter().enumerate() {
            self.encrypt(change, &mut output);
            for (pair, block) in pairs.iter_mut().zip(output.transposed::<W>()) {
                pair[half] = *block;
            }
        }
    }
}

pub struct Sliced<W>(PhantomData<fn() -> W>);

impl<W> Sliced<W> {
    pub const NEW: Self = Self(PhantomData);
}

impl<W: Word> Prg for Sliced<W> {
    fn expand(&self, seeds: &[Block], first: Block, pairs: &mut [Pair]) {
        let mut cipher = Cipher::<W>::new();
        for (batch, seeds) in seeds.chunks(KEYS).enumerate() {
            let at = KEYS * batch;
            let firsts: [_; KEYS] = std::array::from_fn(|i| counter(first, (at + i) as u32, 0));
            cipher.set_keys(seeds);
            cipher.entered.add::<W>(&State::sliced::<W>(&firsts));
            let changes = [Block::ZERO, first + counter(first, 0, 1)];
            cipher.encrypt_pairs(changes, &mut pairs[at..][..seeds.len()]);
        }
    }

    fn sum_streams(&self, leaves: Leaves, commitments: &mut [Pair]) -> Wiped<Block> {
        let mut totals = Totals::<State>::new(leaves, KEYS);
        let (mut cipher, mut output) = (Cipher::<W>::new(), State::default());
        let commitments = commitments.as_chunks_mut::<KEYS>().0;
        for (seeds, commitments) in leaves.seeds.as_chunks::<KEYS>().0.iter().zip(commitments) {
            let [first, mut previous] = leaves.commitment;
            cipher.set_keys(seeds);
            cipher.encrypt_pairs([first, first + previous], commitments);
            let (running, filed) = totals.next_batch();
            for ((running, filed), &block) in running.iter_mut().zip(filed).zip(leaves.stream) {
                cipher.encrypt(mem::replace(&mut previous, block) + block, &mut output);
                running.add::<W>(&output);
                filed.add::<W>(running);
            }
        }
        totals.finish(State::transposed::<W>)
    }
}
