//! The one check of a ring's order and digest.

use std::cmp::Ordering;

use crate::{Error, RingDigest};

/// Hashes keys and checks their order, block by block.
pub struct Audit {
    hasher: blake3::Hasher,
    key_len: usize,
    linking_len: usize,
    /// Empty at first, which sorts before every key.
    previous: Vec<u8>,
}

impl Audit {
    pub fn new(scheme: &str, dimension: Option<u8>, key_len: usize, linking_len: usize) -> Self {
        let mut context = format!("ringseal-1 ring {scheme}");
        if let Some(dimension) = dimension {
            context += &format!(" {dimension}");
        }
        Self {
            hasher: blake3::Hasher::new_derive_key(&context),
            key_len,
            linking_len,
            previous: Vec::new(),
        }
    }

    pub fn hash(&mut self, block: &[u8]) {
        self.hasher.update(block);
    }

    pub fn check_order(&mut self, block: &[u8]) -> Result<(), Error> {
        let mut previous = &self.previous[..];
        for key in block.chunks_exact(self.key_len) {
            let linking = &key[..self.linking_len];
            match previous.cmp(linking) {
                Ordering::Less => previous = linking,
                Ordering::Equal => return Err(Error::DuplicateKey),
                Ordering::Greater => return Err(Error::RingOrder),
            }
        }
        self.previous = previous.to_vec();
        Ok(())
    }

    pub fn digest(&self) -> RingDigest {
        RingDigest(self.hasher.finalize().into())
    }

    pub fn finish(self, stated: &RingDigest) -> Result<(), Error> {
        if self.digest() == *stated {
            Ok(())
        } else {
            Err(Error::RingDigest)
        }
    }
}
