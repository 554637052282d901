//! The typed interface for library users.

use ringseal_scheme::{
    Error, Invalid, LinkTag, MessageDigest, RingDigest, Scope,
    internal::{self, Parameters, Seed, Statement},
};

use crate::{
    internal::Lattice,
    key,
    params::KEY_BYTES,
    sign::sign,
    tag::{link_tag, tag_and_remainder, tag_row},
    verify::verify_batch,
    wiped::with_wiped_stack,
};

/// A member's secret: a 32-byte seed, wiped on drop and never shown by `Debug`.
#[derive(Debug, Clone)]
pub struct SecretKey(Seed);

impl SecretKey {
    /// Draws a new key from the operating system's randomness.
    pub fn generate() -> Result<Self, Error> {
        Seed::generate().map(Self)
    }

    /// Restores a key from its seed, the `seed` of a key file.
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self(Seed::from_bytes(seed))
    }

    /// The seed, for storing the key.
    pub fn seed(&self) -> &[u8; 32] {
        self.0.expose()
    }

    /// The key that stands for this member in a ring.
    pub fn public_key(&self) -> PublicKey {
        with_wiped_stack(|| PublicKey(key::public_key(&key::secret(&self.0)).to_bytes()))
    }

    /// The tag that [`Ring::verify`] gives for a signature by this key with these arguments,
    /// so that a voter can find her own ballot.
    pub fn link_tag(&self, ring: &Ring, scope: &Scope, message: &MessageDigest) -> LinkTag {
        let scope = statement(scope, message).scope_bytes(&ring.digest());
        let tag = with_wiped_stack(|| tag_and_remainder(&tag_row(&scope), &key::secret(&self.0)).0);
        link_tag(&scope, &tag)
    }

    /// Signs as some member of `ring`, with fresh randomness, and verifies the result.
    ///
    /// Fails with [`Error::NotMember`] if this key is not in the ring.
    pub fn sign(
        &self,
        ring: &Ring,
        scope: &Scope,
        message: &MessageDigest,
    ) -> Result<Signature, Error> {
        sign(&self.0, &ring.0, &statement(scope, message)).map(Signature)
    }
}

/// A member's public key, known to be well formed.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PublicKey([u8; KEY_BYTES]);

impl PublicKey {
    /// Checks 512 bytes: the `key` of a public key file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        key::check(bytes).copied().map(Self)
    }

    /// The 512 bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

/// A set of 2 to 2^22 public keys.
#[derive(Debug)]
pub struct Ring(internal::Ring);

impl Ring {
    /// Takes distinct keys in any order.
    pub fn new(keys: impl IntoIterator<Item = PublicKey>) -> Result<Self, Error> {
        let keys: Vec<_> = keys.into_iter().collect();
        let keys = keys.iter().map(PublicKey::as_bytes);
        internal::Ring::from_keys(&Lattice, Parameters::default(), keys).map(Self)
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

/// The bytes of a proof, unchecked until [`Ring::verify`]: the `proof` of a signature file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signature(Vec<u8>);

impl Signature {
    /// Wraps any bytes.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.to_vec())
    }

    /// 15,768 to 18,852 bytes for a valid proof, by the size of the ring.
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
