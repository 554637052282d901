//! FAEST's random oracles: SHAKE128 of the input and then one byte that names the use.

use ringseal_scheme::internal::{SimdLevel, permute_all};
use shake::{ExtendableOutput, Shake128, Update, XofReader};

use crate::block::Block;

#[derive(Debug, Clone, Copy)]
pub enum Oracle {
    Commitment = 1,
    Iv = 4,
    FirstChallenge = 9,
    SecondChallenge = 10,
    LastChallenge = 11,
}

impl Oracle {
    pub fn hash<const BYTES: usize>(self, parts: &[&[u8]]) -> [u8; BYTES] {
        let (mut shake, mut output) = (Shake128::default(), [0; BYTES]);
        parts.iter().for_each(|part| shake.update(part));
        shake.update(&[self as u8]);
        shake.finalize_xof().read(&mut output);
        output
    }
}

pub fn iv(iv_pre: Block) -> Block {
    Block(Oracle::Iv.hash(&[&iv_pre.0]))
}

const RATE_WORDS: usize = 21;

/// SHAKE128 hashes of inputs of one length, side by side.
#[derive(Clone)]
pub struct Sponges {
    level: SimdLevel,
    states: Vec<[u64; 25]>,
    /// The next word of the rate.
    at: usize,
}

impl Sponges {
    /// As many as are worth running at once.
    pub fn ways(level: SimdLevel) -> usize {
        if level.has_avx512() { 8 } else { 4 }
    }

    pub fn new(level: SimdLevel, ways: usize) -> Self {
        Self {
            level,
            states: vec![[0; 25]; ways],
            at: 0,
        }
    }

    /// Each way's input is the same whole number of 64-bit words.
    pub fn absorb<'i>(&mut self, input: &dyn Fn(usize) -> &'i [u8]) {
        let inputs = Vec::from_iter((0..self.states.len()).map(|way| input(way).as_chunks().0));
        let mut done = 0;
        while done < inputs[0].len() {
            let count = (inputs[0].len() - done).min(RATE_WORDS - self.at);
            for (state, input) in self.states.iter_mut().zip(&inputs) {
                for (word, bytes) in state[self.at..].iter_mut().zip(&input[done..][..count]) {
                    *word ^= u64::from_le_bytes(*bytes);
                }
            }
            (done, self.at) = (done + count, self.at + count);
            if self.at == RATE_WORDS {
                permute_all(self.level, &mut self.states);
                self.at = 0;
            }
        }
    }

    /// The first 32 bytes of each hash, after a last `TAIL` bytes of input: at most 6.
    pub fn finish<const TAIL: usize>(
        mut self,
        oracle: Oracle,
        tail: impl Fn(usize) -> [u8; TAIL],
    ) -> impl Iterator<Item = [u8; 32]> {
        for (way, state) in self.states.iter_mut().enumerate() {
            let mut word = [0; 8];
            word[..TAIL].copy_from_slice(&tail(way));
            (word[TAIL], word[TAIL + 1]) = (oracle as u8, 0x1f);
            state[self.at] ^= u64::from_le_bytes(word);
            state[RATE_WORDS - 1] ^= 1 << 63;
        }
        permute_all(self.level, &mut self.states);
        let states = self.states.into_iter();
        states.map(|[a, b, c, d, ..]| bytemuck::cast([a, b, c, d].map(u64::to_le_bytes)))
    }
}
