//! What a scheme offers to the commands. Everything crosses as bytes.

use super::{Ring, Seed};
use crate::{Error, Invalid, LinkBy, LinkTag, MessageDigest, RingDigest, Scope};

pub const ALL_LINK_KINDS: &[LinkBy] = &[
    LinkBy::Ring,
    LinkBy::Scope,
    LinkBy::Key,
    LinkBy::Message,
    LinkBy::None,
];

/// All that a command may know about a scheme.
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
    /// Whether its keys (of dimension 1) are Ed25519's: the same seed gives the same public key.
    pub ed25519_keys: bool,
    pub flaw: Option<Flaw>,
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

pub trait Scheme: Send + Sync {
    fn info(&self) -> &'static Info;

    /// The bytes of a public key.
    fn key_len(&self, parameters: Parameters) -> usize;

    /// The leading bytes of a key that fix its link tags. Keys that agree in them are duplicates.
    fn linking_len(&self, parameters: Parameters) -> usize {
        self.key_len(parameters)
    }

    /// Refuses, with [`Error::BadKey`], bytes of any length that may not stand in a ring.
    fn check_key(&self, parameters: Parameters, key: &[u8]) -> Result<(), Error>;

    fn signer(&self, parameters: Parameters, seed: &Seed) -> Result<Box<dyn Signer>, Error>;

    /// Does the work that all batches share.
    fn verifier<'r>(&self, ring: &'r Ring) -> Result<Box<dyn Verifier + 'r>, Error>;

    /// Preprocesses a ring, for [`Ring::with_prepared`].
    fn prepare(&self, _ring: &Ring) -> Result<Vec<u8>, Error> {
        Err(Error::Unsupported("this scheme's rings need no preparing"))
    }
}

pub trait Signer: Send + Sync {
    /// While signing this is a secret, since it names the signer.
    fn public_key(&self) -> Vec<u8>;

    /// Finds the signer's place, signs with fresh randomness, and verifies the proof.
    fn sign(&self, ring: &Ring, statement: &Statement) -> Result<Vec<u8>, Error>;
}

pub trait Verifier: Send + Sync {
    /// One verdict for each proof, in order, from at most one pass over the ring.
    ///
    /// The error is about the ring, never about a proof. `Ok` means that [`Ring::pass`] has
    /// succeeded and that no key is bad, here or in [`Scheme::verifier`], even for an empty batch.
    /// (A prepared ring's keys are taken on trust, like the rest of it.)
    /// Memory grows with the batch, so the caller bounds it. It runs on the calling thread.
    fn verify(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error>;
}
