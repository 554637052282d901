//! The typed API's prepared ring.

use std::fmt;

use ringseal_scheme::{Error, Invalid, MessageDigest, RingDigest, Scope};

use super::{DualDory, PublicKey, Signature, Verified, signature::verify};
use crate::{prepared::Prepared, subject::Subject, work::Work};

/// A ring that verifies in logarithmic time, from [`Ring::prepare`](crate::Ring::prepare).
///
/// Its keys sit in slots, and a signature holds for one arrangement of them. Preparing sorts the
/// keys, while [`insert`](Self::insert) and [`remove`](Self::remove) move no other key. So after
/// an update, sign with [`SecretKey::presign`](crate::SecretKey::presign), and have signers and
/// verifiers apply the same updates in the same order. The digest, and with it the tags of
/// [`Scope::ring`], depend on the set of keys alone.
#[derive(Clone)]
pub struct PreparedRing(pub(super) Prepared);

impl PreparedRing {
    /// Restores the output of [`to_bytes`](Self::to_bytes).
    ///
    /// Load only what you prepared yourself. Nothing cheap can show that the preprocessing belongs
    /// to the keys, so **whoever wrote these bytes decides who can sign**. Malformed bytes are
    /// refused; the keys are decoded, and checked, only for signing.
    ///
    /// He can also name the signer, by giving each member the keys in other slots under one digest.
    /// So members must compare these bytes, and not the digest.
    pub fn from_trusted_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Prepared::from_bytes(&DualDory, bytes).map(Self)
    }

    /// The preprocessing and the slots.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// The digest of a [`Ring`](crate::Ring) of the same keys.
    pub const fn digest(&self) -> RingDigest {
        self.0.summary.digest
    }

    /// How many keys it holds.
    pub fn members(&self) -> usize {
        self.0.slots.occupied().count()
    }

    /// Verifies a signature without touching the keys.
    pub fn verify(
        &self,
        scope: &Scope,
        message: &MessageDigest,
        signature: &Signature,
    ) -> Result<Verified, Invalid> {
        let subject = Subject::new(&self.digest(), scope, message);
        verify(&self.0.summary, &subject, signature.as_bytes()).map(Verified)
    }

    /// Puts `key` in the first free slot, with one pairing and a new hash of the keys.
    ///
    /// A full ring first doubles its slots, which costs as much as preparing it did.
    /// On an error nothing changes.
    pub fn insert(&mut self, key: &PublicKey) -> Result<(), Error> {
        self.0.insert(&DualDory, key.as_bytes(), &Work::serial())
    }

    /// Frees `key`'s slot, with one pairing and a new hash of the keys. On an error nothing changes.
    pub fn remove(&mut self, key: &PublicKey) -> Result<(), Error> {
        self.0.remove(&DualDory, key.as_bytes())
    }
}

impl fmt::Debug for PreparedRing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PreparedRing({})", self.digest())
    }
}
