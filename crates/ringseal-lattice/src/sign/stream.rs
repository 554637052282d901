//! The random words of one try.

use aes::Aes256Enc;
use ctr::{
    Ctr32LE,
    cipher::{KeyIvInit, StreamCipher},
};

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
