//! The portable path of a verifier, who has no secret. It indexes by its values, and wipes nothing.

use std::{
    array,
    hint::black_box,
    iter::zip,
    ops::{Add, AddAssign},
    slice,
};

use aes::{
    Aes128Enc,
    cipher::{
        BlockCipherEncBackend, BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, KeyInit,
        consts::U16, typenum::Unsigned,
    },
};
use ringseal_scheme::internal::Wiped;

use super::{
    Backend, Field, Group, Leaves, Node, Pair, Prg,
    field::{Kernels, Vector},
    library::{theirs, theirs_mut},
    portable::Portable,
    prg::{Totals, counter},
    word::Word,
};
use crate::block::{Block, bytes_of, bytes_of_mut};

const PLAIN: Kernels<Portable> = Kernels::NEW;

/// The fewest products that repay tables for digits of four bits, and for digits of eight.
const FOR_NIBBLES: usize = 16;
const FOR_BYTES: usize = 256;

pub fn backend() -> Backend {
    Backend {
        field: &Public,
        prg: match aes::hardware_accelerated() {
            true => &Public,
            false => Backend::PORTABLE.prg,
        },
        ..Backend::PORTABLE
    }
}

struct Public;

/// A block that compilers keep in one vector, where they would split a [`Block`] in two words.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Whole([u8; 16]);

impl Add for Whole {
    type Output = Self;

    #[inline(always)]
    #[allow(clippy::suspicious_arithmetic_impl)]
    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] ^ other.0[at]))
    }
}

impl AddAssign for Whole {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// For each byte of a block, and each of its `DIGITS` digits, an entry for each value of the digit.
type Table<const VALUES: usize, const DIGITS: usize> = [[[Whole; VALUES]; DIGITS]; 16];

#[inline(always)]
fn times_x(block: Block) -> Block {
    Portable::new(block).times_small(2).block()
}

/// Looks up each digit's product with `factor`.
#[inline(never)]
fn add_multiples<const VALUES: usize, const DIGITS: usize>(
    sum: &mut [Block],
    term: &[Block],
    mut factor: Block,
) {
    assert!(sum.len() == term.len());
    let mut multiples: Table<VALUES, DIGITS> = [[[Whole::default(); VALUES]; DIGITS]; 16];
    let mut shifted = [Whole::default(); 128];
    for shifted in &mut shifted {
        (shifted.0, factor) = (factor.0, times_x(factor));
    }
    // Apart from that loop, the compiler keeps them whole.
    let shifted = black_box(&shifted).chunks(8 / DIGITS);
    for (row, shifted) in zip(multiples.as_flattened_mut(), shifted) {
        for value in 1..VALUES {
            row[value] = row[value & (value - 1)] + shifted[value.trailing_zeros() as usize];
        }
    }
    for (sum, term) in zip(sum, term) {
        let mut total = Whole(sum.0);
        for (&byte, rows) in zip(&term.0, &multiples) {
            for (digit, row) in rows.iter().enumerate() {
                total += row[usize::from(byte >> (4 * digit)) % VALUES];
            }
        }
        sum.0 = total.0;
    }
}

/// Sums each `a` under each digit of its `b`, and multiplies only those sums.
#[inline(never)]
fn dot_by_digits(a: &[Block], b: &[Block]) -> Block {
    assert!(a.len() == b.len());
    let mut sums: Table<16, 2> = Default::default();
    for (&Block(a), b) in zip(a, b) {
        for (&byte, [low, high]) in zip(&b.0, &mut sums) {
            low[usize::from(byte & 15)] += Whole(a);
            high[usize::from(byte >> 4)] += Whole(a);
        }
    }
    let mut by_bit = [[Block::ZERO; 4]; 32];
    for (&(mut row), by_bit) in zip(sums.as_flattened(), &mut by_bit) {
        for bit in [3, 2, 1, 0] {
            let mut with_bit = Whole::default();
            for without in 0..1 << bit {
                let with = row[without + (1 << bit)];
                row[without] += with;
                with_bit += with;
            }
            by_bit[bit].0 = with_bit.0;
        }
    }
    Block::from_powers(by_bit.as_flattened())
}

impl Field for Public {
    fn add_all(&self, sum: &mut [Block], terms: &[&[Block]]) {
        PLAIN.add_all(sum, terms);
    }

    fn multiply(&self, product: &mut [Block], a: &[Block], b: &[Block]) {
        PLAIN.multiply(product, a, b);
    }

    fn chi(&self, result: &mut [Block], inputs: [&[Block]; 3]) {
        PLAIN.chi(result, inputs);
    }

