//! Why the answer is no.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why a signature, a claim or a ballot is invalid. Of several reasons, the first is given.
///
/// It serialises as its name in the command's JSON, such as `other-ring`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// It was made with another scheme than the ring's.
    OtherScheme,
    /// It was made in another ring.
    OtherRing,
    /// It was made in a scope that the [`Pin`](crate::Pin) does not allow.
    OtherScope,
    /// It was made on another message.
    OtherMessage,
    /// Its proof does not hold.
    BadProof,
    /// A ballot's signature is damaged, or its file is no signature.
    Malformed,
    /// A ballot's file is over its limit.
    TooLarge,
    /// A ballot is a message without a signature.
    NoSignature,
    /// A ballot is a signature without a message.
    NoMessage,
    /// A ballot is a symlink, a FIFO or a device.
    NotAFile,
    /// A ballot or its folder may not be read.
    Unreadable,
    /// A folder of ballots is nested too deeply, or has too long a path.
    TooDeep,
    /// A saved mail holds no ballot.
    NoBallot,
    /// A claim is about another signature.
    OtherSignature,
    /// A claim's key is not in the signature's ring.
    NotMember,
    /// A claim does not show that this key made the signature.
    BadClaim,
}

impl Reason {
    /// Its name in JSON.
    pub fn name(self) -> String {
        fmt::from_fn(|f| self.serialize(f)).to_string()
    }

    /// A few words for people.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::OtherScheme => "made with another scheme",
            Self::OtherRing => "made in another ring",
            Self::OtherScope => "made in another scope",
            Self::OtherMessage => "made on another message",
            Self::BadProof => "the proof does not hold",
            Self::Malformed => "damaged, or not a signature",
            Self::TooLarge => "a file is over its size limit",
            Self::NoSignature => "no .sig lies beside it",
            Self::NoMessage => "the file that it signs is missing",
            Self::NotAFile => "not a regular file",
            Self::Unreadable => "it cannot be read",
            Self::TooDeep => "a folder nested too deeply",
            Self::NoBallot => "a mail with no ballot in it",
            Self::OtherSignature => "the claim is about another signature",
            Self::NotMember => "the key is not in the ring",
            Self::BadClaim => "it does not show that this key made the signature",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name(), self.meaning())
    }
}
