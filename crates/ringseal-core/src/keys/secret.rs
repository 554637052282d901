//! A member's secret key, unlocked.

use std::fmt;

use rand::CryptoRng;
use ringseal_scheme::internal::{ForeignKeys, Seed, Signer};
use zeroize::Zeroizing;

use super::public::PublicKey;
use crate::{
    error::{Error, Result},
    foreign::{self, Unlocked},
    format::text,
    scheme::KeyType,
};

/// A member's secret: a 32-byte seed, wiped on drop and never shown by `Debug`.
///
/// [`StoredKey`](crate::StoredKey) is its file.
#[derive(Clone)]
pub struct SecretKey {
    pub(super) key_type: KeyType,
    pub(super) seed: Seed,
    /// What another tool's file states of the public half.
    pub(super) foreign: Option<foreign::Stated>,
    may_lower_strength: bool,
}

impl SecretKey {
    /// Draws a new key from the operating system's randomness.
    pub fn generate(key_type: impl Into<KeyType>) -> Result<Self> {
        Ok(Self::new(key_type.into(), Seed::generate()?))
    }

    /// Draws a new key from `rng`. Whoever can predict `rng` has the key.
    pub fn generate_with(key_type: impl Into<KeyType>, rng: &mut dyn CryptoRng) -> Self {
        let mut seed = Zeroizing::new([0; 32]);
        rng.fill_bytes(&mut *seed);
        Self::from_seed(key_type, &seed)
    }

    /// Restores a key from its seed, the `seed` of a plain key file.
    pub fn from_seed(key_type: impl Into<KeyType>, seed: &[u8; 32]) -> Self {
        Self::new(key_type.into(), Seed::from_bytes(seed))
    }

    /// Restores a key from a text of 64 hex digits, with any white space around or among them.
    pub fn from_seed_text(key_type: impl Into<KeyType>, text: &[u8]) -> Result<Self> {
        let seed = seed_from_hex(&text::squeezed(text)?);
        let seed = seed.ok_or_else(|| Error::malformed("a seed file must hold 64 hex digits"))?;
        Ok(Self::new(key_type.into(), seed))
    }

    pub(super) fn new(key_type: KeyType, seed: Seed) -> Self {
        Self {
            key_type,
            seed,
            foreign: None,
            may_lower_strength: false,
        }
    }

    pub(super) fn from_foreign(Unlocked { seed, stated }: Unlocked) -> Result<Self> {
        let mut key = Self::new(foreign::default_type(stated.algorithm)?, seed);
        if stated.algorithm == ForeignKeys::MlDsa {
            stated.check_entry(&entry_of(&key)?)?;
        }
        key.foreign = Some(stated);
        Ok(key)
    }

    /// Its scheme and dimension. Another tool's Ed25519 key says `clsag`, and serves in `lsag` too.
    pub fn key_type(&self) -> KeyType {
        self.key_type
    }

    /// The key that stands for this member in a ring. Of another tool's ML-DSA key, this runs key
    /// generation and checks the whole file, which signing does not.
    pub fn public_key(&self) -> Result<PublicKey> {
        let entry = entry_of(self)?;
        let foreign = (self.foreign.as_ref()).map(|stated| stated.whole_key(&self.seed, &entry));
        Ok(PublicKey {
            key_type: self.key_type,
            key: entry,
            foreign: foreign.transpose()?,
        })
    }

    /// Lets an ML-DSA-65 or -87 key sign, claim and vote. A ring signature hides its seed at NIST
    /// category 1, so one that is published lowers the key to that, for its ordinary signatures too.
    pub fn allow_lower_strength(mut self) -> Self {
        self.may_lower_strength = true;
        self
    }

    /// Fails with [`Error::LowersStrength`] if signing would, so that a caller can refuse early.
    pub fn check_strength(&self) -> Result<()> {
        // A key that may sign never branches on its size, which could tell it from the ring's others.
        match self.may_lower_strength || self.seed.parameter_set() == 0 {
            true => Ok(()),
            false => Err(Error::LowersStrength),
        }
    }

    /// This key as a signer among keys of type `ring`.
    pub(crate) fn signer(&self, ring: KeyType) -> Result<Box<dyn Signer>> {
        let origin = self.foreign.as_ref().map(|key| key.algorithm);
        if !self.key_type.fits(origin, ring) {
            return Err(not_of_type(ring));
        }
        Ok(ring.scheme.0.signer(ring.parameters, &self.seed)?)
    }
}

pub(super) fn not_of_type(ring: KeyType) -> Error {
    Error::NotMember(format!("not a member of the ring, whose keys are {ring}"))
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(..)")
    }
}

/// The bytes that stand for it in a ring, in a time that does not depend on the key.
pub fn entry_of(key: &SecretKey) -> Result<Vec<u8>> {
    Ok(key.signer(key.key_type)?.public_key())
}

/// The whole secret.
pub fn seed_of(key: &SecretKey) -> &Seed {
    &key.seed
}

/// Takes the same time for every valid seed.
pub(super) fn seed_from_hex(digits: &[u8]) -> Option<Seed> {
    let mut seed = Zeroizing::new([0; 32]);
    let len = base16ct::mixed::decode(digits, &mut *seed).ok()?.len();
    (len == seed.len()).then(|| Seed::from_bytes(&seed))
}