    fn add_scaled(&self, sum: &mut [Block], term: &[Block], factor: Block) {
        match sum.len() {
            FOR_BYTES.. => add_multiples::<256, 1>(sum, term, factor),
            FOR_NIBBLES.. => add_multiples::<16, 2>(sum, term, factor),
            _ => PLAIN.add_scaled(sum, term, factor),
        }
    }

    fn add_small_multiple(&self, sum: &mut [Block], term: &[Block], factor: u16) {
        PLAIN.add_small_multiple(sum, term, factor);
    }

    fn dot(&self, a: &[Block], b: &[Block]) -> Block {
        match a.len() {
            FOR_NIBBLES.. => dot_by_digits(a, b),
            _ => PLAIN.dot(a, b),
        }
    }

    fn dot_of_words(&self, a: &[Block], b: &[Block]) -> Block {
        PLAIN.dot_of_words(a, b)
    }

    fn add_crossed(&self, sums: &mut [Node], groups: &[Group], s: Option<&Group>) {
        PLAIN.add_crossed(sums, groups, s);
    }
}

/// Learns how many blocks the `aes` crate encrypts at once. It takes the rest one by one.
struct AtOnce<'c>(&'c mut usize);

impl BlockSizeUser for AtOnce<'_> {
    type BlockSize = U16;
}

impl BlockCipherEncClosure for AtOnce<'_> {
    fn call<B: BlockCipherEncBackend<BlockSize = U16>>(self, _: &B) {
        *self.0 = B::ParBlocksSize::USIZE;
    }
}

fn encrypt(cipher: &Aes128Enc, counters: &[Block], blocks: &mut [Block]) {
    let done = cipher.encrypt_blocks_b2b(theirs(counters), theirs_mut(blocks));
    done.expect("as many blocks as counters");
}

impl Prg for Public {
    fn expand(&self, seeds: &[Block], first: Block, pairs: &mut [Pair]) {
        for (at, (seed, pair)) in (0..).zip(zip(seeds, pairs)) {
            let counters = [counter(first, at, 0), counter(first, at, 1)];
            encrypt(&Aes128Enc::new(&seed.0.into()), &counters, pair);
        }
    }

    /// Four seeds at a time, whose key schedules overlap, and whose streams are summed in one pass.
    fn sum_streams(&self, leaves: Leaves, commitments: &mut [Pair]) -> Wiped<Block> {
        let (mut counters, mut at_once) = ([&leaves.commitment, leaves.stream].concat(), 1);
        Aes128Enc::new(&[0; 16].into()).encrypt_with_backend(AtOnce(&mut at_once));
        if counters.len() % at_once > at_once / 2 {
            counters.resize(counters.len().next_multiple_of(at_once), Block::ZERO);
        }
        let seeds = &leaves.seeds[..leaves.seeds.len() / 4];
        let mut totals = Totals::<Block>::new(Leaves { seeds, ..leaves }, 1);
        let [mut bit_0, mut bit_1] = [(); 2].map(|()| vec![Block::ZERO; leaves.stream.len()]);
        let mut blocks = [(); 4].map(|()| counters.clone());
        for (seeds, commitments) in zip(leaves.seeds.as_chunks::<4>().0, commitments.chunks_mut(4))
        {
            let cipher = |i: usize| Aes128Enc::new(&seeds[i].0.into());
            let ciphers = [&cipher(0), &cipher(1), &cipher(2), &cipher(3)];
            for (cipher, blocks) in zip(ciphers, &mut blocks) {
                encrypt(cipher, &counters, blocks);
            }
            for (commitment, blocks) in zip(commitments, &blocks) {
                *commitment = [blocks[0], blocks[1]];
            }
            let (running, filed) = totals.next_batch();
            let streams = blocks.each_ref().map(|blocks| bytes_of(&blocks[2..]));
            let [bit_0, bit_1, running, filed] =
                [&mut bit_0[..], &mut bit_1, running, filed].map(bytes_of_mut);
            add_four(streams, bit_0, bit_1, running, filed);
        }
        Wiped::concat(&[&bit_0, &bit_1, &totals.finish(slice::from_mut)])
    }
}

/// Apart, the compiler knows that the sums do not overlap.
#[inline(never)]
fn add_four(
    streams: [&[u8]; 4],
    bit_0: &mut [u8],
    bit_1: &mut [u8],
    running: &mut [u8],
    filed: &mut [u8],
) {
    let len = running.len();
    let [a, b, c, d] = streams.map(|stream| &stream[..len]);
    let (bit_0, bit_1, filed) = (&mut bit_0[..len], &mut bit_1[..len], &mut filed[..len]);
    for at in 0..len {
        let (a, b, c, d) = (a[at], b[at], c[at], d[at]);
        bit_0[at] ^= b ^ d;
        bit_1[at] ^= c ^ d;
        running[at] ^= a ^ b ^ c ^ d;
        filed[at] ^= running[at];
    }
}
