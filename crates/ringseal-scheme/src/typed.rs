//! Keys, rings and signatures of one scheme, which is their type parameter.
//!
//! A scheme's crate gives these under its own name. They read and write no files: `ringseal-core`
//! does that, for any scheme.

use std::{
    fmt,
    marker::PhantomData,
    panic::{RefUnwindSafe, UnwindSafe},
    sync::Arc,
};

use crate::{
    Error, Invalid, LinkTag, MessageDigest, RingDigest, Scope,
    internal::{self, Parameters, Seed, Signer, Statement, Typed, Verifier},
};

/// A member's secret: a 32-byte seed, wiped on drop and never shown by `Debug`.
#[derive(Clone)]
pub struct SecretKey<S> {
    seed: Seed,
    signer: Arc<dyn Signer>,
    scheme: PhantomData<S>,
}

impl<S: Typed> SecretKey<S> {
    /// Draws a new key from the operating system's randomness.
    pub fn generate() -> Result<Self, Error> {
        Self::expand(Seed::generate()?, None)
    }

    /// Restores a key from its seed, the `seed` of a key file. Its dimension, if it has one, is 1.
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self::expand(Seed::from_bytes(seed), None).expect("every seed is a key")
    }

    fn expand(seed: Seed, dimension: Option<u8>) -> Result<Self, Error> {
        let parameters = S::SCHEME.info().parameters(dimension)?;
        Ok(Self {
            signer: S::SCHEME.signer(parameters, &seed)?.into(),
            seed,
            scheme: PhantomData,
        })
    }

    /// The seed. With the dimension, it is all that needs to be stored.
    pub fn seed(&self) -> &[u8; 32] {
        self.seed.expose()
    }

    /// The key that stands for this member in a ring.
    pub fn public_key(&self) -> PublicKey<S> {
        PublicKey {
            bytes: self.signer.public_key(),
            scheme: PhantomData,
        }
    }

    /// The tag that [`Ring::verify`] gives for a signature by this key with these arguments,
    /// so that a voter can find her own ballot.
    pub fn link_tag(&self, ring: &Ring<S>, scope: &Scope, message: &MessageDigest) -> LinkTag {
        (self.signer).link_tag(ring.keys.header(), &statement(scope, message))
    }

    /// Signs as some member of `ring`, with fresh randomness, and verifies the result.
    ///
    /// Fails with [`Error::NotMember`] unless the ring holds the whole public key.
    pub fn sign(
        &self,
        ring: &Ring<S>,
        scope: &Scope,
        message: &MessageDigest,
    ) -> Result<Signature<S>, Error> {
        let proof = self.signer.sign(&ring.keys, &statement(scope, message))?;
        Ok(Signature(proof, PhantomData))
    }

    /// Internal to the ringseal workspace: the key of the same seed in another dimension.
    #[doc(hidden)]
    pub fn in_dimension(&self, dimension: u8) -> Result<Self, Error> {
        Self::expand(self.seed.clone(), Some(dimension))
    }

    /// Internal to the ringseal workspace: the key of the same seed in another parameter set.
    #[doc(hidden)]
    pub fn in_parameter_set(&self, index: u8) -> Result<Self, Error> {
        Self::expand(self.seed.clone().in_parameter_set(index), None)
    }
}

impl<S> fmt::Debug for SecretKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(..)")
    }
}

/// A member's public key, known to be well formed.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PublicKey<S> {
    bytes: Vec<u8>,
    scheme: PhantomData<S>,
}

impl<S: Typed> PublicKey<S> {
    /// Checks the `key` of a public key file. Where keys have a dimension, the length gives it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        S::SCHEME.check_key(parameters_of::<S>(bytes), bytes)?;
        Ok(Self {
            bytes: bytes.to_vec(),
            scheme: PhantomData,
        })
    }

    /// Its encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// The parameters of keys as long as `key`, or else ones under which the scheme refuses it.
fn parameters_of<S: Typed>(key: &[u8]) -> Parameters {
    let info = S::SCHEME.info();
    (1..=info.max_dimension.unwrap_or(0))
        .filter_map(|dimension| info.parameters(Some(dimension)).ok())
        .find(|parameters| S::SCHEME.key_len(*parameters) == key.len())
        .unwrap_or_default()
}

/// A set of two or more public keys, ready for any number of signatures.
pub struct Ring<S> {
    keys: internal::Ring,
    verifier: Arc<dyn Verifier>,
    scheme: PhantomData<S>,
}

impl<S: Typed> Ring<S> {
    /// Takes distinct keys of one dimension, in any order.
    pub fn new(keys: impl IntoIterator<Item = PublicKey<S>>) -> Result<Self, Error> {
        let mut keys: Vec<_> = keys.into_iter().map(|key| key.bytes).collect();
        if keys.windows(2).any(|pair| pair[0].len() != pair[1].len()) {
            return Err(Error::BadKey("its dimension differs from the others'"));
        }
        let parameters = parameters_of::<S>(keys.first().map_or(&[], Vec::as_slice));
        keys.sort_unstable();
        let keys = internal::Ring::from_sorted(S::SCHEME, parameters, keys.concat())?;
        Ok(Self {
            verifier: S::SCHEME.verifier(&keys)?,
            keys,
            scheme: PhantomData,
        })
    }

    /// The digest that the command line prints for the same keys.
    pub fn digest(&self) -> RingDigest {
        self.keys.header().digest
    }

    /// How many keys it has.
    pub fn members(&self) -> usize {
        self.keys.header().members
    }

    /// Checks that a member signed `message` in `scope`, and gives that member's tag in the scope.
    pub fn verify(
        &self,
        scope: &Scope,
        message: &MessageDigest,
        signature: &Signature<S>,
    ) -> Result<LinkTag, Invalid> {
        let verdicts = (self.verifier).verify(&[(statement(scope, message), &signature.0)]);
        verdicts.expect("a ring in memory was checked when it was made")[0]
    }
}

impl<S: Typed> fmt::Debug for Ring<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ring")
            .field("digest", &self.digest())
            .field("members", &self.members())
            .finish()
    }
}

// Nothing in either changes after it is made, so a panic leaves no broken state.
impl<S> UnwindSafe for SecretKey<S> {}
impl<S> RefUnwindSafe for SecretKey<S> {}
impl<S> UnwindSafe for Ring<S> {}
impl<S> RefUnwindSafe for Ring<S> {}

/// The bytes of a proof, unchecked until [`Ring::verify`]: the `proof` of a signature file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signature<S>(Vec<u8>, PhantomData<S>);

impl<S> Signature<S> {
    /// Wraps any bytes.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.to_vec(), PhantomData)
    }

    /// Its encoding, whose length depends only on the ring's size and dimension.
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
