//! Rings, and the signatures that they verify.

use std::{fmt, marker::PhantomData};

use ringseal_scheme::internal::{self, Parameters, Statement};

use crate::{
    Error, Invalid, LinkTag, MessageDigest, PublicKey, RingDigest, Scope, Variant,
    members::Members, verify::verify_batch,
};

/// A set of 2 to 65,536 public keys, decoded once for any number of signatures.
pub struct Ring<V: Variant> {
    pub(crate) members: Members,
    variant: PhantomData<V>,
}

impl<V: Variant> Ring<V> {
    /// The ring of `keys`, in any order.
    ///
    /// They must have one dimension, and no two of them the same first point.
    pub fn new(keys: impl IntoIterator<Item = PublicKey<V>>) -> Result<Self, Error> {
        let keys: Vec<_> = keys.into_iter().collect();
        let parameters = keys
            .first()
            .map_or_else(Parameters::default, |key| key.parameters);
        if keys.iter().any(|key| key.parameters != parameters) {
            return Err(Error::BadKey("its dimension differs from the others'"));
        }
        let mut keys: Vec<_> = keys.iter().map(PublicKey::as_bytes).collect();
        keys.sort_unstable();
        let ring = internal::Ring::from_sorted(V::KIND.scheme(), parameters, keys.concat())?;
        Ok(Self {
            members: Members::decode(V::KIND, &ring)?,
            variant: PhantomData,
        })
    }

    /// Names the scheme, the dimension and the set of keys.
    pub fn digest(&self) -> RingDigest {
        self.members.digest
    }

    /// How many members it has.
    pub fn members(&self) -> usize {
        self.members.count()
    }

    /// Checks that a member signed `message` in `scope`, and gives her tag in that scope.
    pub fn verify(
        &self,
        scope: &Scope,
        message: &MessageDigest,
        signature: &Signature<V>,
    ) -> Result<LinkTag, Invalid> {
        let batch = [(statement(scope, message), signature.as_bytes())];
        verify_batch(&self.members, &batch)[0]
    }
}

impl<V: Variant> fmt::Debug for Ring<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ring")
            .field("digest", &self.digest())
            .field("members", &self.members())
            .finish()
    }
}

/// A signature, not yet verified: `32·(n + 1 + d)` bytes for `n` members of dimension `d`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signature<V: Variant> {
    bytes: Vec<u8>,
    variant: PhantomData<V>,
}

impl<V: Variant> Signature<V> {
    pub(crate) fn new(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            variant: PhantomData,
        }
    }

    /// Wraps stored bytes. [`Ring::verify`] decodes them.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::new(bytes.to_vec())
    }

    /// Its encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }
}

pub(crate) fn statement(scope: &Scope, message: &MessageDigest) -> Statement {
    Statement {
        scope: scope.clone(),
        message: *message,
    }
}
