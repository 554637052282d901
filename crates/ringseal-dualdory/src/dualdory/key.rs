//! Secret and public keys.

use std::fmt;

use group::Group;
use ringseal_scheme::{
    Error, LinkTag, MessageDigest, Scope,
    internal::{Seed, entropy},
};

use super::{DualDory, PreparedRing, Presignature, Ring, Signature, sign::sign, tag::link_tag_of};
use crate::{
    algebra::G1,
    secret::key_times,
    slots::{Slot, decode_key},
    subject::Subject,
    work::Work,
};

/// A signer's key: a 32-byte seed, wiped on drop.
#[derive(Debug, Clone)]
pub struct SecretKey(pub(super) Seed);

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
        PublicKey(key_times(&self.0, G1::generator()).to_compressed())
    }

    /// The tag that this key's own signatures carry. See [`Verified`](crate::Verified) for what a
    /// tag does not show.
    pub fn link_tag(&self, ring: &Ring, scope: &Scope, message: &MessageDigest) -> LinkTag {
        link_tag_of(&self.0, &Subject::new(&ring.digest(), scope, message).scope)
    }

    /// Signs as one of `ring`, and verifies the signature before returning it.
    pub fn sign(
        &self,
        ring: &Ring,
        scope: &Scope,
        message: &MessageDigest,
    ) -> Result<Signature, Error> {
        let (ring, work) = (ring.for_signing(), Work::serial());
        sign(&self.0, &ring, (scope, message), &*entropy()?, &work)
    }

    /// Does the part of signing that grows with the ring, which needs no scope or message.
    ///
    /// Unlike [`sign`](Self::sign), it relies on the system's randomness never repeating, as it can
    /// in a restored virtual machine: equal presignatures link in any scopes.
    pub fn presign(&self, ring: &PreparedRing) -> Result<Presignature, Error> {
        let ring = ring.0.for_signing(&DualDory);
        Presignature::new(&self.0, &ring, &*entropy()?, &Work::serial())
    }
}

/// A point of G1 other than the identity. Keys are ordered by their bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PublicKey(Slot);

impl PublicKey {
    /// Checks the length, the encoding and the subgroup.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self(decode_key(bytes)?.to_compressed()))
    }

    /// The compressed point.
    pub const fn as_bytes(&self) -> &[u8; 48] {
        &self.0
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKey({})", hex::encode(self.0))
    }
}
