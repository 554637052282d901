//! FAEST's random oracles: SHAKE128 of the input and then one byte that names the use.

use keccak::{Backend, BackendClosure, Keccak, ParState1600, State1600};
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

/// The hashes that run side by side.
pub const WAYS: usize = 4;
const RATE_WORDS: usize = 21;

/// Four SHAKE128 hashes of inputs of one length.
#[derive(Clone, Default)]
pub struct Sponges {
    states: [State1600; WAYS],
    /// The next word of the rate.
    at: usize,
}

impl Sponges {
    /// Each input is the same whole number of 64-bit words.
    pub fn absorb(&mut self, inputs: [&[u8]; WAYS]) {
        let inputs = inputs.map(|input| input.as_chunks().0);
        let mut done = 0;
        while done < inputs[0].len() {
            let count = (inputs[0].len() - done).min(RATE_WORDS - self.at);
            for (state, input) in self.states.iter_mut().zip(inputs) {
                for (word, bytes) in state[self.at..].iter_mut().zip(&input[done..][..count]) {
                    *word ^= u64::from_le_bytes(*bytes);
                }
            }
            (done, self.at) = (done + count, self.at + count);
            if self.at == RATE_WORDS {
                self.permute();
            }
        }
    }

    /// The first 32 bytes of each hash, after a last `TAIL` bytes of input: at most 6.
    pub fn finish<const TAIL: usize>(
        mut self,
        oracle: Oracle,
        tails: [[u8; TAIL]; WAYS],
    ) -> [[u8; 32]; WAYS] {
        for (state, tail) in self.states.iter_mut().zip(tails) {
            let mut word = [0; 8];
            word[..TAIL].copy_from_slice(&tail);
            (word[TAIL], word[TAIL + 1]) = (oracle as u8, 0x1f);
            state[self.at] ^= u64::from_le_bytes(word);
            state[RATE_WORDS - 1] ^= 1 << 63;
        }
        self.permute();
        (self.states).map(|[a, b, c, d, ..]| bytemuck::cast([a, b, c, d].map(u64::to_le_bytes)))
    }

    fn permute(&mut self) {
        Keccak::new().with_backend(&mut *self);
        self.at = 0;
    }
}

impl BackendClosure for &mut Sponges {
    fn call_once<B: Backend>(self) {
        let (together, singly) = ParState1600::<B>::slice_as_chunks_mut(&mut self.states);
        together.iter_mut().for_each(B::get_par_f1600());
        singly.iter_mut().for_each(B::get_f1600());
    }
}
