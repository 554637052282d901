//! One key from another tool's file.
#![cfg_attr(not(feature = "foreign-keys"), allow(dead_code))]

use ringseal_scheme::internal::{ForeignKeys, Seed};

use crate::{
    error::{Error, Result},
    scheme::{KeyType, Scheme},
};

pub const SSH_ED25519: &str = "ssh-ed25519";

/// A public key, not yet checked by any scheme.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ForeignKey {
    pub algorithm: ForeignKeys,
    /// All of it, without the wrapping of its file.
    pub whole: Vec<u8>,
}

impl ForeignKey {
    /// What stands for it in a ring: an Ed25519 key, or an ML-DSA key's `ρ`.
    pub fn entry(&self) -> &[u8] {
        &self.whole[..32]
    }
}

pub fn described(algorithm: ForeignKeys) -> &'static str {
    match algorithm {
        ForeignKeys::Ed25519 => "Ed25519",
        ForeignKeys::MlDsa => "ML-DSA",
    }
}

/// The type that a key of `algorithm` has until it meets a ring.
pub fn default_type(algorithm: ForeignKeys) -> Result<KeyType> {
    let missing = || format!("this build has no scheme for {} keys", described(algorithm));
    let scheme = Scheme::taking(algorithm).next();
    Ok(scheme.ok_or_else(|| Error::Unsupported(missing()))?.into())
}

/// What a private key's file states of the public key. A part that it lacks is empty.
#[derive(Clone)]
pub struct Stated {
    pub algorithm: ForeignKeys,
    /// OpenSSH's ML-DSA key ends in its Ed25519 companion.
    pub public: Vec<u8>,
    /// An expanded ML-DSA key's `ρ` and then its `tr`, the hash of the whole public key.
    pub expanded: Vec<u8>,
}

impl Stated {
    /// Holds the file to the ring entry that its seed gives, which is all that signing uses.
    pub fn check_entry(&self, entry: &[u8]) -> Result<()> {
        let agrees = |part: &[u8]| part.is_empty() || part.starts_with(entry);
        match agrees(&self.public) && agrees(&self.expanded) {
            true => Ok(()),
            false => Err(mismatched()),
        }
    }

    /// The whole public key, held to the whole file. For ML-DSA this runs key generation, whose time
    /// depends on the key, so nothing anonymous may call it.
    #[cfg_attr(not(feature = "foreign-keys"), allow(unused_variables))]
    pub fn whole_key(&self, seed: &Seed, entry: &[u8]) -> Result<ForeignKey> {
        let whole = match self.algorithm {
            #[cfg(feature = "foreign-keys")]
            ForeignKeys::MlDsa => super::ml_dsa::whole_key(seed, &self.public, &self.expanded),
            _ => Some(entry.into()),
        };
        Ok(ForeignKey {
            algorithm: self.algorithm,
            whole: whole.ok_or_else(mismatched)?,
        })
    }
}

#[derive(Clone)]
pub struct Unlocked {
    pub seed: Seed,
    pub stated: Stated,
}

impl Unlocked {
    /// From a file that states nothing more.
    pub fn new(algorithm: ForeignKeys, seed: &[u8]) -> Result<Self> {
        Ok(Self {
            seed: Seed::from_bytes(seed.try_into().map_err(damaged)?),
            stated: Stated {
                algorithm,
                public: Vec::new(),
                expanded: Vec::new(),
            },
        })
    }
}

pub type Open = dyn Fn(&[u8]) -> Result<Unlocked> + Send + Sync;

pub enum ForeignSecret {
    Plain(Unlocked),
    Encrypted {
        /// PKCS#8 encrypts this too.
        algorithm: Option<ForeignKeys>,
        /// Takes the passphrase.
        open: Box<Open>,
    },
}

impl ForeignSecret {
    pub fn algorithm(&self) -> Option<ForeignKeys> {
        match self {
            Self::Plain(key) => Some(key.stated.algorithm),
            Self::Encrypted { algorithm, .. } => *algorithm,
        }
    }
}

pub fn cannot_sign() -> Error {
    Error::Unsupported(
        "only an ssh-ed25519 key, another Ed25519 key or an ML-DSA key can sign".into(),
    )
}

pub fn damaged<E>(_: E) -> Error {
    Error::malformed("the key is damaged")
}

fn mismatched() -> Error {
    Error::malformed("the key is damaged: its seed does not give its public key")
}
