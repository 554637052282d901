//! All hashing to scalars that signer and verifier share.

use curve25519_dalek::Scalar;
use ringseal_scheme::internal::Scheme;
use sha2::{Digest, Sha512};

use crate::{MessageDigest, group::Encoding, members::Members, variant::Kind};

const WEIGHT: u8 = 0;
const CHALLENGE: u8 = 1;
const NONCE: u8 = 2;

/// A hash that has absorbed the scheme, the ring, the message, the scope and the tags.
pub struct Transcript {
    prefix: Sha512,
    /// `μ_j`, which fold a member's points, and the tags, into one.
    pub weights: Vec<Scalar>,
}

impl Transcript {
    pub fn new(ring: &Members, scope: &[u8], message: &MessageDigest, tags: &[Encoding]) -> Self {
        // The ring's digest covers the dimension, and so fixes the number of tags.
        let prefix = Sha512::new()
            .chain_update(format!("ringseal-1 {} proof", ring.kind.info().name))
            .chain_update(ring.digest.as_bytes())
            .chain_update(message.as_bytes())
            .chain_update((scope.len() as u64).to_le_bytes())
            .chain_update(scope)
            .chain_update(tags.as_flattened());
        let weights = match ring.kind {
            Kind::Clsag => (0..tags.len() as u8)
                .map(|index| hash(&prefix, WEIGHT, &[&[index]]))
                .collect(),
            Kind::Lsag => vec![Scalar::ONE],
        };
        Self { prefix, weights }
    }

    /// The challenge for the member after the one that has these commitments, `L` and `R`.
    pub fn challenge(&self, [left, right]: &[Encoding; 2]) -> Scalar {
        hash(&self.prefix, CHALLENGE, &[left, right])
    }

    /// The signer's random scalar number `index`. It stays secret if `entropy` is known, and
    /// differs between statements if `entropy` repeats.
    pub fn nonce(&self, seed: &[u8; 32], entropy: &[u8; 32], index: u32) -> Scalar {
        hash(&self.prefix, NONCE, &[seed, entropy, &index.to_le_bytes()])
    }
}

fn hash(prefix: &Sha512, purpose: u8, parts: &[&[u8]]) -> Scalar {
    let mut hash = prefix.clone().chain_update([purpose]);
    for part in parts {
        hash.update(part);
    }
    Scalar::from_hash(hash)
}
