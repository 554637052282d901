//! Keys, which both schemes share.

use group::Group;
use ringseal_scheme::{Error, internal::Seed};

use crate::{algebra::G1, secret::key_times};

/// A compressed point of G1. A ring checks it.
pub type PublicKey = [u8; 48];

/// A signer's key: a 32-byte seed, wiped on drop.
#[derive(Debug, Clone)]
pub struct SecretKey(pub(crate) Seed);

impl SecretKey {
    /// A fresh key from the system's randomness.
    pub fn generate() -> Result<Self, Error> {
        Seed::generate().map(Self)
    }

    /// Restores a key from its [`seed`](Self::seed).
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self(Seed::from_bytes(seed))
    }

    /// The whole secret.
    pub fn seed(&self) -> &[u8; 32] {
        self.0.expose()
    }

    /// The key that stands for this one in rings.
    pub fn public_key(&self) -> PublicKey {
        // The caller asks for it in order to publish it. Signing never does.
        key_times(&self.0, G1::generator()).to_compressed()
    }
}
