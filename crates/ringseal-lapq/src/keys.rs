//! Secret and public keys.

use std::fmt;

use ringseal_scheme::internal::{Seed, entropy};

use crate::{
    AllowBroken, Error, Fragment, LinkTag, MessageDigest, Ring, Scope, Signature,
    algebra::Vector,
    keygen::{self, KeyPair},
    sign,
};

/// A member's secret key. It is wiped on drop, though each signature gives its lattice part away.
pub struct SecretKey(pub(crate) KeyPair);

impl SecretKey {
    /// A new key, from the system's randomness.
    pub fn generate(broken: AllowBroken) -> Result<Self, Error> {
        Ok(Self::from_seed(&*entropy()?, broken))
    }

    /// The key that `seed` stands for (Algorithm 1).
    pub fn from_seed(seed: &[u8; 32], _: AllowBroken) -> Self {
        Self(keygen::key(Seed::from_bytes(seed)))
    }

    /// All that needs to be stored.
    pub fn seed(&self) -> &[u8; 32] {
        self.0.seed.expose()
    }

    /// The key that stands for this one in a ring.
    pub fn public_key(&self) -> PublicKey {
        PublicKey(self.0.public.to_vec())
    }

    /// The tag of what [`sign`](Self::sign) makes in `ring`. Anyone can sign under it.
    pub fn link_tag(&self, ring: &Ring) -> LinkTag {
        sign::link_tag(&self.0, &ring.digest(), ring.root.height)
    }

    /// Algorithm 4. **The signature names its signer.**
    ///
    /// Any scope but [`Scope::ring`] is [`Error::UnsupportedScope`].
    pub fn sign(
        &self,
        ring: &Ring,
        scope: &Scope,
        message: &MessageDigest,
    ) -> Result<Signature, Error> {
        sign::sign(&self.0, &ring.keys, scope, message, &*entropy()?).map(Signature)
    }

    /// `LAPQsign` (Algorithm 2): aggregates this key with one other, and signs under the sum.
    pub fn sign_fragment(
        &self,
        aggregator: &PublicKey,
        message: &MessageDigest,
    ) -> Result<Fragment, Error> {
        let aggregator = Vector::shifted(&keygen::decode_key(aggregator.as_bytes())?);
        sign::lapq_sign(&self.0, &aggregator, message.as_bytes(), &*entropy()?)
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(..)")
    }
}

/// A member's public key `(ρ, p_1)`: 1,312 bytes.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct PublicKey(pub(crate) Vec<u8>);

impl PublicKey {
    /// Refuses another length, or another `ρ` than the one that all keys share.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        keygen::check_key(bytes).map(|_| Self(bytes.to_vec()))
    }

    /// Its encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}
