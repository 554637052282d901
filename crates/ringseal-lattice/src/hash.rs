//! "Hashing" in `docs/spec/lattice.md`: framed SHAKE, one at a time or several at once.

use std::array::from_fn;

use ringseal_scheme::internal::permute_all;
use shake::{ExtendableOutput, Shake128, Shake256, Update, XofReader};

use crate::{params::DOMAIN, simd::level, wiped::Wiped};

/// The most hashes that run side by side.
pub const WAYS: usize = 8;

type State = [u64; 25];

/// Prefixes each part with its length.
fn frame(label: &str, parts: &[&[u8]], mut absorb: impl FnMut(&[u8])) {
    for part in [DOMAIN, label.as_bytes()].iter().chain(parts) {
        with_length(part, &mut absorb);
    }
}

fn with_length(part: &[u8], mut absorb: impl FnMut(&[u8])) {
    absorb(&(part.len() as u32).to_le_bytes());
    absorb(part);
}

pub fn digest<const SIZE: usize>(label: &str, parts: &[&[u8]]) -> [u8; SIZE] {
    Unfinished::new(label, parts).output()
}

/// A [`digest`] that has taken its first parts.
#[derive(Clone)]
pub struct Unfinished(Shake256);

impl Unfinished {
    pub fn new(label: &str, parts: &[&[u8]]) -> Self {
        let mut shake = Shake256::default();
        frame(label, parts, |bytes| shake.update(bytes));
        Self(shake)
    }

    pub fn with(mut self, part: &[u8]) -> Self {
        with_length(part, |bytes| self.0.update(bytes));
        self
    }

    pub fn output<const SIZE: usize>(self) -> [u8; SIZE] {
        let mut output = [0; SIZE];
        self.0.finalize_xof().read(&mut output);
        output
    }
}

/// SHAKE256's rate, in 64-bit words.
const DIGEST_WORDS: usize = 17;

/// Writes a frame into zeroed `blocks`, and pads it as SHAKE does. Returns its length.
fn frame_into(blocks: &mut [u8], label: &str, parts: &[&[u8]]) -> usize {
    let mut len = 0;
    frame(label, parts, |part| {
        blocks[len..][..part.len()].copy_from_slice(part);
        len += part.len();
    });
    blocks[len] = 0x1f;
    blocks[blocks.len() - 1] |= 0x80;
    len
}

/// The input of a [`digest`] of 32 bytes, framed and padded, to be hashed beside others.
pub struct Query(Wiped<u8>);

impl Query {
    pub fn new(label: &str, parts: &[&[u8]]) -> Self {
        let mut len = 0;
        frame(label, parts, |part| len += part.len());
        let mut blocks = Wiped::zeroed((len + 1).next_multiple_of(8 * DIGEST_WORDS));
        frame_into(&mut blocks, label, parts);
        Self(blocks)
    }

    pub fn answer(self) -> [u8; 32] {
        Self::answer_all([self].into_iter())[0]
    }

    /// The digests of queries that all have one length.
    pub fn answer_all(mut queries: impl Iterator<Item = Self>) -> Vec<[u8; 32]> {
        let mut answers = Vec::new();
        loop {
            let group: Vec<_> = queries.by_ref().take(WAYS).collect();
            let Some(len) = group.first().map(|query| query.0.len()) else {
                return answers;
            };
            assert!(group.iter().all(|query| query.0.len() == len));
            let states = &mut [[0; 25]; WAYS][..group.len()];
            for block in 0..len / (8 * DIGEST_WORDS) {
                for (state, query) in states.iter_mut().zip(&group) {
                    let words = &query.0.as_chunks().0[block * DIGEST_WORDS..][..DIGEST_WORDS];
                    for (lane, word) in state.iter_mut().zip(words) {
                        *lane ^= u64::from_le_bytes(*word);
                    }
                }
                permute_all(level(), states);
            }
            let answer = |state: &State| from_fn(|i| state[i / 8].to_le_bytes()[i % 8]);
            answers.extend(states.iter().map(answer));
        }
    }
}

