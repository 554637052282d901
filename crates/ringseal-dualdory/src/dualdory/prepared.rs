//! Signing in two steps, and verifying, in a prepared ring.

use std::fmt;

use ringseal_scheme::{
    Error, Invalid, LinkTag, MessageDigest, Scope,
    internal::{Scheme, entropy},
};

use super::{DUALDORY, Presignature};
use crate::{PreparedRing, SecretKey, Variant, subject::Subject, work::Work};

/// The scheme `dualdory`.
#[derive(Debug, Clone, Copy)]
pub struct DualDory;

impl Variant for DualDory {
    const SCHEME: &'static dyn Scheme = &DUALDORY;
}

impl SecretKey {
    /// Does the part of signing that grows with the ring, which needs no scope or message.
    ///
    /// Unlike signing in one step, it relies on its randomness never repeating: equal presignatures
    /// link in any scopes.
    pub fn presign(&self, ring: &PreparedRing<DualDory>) -> Result<Presignature, Error> {
        Presignature::new(&self.0, &ring.for_signing(), &*entropy()?, &Work::serial())
    }
}

impl PreparedRing<DualDory> {
    /// Verifies a signature without touching the keys.
    pub fn verify(
        &self,
        scope: &Scope,
        message: &MessageDigest,
        signature: &[u8],
    ) -> Result<Verified, Invalid> {
        let subject = Subject::new(&self.digest(), scope, message);
        let tag = DUALDORY.verify(&self.summary, &subject, signature)?;
        Ok(Verified(tag))
    }
}

/// Says that a signature comes from within the ring. It cannot be compared, hashed or printed as a
/// tag, because DualDory's tags do not count signers.
#[derive(Clone, Copy)]
pub struct Verified(LinkTag);

impl Verified {
    /// The signature's tag. Nobody else can produce an honest member's, but **different tags prove
    /// nothing**: whoever holds two keys of the ring, or two members together, can make any
    /// number of them.
    pub const fn broken_link_tag(self) -> LinkTag {
        self.0
    }
}

impl fmt::Debug for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Verified")
    }
}
