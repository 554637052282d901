//! What a scheme offers to the library. Everything crosses as bytes.

use std::sync::Arc;

use super::{Header, Ring, Seed, classify, entropy};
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
    /// Whether [`Scheme::prepare`] does anything.
    pub prepares: bool,
    pub flaw: Option<Flaw>,
}

/// A standard signature algorithm whose seed is a scheme's seed, and whose public key begins with
/// the scheme's (of dimension 1).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ForeignKeys {
    /// RFC 8032.
    Ed25519,
    /// FIPS 204. [`Seed::parameter_set`] is 0, 1 or 2 for ML-DSA-44, -65 or -87.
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

pub trait Scheme: Send + Sync {
    fn info(&self) -> &'static Info;

    /// The bytes of a public key.
    fn key_len(&self, parameters: Parameters) -> usize;

    /// The leading bytes of a key that fix its link tags. Keys that agree in them are duplicates.
    fn linking_len(&self, parameters: Parameters) -> usize {
        self.key_len(parameters)
    }

    /// The bytes of every proof for a ring of `members`.
    fn proof_len(&self, parameters: Parameters, members: usize) -> usize;

    /// Refuses, with [`Error::BadKey`], bytes of any length that may not stand in a ring.
    fn check_key(&self, parameters: Parameters, key: &[u8]) -> Result<(), Error>;

    /// A good key whose secret nobody knows, made from the hash output that `uniform` fills its
    /// argument with. Claims need one, so every sound scheme has it.
    fn unowned_key(
        &self,
        _parameters: Parameters,
        _uniform: &mut dyn FnMut(&mut [u8]),
    ) -> Result<Vec<u8>, Error> {
        Err(Error::Unsupported(
            "this scheme's signatures cannot be claimed",
        ))
    }

    fn signer(&self, parameters: Parameters, seed: &Seed) -> Result<Box<dyn Signer>, Error>;

    /// Does the work that all batches share.
    fn verifier(&self, ring: &Ring) -> Result<Arc<dyn Verifier>, Error>;

    /// Preprocesses a ring, for [`Ring::with_prepared`].
    fn prepare(&self, _ring: &Ring, _progress: Progress) -> Result<Vec<u8>, Error> {
        Err(Error::Unsupported("this scheme's rings need no preparing"))
    }
}

pub trait Signer: Send + Sync {
    /// While signing this is a secret, since it names the signer.
    fn public_key(&self) -> Vec<u8>;

    /// The tag that this key's signature on `statement` verifies to.
    fn link_tag(&self, ring: &Header, statement: &Statement) -> LinkTag;

    /// Finds the signer's place, signs, and verifies the proof. `fresh` is hashed with the seed and
    /// the statement before it is used, so it may repeat without harm.
    fn sign_with(
        &self,
        ring: &Ring,
        statement: &Statement,
        fresh: &[u8; 32],
        progress: Progress,
    ) -> Result<Vec<u8>, Error>;

    /// [`Signer::sign_with`] the system's randomness.
    fn sign(&self, ring: &Ring, statement: &Statement) -> Result<Vec<u8>, Error> {
        let mut fresh = entropy()?;
        classify(&mut *fresh);
        self.sign_with(ring, statement, &fresh, NO_PROGRESS)
    }
}

pub trait Verifier: Send + Sync {
    /// One verdict for each proof, in order, from at most one pass over a ring's file.
    ///
    /// The error is about the ring, never about a proof. `Ok` means that [`Ring::pass`] has
    /// succeeded and that no key is bad, here or in [`Scheme::verifier`], even for an empty batch.
    /// (A prepared ring's keys are taken on trust, like the rest of it.)
    /// Memory grows with the batch, so the caller bounds it. It runs on the calling thread.
    fn verify(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error>;
}
