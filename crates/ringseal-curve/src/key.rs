//! The secret key. It wraps the shared type so that `with_dimension` can be `Clsag`'s alone, which
//! lets the compiler infer the scheme from a call of it.

use std::fmt;

use ringseal_scheme::typed;

use crate::{Clsag, Error, LinkTag, MessageDigest, PublicKey, Ring, Scope, Signature, Variant};

/// A member's secret key. It is wiped on drop.
pub struct SecretKey<V: Variant>(typed::SecretKey<V>);

impl<V: Variant> SecretKey<V> {
    /// A new key of dimension 1, from the system's randomness.
    pub fn generate() -> Result<Self, Error> {
        typed::SecretKey::generate().map(Self)
    }

    /// The key of dimension 1 for an Ed25519 private key (RFC 8032). The two share a public key.
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self(typed::SecretKey::from_seed(seed))
    }

    /// The seed. With the dimension, it is all that needs to be stored.
    pub fn seed(&self) -> &[u8; 32] {
        self.0.seed()
    }

    /// The key that stands for this one in a ring.
    pub fn public_key(&self) -> PublicKey<V> {
        self.0.public_key()
    }

    /// The tag that a signature by this key would verify to.
    /// `ring` and `message` matter only where `scope` links by them.
    pub fn link_tag(&self, ring: &Ring<V>, scope: &Scope, message: &MessageDigest) -> LinkTag {
        self.0.link_tag(ring, scope, message)
    }

    /// Signs as one of `ring`, in the same time wherever in it this key stands.
    ///
    /// Fails with [`Error::NotMember`] unless the ring holds the whole public key.
    pub fn sign(
        &self,
        ring: &Ring<V>,
        scope: &Scope,
        message: &MessageDigest,
    ) -> Result<Signature<V>, Error> {
        self.0.sign(ring, scope, message)
    }
}

impl SecretKey<Clsag> {
    /// The key of the same seed with `dimension` points, 1 to 16. Its first point, and so its link
    /// tag in a given scope, stay the same.
    ///
    /// ```
    /// use ringseal_curve::{Clsag, SecretKey};
    ///
    /// let key = SecretKey::<Clsag>::generate()?.with_dimension(2)?;
    /// assert_eq!(key.public_key().as_bytes().len(), 64);
    /// # Ok::<(), ringseal_curve::Error>(())
    /// ```
    pub fn with_dimension(&self, dimension: u8) -> Result<Self, Error> {
        self.0.in_dimension(dimension).map(Self)
    }
}

impl<V: Variant> fmt::Debug for SecretKey<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
