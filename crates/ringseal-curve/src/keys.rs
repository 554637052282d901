//! Secret and public keys.

use std::{fmt, marker::PhantomData};

use ringseal_scheme::internal::{Parameters, Seed, entropy};

use crate::{
    Clsag, Error, LinkTag, MessageDigest, Ring, Scope, Signature, Variant,
    group::{BAD_KEY_LEN, ENCODING_LEN, decode_key_vartime},
    ring::statement,
    secret::Secret,
    sign::sign,
    variant::Kind,
};

/// A member's secret key. It is wiped on drop.
pub struct SecretKey<V: Variant> {
    secret: Secret,
    parameters: Parameters,
    variant: PhantomData<V>,
}

impl<V: Variant> SecretKey<V> {
    /// A new key of dimension 1, from the system's randomness.
    pub fn generate() -> Result<Self, Error> {
        Ok(Self::from_seed(&*entropy()?))
    }

    /// The key of dimension 1 for an Ed25519 private key (RFC 8032). The two share a public key.
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        let parameters = V::KIND
            .parameters(1)
            .expect("both schemes have dimension 1");
        Self::expand(parameters, Seed::from_bytes(seed))
    }

    fn expand(parameters: Parameters, seed: Seed) -> Self {
        Self {
            secret: Secret::expand(V::KIND, V::KIND.dimension(parameters), seed),
            parameters,
            variant: PhantomData,
        }
    }

    /// The seed. With the dimension, it is all that needs to be stored.
    pub fn seed(&self) -> &[u8; 32] {
        self.secret.seed.expose()
    }

    /// The key that stands for this one in a ring.
    pub fn public_key(&self) -> PublicKey<V> {
        PublicKey {
            bytes: self.secret.public_key().to_vec(),
            parameters: self.parameters,
            variant: PhantomData,
        }
    }

    /// The tag that a signature by this key would verify to.
    /// `ring` and `message` matter only where `scope` links by them.
    pub fn link_tag(&self, ring: &Ring<V>, scope: &Scope, message: &MessageDigest) -> LinkTag {
        let scope = statement(scope, message).scope_bytes(&ring.digest());
        self.secret.link_tag(&scope)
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
        let statement = statement(scope, message);
        sign(&self.secret, &ring.members, &statement, &*entropy()?).map(Signature::new)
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
        let parameters = Kind::Clsag.info().parameters(Some(dimension))?;
        Ok(Self::expand(parameters, self.secret.seed.clone()))
    }
}

impl<V: Variant> fmt::Debug for SecretKey<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(..)")
    }
}

/// A member's public key: 32 bytes for each dimension, of which the first 32 are an Ed25519 key.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct PublicKey<V: Variant> {
    bytes: Vec<u8>,
    pub(crate) parameters: Parameters,
    variant: PhantomData<V>,
}

impl<V: Variant> PublicKey<V> {
    /// Decodes a key, whose length gives its dimension.
    ///
    /// Refuses a non-canonical point, the identity, and a point with a small-order part.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let dimension = bytes.len() / ENCODING_LEN;
        let parameters = V::KIND.parameters(dimension).ok_or(BAD_KEY_LEN)?;
        decode_key_vartime(bytes, dimension)?;
        Ok(Self {
            bytes: bytes.to_vec(),
            parameters,
            variant: PhantomData,
        })
    }

    /// Its encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }
}
