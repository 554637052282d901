//! Signing and verifying in a prepared ring.

use ringseal_scheme::{
    Error, Invalid, LinkTag, MessageDigest, Scope,
    internal::{NO_PROGRESS, Scheme, entropy},
};

use super::{DORY, sign::sign};
use crate::{PreparedRing, SecretKey, Variant, subject::Subject};

/// The scheme `dory`.
#[derive(Debug, Clone, Copy)]
pub struct Dory;

impl Variant for Dory {
    const SCHEME: &'static dyn Scheme = &DORY;
}

impl PreparedRing<Dory> {
    /// Signs with `key` as some member, with fresh randomness, and verifies the result.
    pub fn sign(
        &self,
        key: &SecretKey,
        scope: &Scope,
        message: &MessageDigest,
    ) -> Result<Vec<u8>, Error> {
        let (ring, fresh) = (self.for_signing(), entropy()?);
        sign(&key.0, &ring, (scope, message), &fresh, NO_PROGRESS)
    }

    /// Checks that a member signed `message` in `scope`, and gives that member's tag in the scope.
    pub fn verify(
        &self,
        scope: &Scope,
        message: &MessageDigest,
        signature: &[u8],
    ) -> Result<LinkTag, Invalid> {
        let subject = Subject::new(&self.digest(), scope, message);
        DORY.verify(&self.summary, &subject, signature)
    }
}
