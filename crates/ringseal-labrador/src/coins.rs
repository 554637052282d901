//! Public randomness, expanded from a seed by a stream cipher.

use std::array;

use aes::Aes256Enc;
use chacha20::{
    ChaCha20,
    cipher::{InnerIvInit, KeyInit, KeyIvInit, StreamCipher},
};
use ctr::{Ctr32LE, CtrCore};

use crate::{field::Zq, ring::Element, version::Version};

const BUFFER_LEN: usize = 1024;

pub enum Stream {
    ChaCha(Box<ChaCha20>),
    Aes(Box<Ctr32LE<Aes256Enc>>),
}

impl Stream {
    /// Stream number `index` of the independent ones that `seed` keys.
    pub fn new(version: Version, seed: &[u8; 32], index: usize) -> Self {
        let mut block = [0; 16];
        block[4..12].copy_from_slice(&(index as u64).to_le_bytes());
        match version {
            Version::One => {
                let [_, _, _, _, nonce @ ..] = block;
                Self::ChaCha(Box::new(ChaCha20::new(seed.into(), &nonce.into())))
            }
            Version::Two => {
                let core = CtrCore::inner_iv_init(Aes256Enc::new(seed.into()), &block.into());
                Self::Aes(Box::new(Ctr32LE::from_core(core)))
            }
        }
    }

    pub fn fill(&mut self, bytes: &mut [u8]) {
        match self {
            Self::ChaCha(stream) => stream.write_keystream(bytes),
            Self::Aes(stream) => stream.write_keystream(bytes),
        }
    }
}

pub struct Coins {
    stream: Stream,
    buffer: [u8; BUFFER_LEN],
    used: usize,
}

impl From<Stream> for Coins {
    fn from(stream: Stream) -> Self {
        Self {
            stream,
            buffer: [0; BUFFER_LEN],
            used: BUFFER_LEN,
        }
    }
}

impl Coins {
    /// A few values, for which both versions use ChaCha20.
    pub fn new(seed: [u8; 32]) -> Self {
        Stream::new(Version::One, &seed, 0).into()
    }

    /// The next bytes of the stream. A request that would cross a multiple of 1,024 starts there.
    #[inline]
    fn bytes<const LEN: usize>(&mut self) -> [u8; LEN] {
        if self.used + LEN > BUFFER_LEN {
            self.stream.fill(&mut self.buffer);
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
        let mut element = Element::ZERO;
        self.fill(&mut element);
        element
    }

    pub fn fill(&mut self, element: &mut Element) {
        element.0.as_flattened_mut().fill_with(|| self.residue());
    }

    pub fn elements(&mut self, count: usize) -> Vec<Element> {
        (0..count).map(|_| self.element()).collect()
    }
}
