//! The one check of a ring's order and digest.

use std::cmp::Ordering;

use super::{Header, Parameters, Scheme};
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
    pub fn new(scheme: &dyn Scheme, parameters: Parameters) -> Self {
        let mut context = format!("ringseal-1 ring {}", scheme.info().name);
        // Where a scheme has a dimension, an absent one is 1, and must give the same digest.
        let least = scheme.info().max_dimension.map(|_| 1);
        if let Some(dimension) = parameters.dimension().or(least) {
            context += &format!(" {dimension}");
        }
        Self {
            hasher: blake3::Hasher::new_derive_key(&context),
            key_len: scheme.key_len(parameters),
            linking_len: scheme.linking_len(parameters),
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

    pub fn finish(self, claimed: &Header) -> Result<(), Error> {
        if self.digest() == claimed.digest {
            Ok(())
        } else {
            Err(Error::RingDigest)
        }
    }
}
