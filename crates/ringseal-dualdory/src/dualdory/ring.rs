//! A set of public keys.

use ringseal_scheme::{Error, Invalid, MessageDigest, RingDigest, Scope};

use super::{DualDory, PreparedRing, PublicKey, Signature, Verified, signature::Proof};
use crate::{
    prepared::Prepared,
    signing_ring::SigningRing,
    slots::{Slots, digest_of, rounds_for},
    subject::Subject,
    work::Work,
};

/// From 2 to 65,536 public keys. Their order does not matter.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ring {
    members: Vec<PublicKey>,
    digest: RingDigest,
}

impl Ring {
    /// Refuses a repeated key, and too few or too many.
    pub fn new(keys: impl IntoIterator<Item = PublicKey>) -> Result<Self, Error> {
        let mut members = Vec::from_iter(keys);
        members.sort_unstable();
        let digest = digest_of(&DualDory, members.iter().map(PublicKey::as_bytes))?;
        Ok(Self { members, digest })
    }

    /// Names this set of keys.
    pub const fn digest(&self) -> RingDigest {
        self.digest
    }

    /// How many keys it holds.
    pub fn members(&self) -> usize {
        self.members.len()
    }

    /// Does the linear part of verifying, once for all signatures.
    pub fn prepare(&self) -> PreparedRing {
        let slots = self.slots();
        let summary = slots.summarise(self.digest, &Work::serial());
        let summary = summary.expect("every `PublicKey` decodes");
        PreparedRing(Prepared { summary, slots })
    }

    /// Verifies one signature, in linear time. For several, [`prepare`](Self::prepare) first.
    pub fn verify(
        &self,
        scope: &Scope,
        message: &MessageDigest,
        signature: &Signature,
    ) -> Result<Verified, Invalid> {
        // Decoding comes first, so that junk costs no preparation.
        let rounds = rounds_for(self.members.len());
        let proof = Proof::decode(signature.as_bytes(), rounds).ok_or(Invalid::Format)?;
        let subject = Subject::new(&self.digest, scope, message);
        proof
            .verify(&self.prepare().0.summary, &subject)
            .map(Verified)
    }

    pub(super) fn for_signing(&self) -> SigningRing {
        SigningRing {
            scheme: &DualDory,
            digest: self.digest,
            slots: self.slots(),
            prepared: None,
        }
    }

    fn slots(&self) -> Slots {
        Slots::padded(self.members.iter().map(|key| *key.as_bytes()))
    }
}
