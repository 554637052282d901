//! The signer's randomness.

use aes::Aes256Enc;
use ctr::{
    Ctr32LE,
    cipher::{KeyIvInit, StreamCipher},
};
use ringseal_scheme::internal::Seed;
use subtle::{Choice, ConstantTimeEq};
use zeroize::Zeroizing;

use crate::{algebra::Poly, hash::digest, projection::packed, transcript::Stated, wiped::Wiped};

/// What all of a signing's coins come from. It is unpredictable if the seed or the fresh bytes are.
pub struct Source(Zeroizing<[u8; 32]>);

impl Source {
    /// It takes `w` because a fault can turn that into another valid witness, which must not get
    /// the same `r`.
    pub fn new(seed: &Seed, fresh: &[u8; 32], statement: &Stated, witness: &[Poly]) -> Self {
        let bits = packed(witness);
        let bits = Wiped::from_fn(bits.len(), |i| bits[i].to_le_bytes());
        let parts = [
            seed.expose(),
            fresh,
            statement.as_bytes(),
            bits.as_flattened(),
        ];
        let source = Zeroizing::new(digest("coins", &parts));
        #[cfg(test)]
        let source = crate::testing::struck("source", source);
        Self(source)
    }

    pub fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&*other.0)
    }

    /// A stream that no other step or try shares.
    ///
    /// If the fresh bytes repeat and a fault changes the transcript so far, the masks change with
    /// it: one mask under two challenges would give away the key. Each run of a try derives its
    /// own copy of the cipher's key, so that no one fault makes both runs' masks guessable.
    pub fn stream(&self, transcript: &[u8], attempt: usize) -> Stream {
        let key = Zeroizing::new(digest("step coins", &[&*self.0, transcript]));
        #[cfg(test)]
        let key = crate::testing::struck("step key", key);
        Stream::new(&key, attempt)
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
