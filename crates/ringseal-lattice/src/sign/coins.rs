//! The signer's randomness.

use aes::Aes256Enc;
use ctr::{
    Ctr32LE,
    cipher::{KeyIvInit, StreamCipher},
};
use ringseal_scheme::internal::Seed;
use zeroize::Zeroizing;

use crate::{hash::digest, transcript::Stated};

/// What all of a signing's coins come from. It is unpredictable if the seed or the fresh bytes are.
pub struct Source(Zeroizing<[u8; 32]>);

impl Source {
    pub fn new(seed: &Seed, fresh: &[u8; 32], statement: &Stated, position: u32) -> Self {
        let position = position.to_le_bytes();
        let parts: [&[u8]; 4] = [seed.expose(), fresh, statement.as_bytes(), &position];
        Self(Zeroizing::new(digest("coins", &parts)))
    }

    /// If the fresh bytes repeat and a fault changes the transcript so far, the next step's masks
    /// change with it: one mask under two challenges would give away the key.
    pub fn after(&self, transcript: &[u8]) -> Coins {
        Coins(Zeroizing::new(digest(
            "step coins",
            &[&*self.0, transcript],
        )))
    }
}

/// The key to one step's coins.
pub struct Coins(Zeroizing<[u8; 32]>);

impl Coins {
    /// A stream that no other try shares.
    pub fn stream(&self, attempt: usize) -> Stream {
        Stream::new(&self.0, attempt)
    }
}

/// AES-256 in counter mode. A block is a counter of 32 bits, then the number of the try.
pub struct Stream(Ctr32LE<Aes256Enc>);

impl Stream {
    pub fn new(key: &[u8; 32], attempt: usize) -> Self {
        let mut nonce = [0; 16];
        nonce[8..].copy_from_slice(&(attempt as u64).to_le_bytes());
        Self(Ctr32LE::new(key.into(), &nonce.into()))
    }

    pub fn fill(&mut self, words: &mut [u64]) {
        self.0.write_keystream(bytemuck::cast_slice_mut(words));
        for word in words {
            *word = u64::from_le(*word);
        }
    }

    /// For a rejection test.
    pub fn word(&mut self) -> u64 {
        let mut word = [0];
        self.fill(&mut word);
        #[cfg(test)]
        crate::testing::strike("rejection test", &mut word[0]);
        word[0]
    }
}
