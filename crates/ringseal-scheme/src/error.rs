//! "Could not answer" ([`Error`]) is kept apart from "the answer is no" ([`Invalid`]).

use crate::link_by::{LinkBy, MAX_TEXT_LEN};

/// Why an operation could not be carried out. It says nothing about any signature.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The ring has too few or too many members.
    #[error("a ring needs 2 to {max} members, and this one has {members}")]
    #[non_exhaustive]
    RingSize {
        /// How many it has.
        members: usize,
        /// The most that the scheme allows.
        max: usize,
    },
    /// Two members of the ring have one key.
    #[error("the ring holds one key twice")]
    DuplicateKey,
    /// A stored ring's keys are not sorted.
    #[error("the ring's keys are out of order")]
    RingOrder,
    /// A stored ring's keys are not the ones that its digest names.
    #[error("the ring's keys do not match its digest")]
    RingDigest,
    /// A stored ring holds fewer keys than it says.
    #[error("the ring ends before its last key")]
    RingTruncated,
    /// A stored ring could not be read.
    #[error("cannot read the ring: {0}")]
    RingRead(std::io::Error),
    /// A public key is not one that the scheme accepts.
    #[error("bad public key: {0}")]
    BadKey(&'static str),
    /// The signer's key is not in the ring.
    #[error("the key is not a member of the ring")]
    NotMember,
    /// The scope's text is empty.
    #[error("the scope is empty")]
    EmptyScope,
    /// The scope's text is too long.
    #[error("the scope is longer than {MAX_TEXT_LEN} bytes")]
    LongScope,
    /// The scheme cannot link in the way asked for.
    #[error("this scheme cannot link by {0}")]
    UnsupportedScope(LinkBy),
    /// The scheme has no such operation or parameter.
    #[error("{0}")]
    Unsupported(&'static str),
    /// The operating system gave no randomness.
    #[error("the system's random source failed: {0}")]
    Randomness(String),
    /// One of the signer's own checks failed, so no proof was released.
    #[error("signing failed: {0}")]
    Signing(&'static str),
}

/// Why a proof was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// Its length or encoding is wrong.
    #[error("the proof is malformed")]
    Format,
    /// A value in it is larger than the scheme allows.
    #[error("the proof exceeds a bound")]
    Bound,
    /// Its equations do not hold for this ring, scope and message.
    #[error("the proof does not hold for this ring, scope and message")]
    Challenge,
}
