//! What is read from another tool's key file.
#![cfg_attr(not(feature = "foreign-keys"), allow(dead_code))]

use ringseal_scheme::internal::{ForeignKeys, Seed};

use crate::{
    error::{Error, Result},
    memory::push,
    scheme::{KeyType, Scheme},
    warning::Warning,
};

pub const SSH_ED25519: &str = "ssh-ed25519";
/// After this many bad lines, the rest of a file is not worth listing.
pub const MAX_FAULTS: usize = 20;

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

#[derive(Clone)]
pub struct Unlocked {
    pub seed: Seed,
    pub public: ForeignKey,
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
            Self::Plain(key) => Some(key.public.algorithm),
            Self::Encrypted { algorithm, .. } => *algorithm,
        }
    }
}

pub fn cannot_sign() -> Error {
    Error::Unsupported(
        "only an ssh-ed25519 key, another Ed25519 key or an ML-DSA key can sign".into(),
    )
}

#[derive(Debug, PartialEq, Eq)]
pub struct ListedKey {
    pub key: ForeignKey,
    /// Its first principal, else its comment.
    pub name: Option<String>,
    /// An option limits it to a span of time.
    pub dated: bool,
    /// It has neither principals nor options, as in the list that a code forge serves.
    pub bare: bool,
}

/// The public keys of one file, each with its line or its block, from 1.
#[derive(Default)]
pub struct KeyList {
    /// `line` or `key`.
    pub unit: &'static str,
    pub keys: Vec<(usize, ListedKey)>,
    /// The first few that are damaged, and the first few of other types.
    pub faults: Vec<(usize, Error)>,
    damaged: usize,
    pub of_other_types: usize,
    pub warnings: Vec<Warning>,
}

impl KeyList {
    pub fn new(unit: &'static str) -> Self {
        Self {
            unit,
            ..Self::default()
        }
    }

    /// Says whether the file is worth reading on.
    pub fn add(&mut self, number: usize, entry: Result<ListedKey>) -> Result<bool> {
        match entry {
            Ok(key) => push(&mut self.keys, (number, key))?,
            Err(fault) => {
                let count = match fault {
                    Error::OtherKeyType(_) => &mut self.of_other_types,
                    _ => &mut self.damaged,
                };
                *count += 1;
                self.faults
                    .extend((*count <= MAX_FAULTS).then_some((number, fault)));
            }
        }
        Ok(self.damaged < MAX_FAULTS)
    }

    /// The key of a file that names one member.
    pub fn into_only_key(mut self) -> Result<ForeignKey> {
        match (self.keys.pop(), self.faults.pop()) {
            (Some((_, listed)), None) if self.keys.is_empty() => Ok(listed.key),
            (None, Some((_, Error::OtherKeyType(cause)))) if self.faults.is_empty() => {
                Err(Error::Unsupported(cause))
            }
            (None, Some((_, fault))) if self.faults.is_empty() => Err(fault),
            _ => Err(Error::AmbiguousMember(
                "it does not hold exactly one key".into(),
            )),
        }
    }
}
