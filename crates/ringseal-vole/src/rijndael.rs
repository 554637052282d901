//! Rijndael with a 256-bit block and a public 256-bit key, from the steps of AES.

use std::array;

use aes::hazmat;

use crate::block::xor_into;

pub const ROUNDS: usize = 14;

/// The rounds between two committed states. The last segment has only two.
pub const SEGMENT_ROUNDS: usize = 3;
pub const SEGMENTS: usize = ROUNDS.div_ceil(SEGMENT_ROUNDS);

/// Eight columns of four bytes.
pub type State = [u8; 32];

/// The byte that ShiftRows moves to place `at`.
#[inline(always)]
pub const fn shifted_from(at: usize) -> usize {
    (at + 4 * [0, 1, 3, 4][at % 4]) % 32
}

#[derive(Clone)]
pub struct Cipher {
    pub round_keys: [State; ROUNDS + 1],
}

impl Cipher {
    pub fn new(key: &[u8; 32]) -> Self {
        let mut round_keys = [*key; ROUNDS + 1];
        let words = round_keys.as_flattened_mut().as_chunks_mut::<4>().0;
        let mut constant = 1;
        for i in 8..words.len() {
            let mut word = words[i - 1];
            if i % 4 == 0 {
                word = sub_bytes(array::from_fn(|at| word[at % 4])).as_chunks().0[0];
            }
            if i % 8 == 0 {
                word.rotate_left(1);
                word[0] ^= constant;
                constant = crate::gf256::times(constant, 2);
            }
            xor_into(&mut word, &words[i - 8]);
            words[i] = word;
        }
        Self { round_keys }
    }

    /// The state that enters round 1.
    pub fn start(&self, mut block: State) -> State {
        xor_into(&mut block, &self.round_keys[0]);
        block
    }

    /// Round `number`, from 1 to 14.
    pub fn round(&self, state: State, number: usize) -> State {
        let mut state = sub_bytes(array::from_fn(|at| state[shifted_from(at)]));
        if number < ROUNDS {
            for half in state.as_chunks_mut::<16>().0 {
                hazmat::mix_columns(half.into());
            }
        }
        xor_into(&mut state, &self.round_keys[number]);
        state
    }

    /// `E(key, k)`, and the states that enter rounds 4, 7, 10 and 13.
    pub fn trace(&self, k: &State) -> (State, [State; SEGMENTS - 1]) {
        let (mut state, mut committed) = (self.start(*k), [[0; 32]; SEGMENTS - 1]);
        for number in 1..=ROUNDS {
            state = self.round(state, number);
            if number % SEGMENT_ROUNDS == 0 {
                committed[number / SEGMENT_ROUNDS - 1] = state;
            }
        }
        xor_into(&mut state, k);
        (state, committed)
    }

    /// `E(key, k)`: the encryption of `k`, plus `k`.
    pub fn one_way(&self, k: &State) -> State {
        self.trace(k).0
    }
}

/// A round of AES, with all but SubBytes undone.
fn sub_bytes(mut state: State) -> State {
    for half in state.as_chunks_mut::<16>().0 {
        *half = array::from_fn(|at| half[13 * at % 16]);
        hazmat::cipher_round(half.into(), &aes::Block::default());
        hazmat::inv_mix_columns(half.into());
    }
    state
}