/// The `i` and `j` that tell streams of one label and seed apart. Both are below 2^16.
pub type Index = (usize, usize);

fn index_bytes((i, j): Index) -> [u8; 4] {
    (i as u32 | (j as u32) << 16).to_le_bytes()
}

pub fn stream(label: &str, seed: &[u8], index: Index) -> impl XofReader + use<> {
    let mut shake = Shake128::default();
    frame(label, &[seed, &index_bytes(index)], |bytes| {
        shake.update(bytes);
    });
    shake.finalize_xof()
}

/// SHAKE128's rate, in 64-bit words.
const WORDS: usize = 21;

/// The one block that the streams of a label and a seed absorb, but for its index.
pub struct Family {
    state: State,
    index_at: usize,
}

impl Family {
    /// `seed` has at most 32 bytes, so that the frame fits.
    pub fn new(label: &str, seed: &[u8]) -> Self {
        let (mut block, index) = ([[0; 8]; WORDS], index_bytes((0, 0)));
        let index_at = frame_into(block.as_flattened_mut(), label, &[seed, &index]) - index.len();
        let state = from_fn(|lane| block.get(lane).map_or(0, |word| u64::from_le_bytes(*word)));
        Self { state, index_at }
    }

    pub fn streams(&self, index: impl Fn(usize) -> Index) -> Streams {
        let mut streams = Streams::default();
        self.restart(&mut streams, index);
        streams
    }

    /// The same in place, which spares a copy for each eight rows of `R`.
    pub fn restart(&self, streams: &mut Streams, index: impl Fn(usize) -> Index) {
        for (way, state) in streams.0.iter_mut().enumerate() {
            *state = self.state;
            let index = u128::from(u32::from_le_bytes(index_bytes(index(way))));
            let placed = index << (8 * (self.index_at % 8));
            state[self.index_at / 8] |= placed as u64;
            state[self.index_at / 8 + 1] |= (placed >> 64) as u64;
        }
    }
}

/// Eight of [`stream`] at once.
#[derive(Default)]
pub struct Streams([State; WAYS]);

impl Streams {
    /// The next block of the first `count` streams, as little-endian words.
    pub fn squeeze(&mut self, count: usize) -> impl Iterator<Item = &[u64]> {
        permute_all(level(), &mut self.0[..count]);
        self.0[..count].iter().map(|state| &state[..WORDS])
    }

    /// Fills each eighth of `out` from its own stream. What is left of the last block is skipped.
    pub fn fill(&mut self, out: &mut [u64]) {
        let len = out.len() / WAYS;
        for start in (0..len).step_by(WORDS) {
            let count = WORDS.min(len - start);
            for (way, block) in self.squeeze(WAYS).enumerate() {
                out[way * len + start..][..count].copy_from_slice(&block[..count]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_get_their_digests_in_any_number_and_around_a_block_s_end() {
        for (count, len) in (0..10).flat_map(|count| (228..244).map(move |len| (count, len))) {
            let parts: Vec<_> = (0..count).map(|byte| vec![byte; len]).collect();
            let queries = parts.iter().map(|part| Query::new("label", &[part]));
            let digests = parts.iter().map(|part| digest::<32>("label", &[part]));
            assert_eq!(Query::answer_all(queries), digests.collect::<Vec<_>>());
        }
    }

    #[test]
    fn streams_side_by_side_are_shake() {
        let mut words = [0; WAYS * 50];
        Family::new("label", &[9; 32])
            .streams(|way| (300, way))
            .fill(&mut words);
        for (way, own) in words.chunks(50).enumerate() {
            let mut expected = [0; 400];
            stream("label", &[9; 32], (300, way)).read(&mut expected);
            let own = own.iter().flat_map(|word| word.to_le_bytes());
            assert_eq!(own.collect::<Vec<_>>(), expected);
        }
    }
}
