//! A set of public keys.

use ringseal_scheme::{
    Error, Invalid, MessageDigest, RingDigest, Scope,
    internal::{self as seam, Parameters},
};

use crate::{
    PreparedRing, PublicKey, Signature, Verified,
    algebra::G1,
    generators::gamma2,
    internal::DualDory,
    signature::Proof,
    summary::{Summary, pad},
    tag::Subject,
    wire::G1_LEN,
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
        let digest = digest_of(members.iter().map(PublicKey::as_bytes))?;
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
        PreparedRing::new(self.summary(), &self.members)
    }

    /// Verifies one signature, in linear time. For several, [`prepare`](Self::prepare) first.
    pub fn verify(
        &self,
        scope: &Scope,
        message: &MessageDigest,
        signature: &Signature,
    ) -> Result<Verified, Invalid> {
        // Decoding comes first, so that junk costs no preparation.
        let rounds = self.members.len().next_power_of_two().ilog2() as usize;
        let proof = Proof::decode(signature.as_bytes(), rounds).ok_or(Invalid::Format)?;
        let subject = Subject::new(&self.digest, scope, message);
        self.summary()
            .verify_decoded(&subject, &proof)
            .map(Verified)
    }

    fn summary(&self) -> Summary {
        let keys = self.slots();
        Summary::new(self.digest, &keys, &gamma2(0..keys.len()))
    }

    pub(crate) fn slots(&self) -> Vec<G1> {
        pad(self.members.iter().map(PublicKey::point).collect())
    }
}

/// The digest of keys in any order, if their number is allowed and none repeats.
pub(crate) fn digest_of<'k>(
    keys: impl Iterator<Item = &'k [u8; G1_LEN]>,
) -> Result<RingDigest, Error> {
    let mut keys = Vec::from_iter(keys.copied());
    keys.sort_unstable();
    let ring = seam::Ring::from_sorted(&DualDory, Parameters::default(), keys.into_flattened())?;
    Ok(ring.header().digest)
}
