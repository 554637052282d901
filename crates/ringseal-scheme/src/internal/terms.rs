//! The terms in which the library and a scheme speak: what the scheme is, and what a proof is about.

use crate::{Error, Invalid, LinkBy, LinkTag, MessageDigest, RingDigest, Scope};

pub const ALL_LINK_KINDS: &[LinkBy] = &[
    LinkBy::Ring,
    LinkBy::Scope,
    LinkBy::Key,
    LinkBy::Message,
    LinkBy::None,
];

/// All that the library may know about a scheme.
#[derive(Debug)]
pub struct Info {
    /// As in `--scheme` and in JSON files.
    pub name: &'static str,
    /// As in binary files.
    pub id: u8,
    pub max_members: usize,
    /// `Some` for a scheme whose keys have a dimension, from 1 to this.
    pub max_dimension: Option<u8>,
    /// The scopes that it honours.
    pub links_by: &'static [LinkBy],
    pub post_quantum: bool,
    /// The standard algorithm whose keys, made by other tools, are also this scheme's.
    pub foreign_keys: Option<ForeignKeys>,
    /// Whether [`Scheme::prepare`](super::Scheme::prepare) does anything.
    pub prepares: bool,
    pub flaw: Option<Flaw>,
}

/// A standard signature algorithm whose seed is a scheme's seed, and whose public key begins with
/// the scheme's (of dimension 1).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ForeignKeys {
    /// RFC 8032.
    Ed25519,
    /// FIPS 204. [`Seed::parameter_set`](super::Seed::parameter_set) is 0, 1 or 2 for ML-DSA-44, -65 or -87.
    MlDsa,
}

/// Why a scheme needs `--allow-broken`.
#[derive(Debug, Clone, Copy)]
pub struct Flaw {
    pub broken: Broken,
    /// One sentence on what an attacker can do.
    pub attack: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Broken {
    /// Signatures hold, but link tags cannot be trusted.
    Linking,
    Everything,
}

impl Info {
    /// Checks a dimension from a flag or a file. An absent one is 1 where the scheme has any.
    pub fn parameters(&self, dimension: Option<u8>) -> Result<Parameters, Error> {
        let dimension = match (self.max_dimension, dimension) {
            (None, None) => None,
            (None, Some(_)) => return Err(Error::Unsupported("this scheme has no dimension")),
            (Some(_), None) => Some(1),
            (Some(max), Some(given)) if (1..=max).contains(&given) => Some(given),
            (Some(_), Some(_)) => return Err(Error::Unsupported("the dimension is out of range")),
        };
        Ok(Parameters { dimension })
    }

    pub fn check_scope(&self, scope: &Scope) -> Result<(), Error> {
        if self.links_by.contains(&scope.link_by()) {
            Ok(())
        } else {
            Err(Error::UnsupportedScope(scope.link_by()))
        }
    }
}

/// What all keys of one ring share besides the scheme. Made by [`Info::parameters`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Parameters {
    dimension: Option<u8>,
}

impl Parameters {
    pub const fn dimension(self) -> Option<u8> {
        self.dimension
    }
}

/// What a proof is about, besides the ring.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Statement {
    pub scope: Scope,
    pub message: MessageDigest,
}

impl Statement {
    /// The scope as a scheme hashes it. Two signatures can be compared when these are equal.
    pub fn scope_bytes(&self, ring: &RingDigest) -> Vec<u8> {
        self.scope.bytes(ring, &self.message)
    }
}

pub type Verdict = Result<LinkTag, Invalid>;

/// Told the steps done and the steps in all, from any thread. Neither may depend on a secret.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

pub const NO_PROGRESS: Progress = &|_, _| ();
