//! Rings, and the signatures that they verify.

use std::fmt;

use ringseal_scheme::internal::{self, Parameters};

use crate::{
    AllowBroken, Error, Invalid, LinkTag, MessageDigest, PublicKey, RingDigest, Scope,
    internal::Lapq, proof::verify, tree::Root,
};

/// A set of 2 to 65,536 public keys.
pub struct Ring {
    pub(crate) keys: internal::Ring,
    pub(crate) root: Root,
}

impl Ring {
    /// The ring of `keys`, in any order.
    pub fn new(keys: impl IntoIterator<Item = PublicKey>, _: AllowBroken) -> Result<Self, Error> {
        let keys: Vec<_> = keys.into_iter().collect();
        let keys = keys.iter().map(PublicKey::as_bytes);
        let keys = internal::Ring::from_keys(&Lapq, Parameters::default(), keys)?;
        let root = Root::of(&keys)?;
        Ok(Self { keys, root })
    }

    /// Names the set of keys.
    pub fn digest(&self) -> RingDigest {
        self.root.digest
    }

    /// How many members it has.
    pub fn members(&self) -> usize {
        self.keys.header().members
    }

    /// Algorithm 5. **`Ok` does not show that a member signed**, and the tag is whatever the
    /// signature's maker chose. Two honest signatures by one member have equal tags.
    pub fn verify(
        &self,
        scope: &Scope,
        message: &MessageDigest,
        signature: &Signature,
    ) -> Result<LinkTag, Invalid> {
        verify(&self.root, scope, message, signature.as_bytes())
    }
}

impl fmt::Debug for Ring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.keys.fmt(f)
    }
}

/// A ring signature: `2,976 + 11,284·⌈log2 n⌉` bytes for `n` members.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signature(pub(crate) Vec<u8>);

impl Signature {
    /// Wraps stored bytes. [`Ring::verify`] decodes them.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.to_vec())
    }

    /// Its encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}
