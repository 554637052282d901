//! The crate's keys, rings and signatures. They read and write no files: `ringseal-core` does that.

use std::fmt;

use ringseal_scheme::{
    Error, Invalid, LinkTag, MessageDigest, RingDigest, Scope,
    internal::{self, Parameters, Seed, Signer, Statement},
};

use crate::{
    internal::{Lattice, SeedSigner},
    key,
    verify::verify_batch,
};

/// A member's secret: a 32-byte seed, wiped on drop and never shown by `Debug`.
#[derive(Clone)]
pub struct SecretKey(SeedSigner);

impl SecretKey {
    /// Draws a new key from the operating system's randomness.
    pub fn generate() -> Result<Self, Error> {
        Ok(Self(SeedSigner(Seed::generate()?)))
    }

    /// Restores a key from its seed, the `seed` of a key file.
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self(SeedSigner(Seed::from_bytes(seed)))
    }

    /// The seed, which is all that needs to be stored.
    pub fn seed(&self) -> &[u8; 32] {
        self.0.0.expose()
    }

    /// The key that stands for this member in a ring.
    pub fn public_key(&self) -> PublicKey {
        PublicKey(self.0.public_key())
    }

    /// The tag that [`Ring::verify`] gives for a signature by this key with these arguments,
    /// so that a voter can find her own ballot.
    pub fn link_tag(&self, ring: &Ring, scope: &Scope, message: &MessageDigest) -> LinkTag {
        self.0.link_tag(ring.0.header(), &statement(scope, message))
    }

    /// Signs as some member of `ring`, with fresh randomness, and verifies the result.
    ///
    /// Fails with [`Error::NotMember`] unless the ring holds its public key.
    pub fn sign(
        &self,
        ring: &Ring,
        scope: &Scope,
        message: &MessageDigest,
    ) -> Result<Signature, Error> {
        let proof = self.0.sign(&ring.0, &statement(scope, message))?;
        Ok(Signature(proof))
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(..)")
    }
}

/// A member's public key of 512 bytes, known to be well formed.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PublicKey(Vec<u8>);

impl PublicKey {
    /// Checks the `key` of a public key file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        key::check(bytes).map(|key| Self(key.to_vec()))
    }

    /// Its encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

/// A set of 2 to 2^22 public keys, ready for any number of signatures.
pub struct Ring(internal::Ring);

impl Ring {
    /// Takes distinct keys, in any order.
    pub fn new(keys: impl IntoIterator<Item = PublicKey>) -> Result<Self, Error> {
        let mut keys: Vec<_> = keys.into_iter().map(|key| key.0).collect();
        keys.sort_unstable();
        internal::Ring::from_sorted(&Lattice, Parameters::default(), keys.concat()).map(Self)
    }

    /// The digest that the command line prints for the same keys.
    pub fn digest(&self) -> RingDigest {
        self.0.header().digest
    }

    /// How many keys it has.
    pub fn members(&self) -> usize {
        self.0.header().members
    }

    /// Checks that a member signed `message` in `scope`, and gives that member's tag in the scope.
    pub fn verify(
        &self,
        scope: &Scope,
        message: &MessageDigest,
        signature: &Signature,
    ) -> Result<LinkTag, Invalid> {
        let verdicts = verify_batch(&self.0, &[(statement(scope, message), &signature.0)]);
        verdicts.expect("a ring in memory was checked when it was made")[0]
    }
}

impl fmt::Debug for Ring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ring")
            .field("digest", &self.digest())
            .field("members", &self.members())
            .finish()
    }
}

/// The bytes of a proof, unchecked until [`Ring::verify`]: the `proof` of a signature file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signature(Vec<u8>);

impl Signature {
    /// Wraps any bytes.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.to_vec())
    }

    /// Its encoding: 15,768 to 18,852 bytes for a valid one, by the size of the ring.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

fn statement(scope: &Scope, message: &MessageDigest) -> Statement {
    Statement {
        scope: scope.clone(),
        message: *message,
    }
}
