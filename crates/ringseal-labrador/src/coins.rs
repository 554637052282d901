//! Public randomness, expanded from a seed by ChaCha20.

use std::array;

use chacha20::{
    ChaCha20,
    cipher::{KeyIvInit, StreamCipher},
};

use crate::{field::Zq, ring::Element};

const BUFFER_LEN: usize = 1024;

pub struct Coins {
    stream: ChaCha20,
    buffer: [u8; BUFFER_LEN],
    used: usize,
}

/// Stream number `index` of the independent ones that `seed` keys.
pub fn stream(seed: &[u8; 32], index: usize) -> ChaCha20 {
    let mut nonce = [0; 12];
    nonce[..8].copy_from_slice(&(index as u64).to_le_bytes());
    ChaCha20::new(seed.into(), &nonce.into())
}

impl Coins {
    pub fn new(seed: [u8; 32]) -> Self {
        Self::numbered(&seed, 0)
    }

    pub fn numbered(seed: &[u8; 32], index: usize) -> Self {
        Self {
            stream: stream(seed, index),
            buffer: [0; BUFFER_LEN],
            used: BUFFER_LEN,
        }
    }

    /// The next bytes of the stream. A request that would cross a multiple of 1,024 starts there.
    #[inline]
    fn bytes<const LEN: usize>(&mut self) -> [u8; LEN] {
        if self.used + LEN > BUFFER_LEN {
            self.stream.write_keystream(&mut self.buffer);
            self.used = 0;
        }
        let mut bytes = [0; LEN];
        bytes.copy_from_slice(&self.buffer[self.used..][..LEN]);
        self.used += LEN;
        bytes
    }

    /// A uniform number below `bound`, which must not be zero.
    #[inline]
    pub fn below(&mut self, bound: u16) -> u16 {
        loop {
            let value = u16::from_le_bytes(self.bytes());
            if value < u16::MAX - u16::MAX % bound {
                return value % bound;
            }
        }
    }

    #[inline]
    pub fn residue(&mut self) -> Zq {
        loop {
            if let Some(residue) = Zq::from_bytes(&self.bytes()) {
                return residue;
            }
        }
    }

    pub fn residues<const LEN: usize>(&mut self) -> [Zq; LEN] {
        array::from_fn(|_| self.residue())
    }

    /// A uniform ring element, drawn slot by slot.
    pub fn element(&mut self) -> Element {
        Element(array::from_fn(|_| self.residues()))
    }

    pub fn elements(&mut self, count: usize) -> Vec<Element> {
        (0..count).map(|_| self.element()).collect()
    }
}
