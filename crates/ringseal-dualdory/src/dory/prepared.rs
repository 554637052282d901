//! The typed API's prepared ring.

use std::fmt;

use ringseal_scheme::internal::{NO_PROGRESS, Seed, entropy};

use super::{
    Error, Invalid, LinkTag, MessageDigest, PublicKey, RingDigest, Scope, SecretKey, Signature,
    bases::link_tag_of, proof::verify, seam::Dory, sign::sign,
};
use crate::{
    prepared::Prepared,
    secret::with_wiped_stack,
    slots::{Slot, Slots, digest_of},
    subject::Subject,
    work::Work,
};

/// A ring whose preprocessing can be stored, and can follow changes of membership cheaply.
///
/// Its keys sit in slots, and a signature holds for one arrangement of them. A new one is sorted,
/// and shares its signatures with the [`Ring`](super::Ring) of the same keys. Updates move no other
/// key, so signers and verifiers must apply the same updates in the same order. The digest and the
/// link tags do not depend on the arrangement.
#[derive(Clone)]
pub struct PreparedRing(Prepared);

impl PreparedRing {
    /// Prepares 2 to 65,536 distinct keys, given in any order.
    pub fn new(keys: impl IntoIterator<Item = PublicKey>) -> Result<Self, Error> {
        let mut keys = Vec::from_iter(keys.into_iter().map(|key| *slot(&key)));
        keys.sort_unstable();
        let (digest, slots) = (
            digest_of(&Dory, keys.iter())?,
            Slots::padded(keys.into_iter()),
        );
        let summary = slots.summarise(digest, &Work::in_pool(NO_PROGRESS, 0))?;
        Ok(Self(Prepared { summary, slots }))
    }

    /// Restores the output of [`to_bytes`](Self::to_bytes).
    ///
    /// Load only what you prepared yourself. Nothing cheap can show that the preprocessing belongs
    /// to the keys, so **whoever wrote these bytes decides who can sign, and how often**. Malformed
    /// bytes are refused; the keys are decoded, and checked, only for signing.
    ///
    /// He can also name the signer, by giving each member the keys in other slots under one digest.
    /// So members must compare these bytes, and not the digest.
    pub fn from_trusted_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Prepared::from_bytes(&Dory, bytes).map(Self)
    }

    /// The preprocessing and the slots.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// The digest of a [`Ring`](super::Ring) of the same keys.
    pub const fn digest(&self) -> RingDigest {
        self.0.summary.digest
    }

    /// How many keys it holds.
    pub fn members(&self) -> usize {
        self.0.slots.occupied().count()
    }

    /// Signs with `key` as some member, with fresh randomness, and verifies the result.
    pub fn sign(
        &self,
        key: &SecretKey,
        scope: &Scope,
        message: &MessageDigest,
    ) -> Result<Signature, Error> {
        let (ring, fresh) = (self.0.for_signing(&Dory), entropy()?);
        let proof = sign(&seed(key), &ring, (scope, message), &fresh, NO_PROGRESS)?;
        Ok(Signature::from_bytes(&proof))
    }

    /// The tag that [`verify`](Self::verify) gives for a signature by `key` with these arguments.
    pub fn link_tag(&self, key: &SecretKey, scope: &Scope, message: &MessageDigest) -> LinkTag {
        link_tag_of(
            &seed(key),
            &Subject::new(&self.digest(), scope, message).scope,
        )
    }

    /// Checks that a member signed `message` in `scope`, and gives that member's tag in the scope.
    pub fn verify(
        &self,
        scope: &Scope,
        message: &MessageDigest,
        signature: &Signature,
    ) -> Result<LinkTag, Invalid> {
        let subject = Subject::new(&self.digest(), scope, message);
        verify(&self.0.summary, &subject, signature.as_bytes())
    }

    /// Puts `key` in the first free slot, with one pairing and a new hash of the keys.
    ///
    /// A full ring first doubles its slots, which costs as much as preparing it did.
    /// On an error nothing changes.
    pub fn insert(&mut self, key: &PublicKey) -> Result<(), Error> {
        (self.0).insert(&Dory, slot(key), &Work::in_pool(NO_PROGRESS, 0))
    }

    /// Frees `key`'s slot, with one pairing and a new hash of the keys. On an error nothing changes.
    pub fn remove(&mut self, key: &PublicKey) -> Result<(), Error> {
        self.0.remove(&Dory, slot(key))
    }
}

fn slot(key: &PublicKey) -> &Slot {
    key.as_bytes().try_into().expect("a key fills a slot")
}

fn seed(key: &SecretKey) -> Seed {
    with_wiped_stack(|| Seed::from_bytes(key.seed()))
}

impl fmt::Debug for PreparedRing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PreparedRing({})", self.digest())
    }
}
