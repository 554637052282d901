//! "Could not answer" ([`Error`]) is kept apart from "the answer is no" ([`Invalid`]).

use crate::MAX_SIGNATURES;

/// Why an operation could not be carried out.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are not a Falcon-512 public key.
    #[error("not a Falcon-512 public key")]
    BadPublicKey,
    /// The bytes are not a Falcon-512 secret key.
    #[error("not a Falcon-512 secret key")]
    BadSecretKey,
    /// The bytes do not begin as an aggregate does.
    #[error("not a Falcon aggregate")]
    NotAggregate,
    /// The aggregate is of a version that this release does not know.
    #[error("the aggregate is of version {0}, which this release cannot read")]
    Version(u8),
    /// The aggregate ends before its proof begins.
    #[error("the aggregate ends before its last salt")]
    Truncated,
    /// This number of signatures is out of range.
    #[error("an aggregate holds 1 to {MAX_SIGNATURES} signatures, not {0}")]
    Count(usize),
    /// The signatures with these indices, counted from zero and in order, are all the invalid ones.
    #[error("{} of the signatures are invalid", .0.len())]
    InvalidSignatures(Vec<usize>),
    /// The operating system gave no randomness.
    #[error("{0}")]
    Randomness(String),
    /// The prover gave up on valid signatures. This is not expected ever to happen.
    #[error("no attempt at a proof met its bounds")]
    Proving,
}

/// Why a signature or an aggregate was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// The bytes do not begin with the header and the salt of a Falcon-512 signature.
    #[error("not a Falcon-512 signature")]
    NotSignature,
    /// The signature's length or encoding is wrong.
    #[error("the signature has the wrong length or encoding")]
    SignatureFormat,
    /// The signature is not this key's on this message.
    #[error("the signature does not hold for this key and message")]
    Signature,
    /// A message was hashed with a salt other than its signature's.
    #[error("a message was hashed with the wrong salt")]
    Salt,
    /// The aggregate is of another number of signatures.
    #[error("the aggregate is of another number of signatures")]
    Count,
    /// The proof's length or encoding is wrong.
    #[error("the proof has the wrong length or encoding")]
    ProofFormat,
    /// The proof's bounds or equations do not hold.
    #[error("the proof does not hold for these keys and messages, in this order")]
    Proof,
}

impl Invalid {
    /// Its `reason` field in the command's JSON.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Count => "other-count",
            Self::Proof | Self::ProofFormat => "bad-proof",
            _ => "bad-signature",
        }
    }
}
