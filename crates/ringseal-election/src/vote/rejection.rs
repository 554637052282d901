//! Why a file gives no valid ballot.

use ringseal_core::ballots::Flaw;
use serde::{Deserialize, Serialize};

/// Why a file was left out. It serialises as its name in the command's JSON, such as `bad-proof`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rejection {
    /// A valid ballot with the same receipt is kept in its place.
    Copy,
    /// It is a ballot of another election.
    OtherElection,
    /// It names a ring that the election does not have.
    OtherRing,
    /// Its proof does not hold, or gives another link tag than it states.
    BadProof,
    /// It is one of ringseal's files, but no ballot.
    WrongKind,
    /// It is no ballot, or a damaged one.
    Malformed,
    /// It is far larger than a ballot, holds too many, or is a mail over its limits.
    TooLarge,
    /// It is a symlink, a FIFO or a device.
    NotAFile,
    /// It may not be read.
    Unreadable,
    /// It is a folder that is nested too deeply.
    TooDeep,
    /// It is a saved mail with none of ringseal's files in it.
    NoBallot,
}

impl Rejection {
    /// A few words for people.
    pub fn meaning(self) -> &'static str {
        use ringseal_core::Reason as Core;
        match self {
            Self::Copy => "the same ballot is here under another name",
            Self::OtherElection => "cast in another election",
            Self::OtherRing => "cast in a ring that this election does not have",
            Self::WrongKind => "another kind of ringseal file",
            Self::Malformed => "damaged, or not a ballot",
            Self::TooLarge => "too large, or too many ballots in one file",
            Self::BadProof => Core::BadProof.meaning(),
            Self::NotAFile => Core::NotAFile.meaning(),
            Self::Unreadable => Core::Unreadable.meaning(),
            Self::TooDeep => Core::TooDeep.meaning(),
            Self::NoBallot => Core::NoBallot.meaning(),
        }
    }
}

impl From<Flaw> for Rejection {
    fn from(flaw: Flaw) -> Self {
        use ringseal_core::Reason as Core;
        match flaw.into() {
            _ if flaw == Flaw::OtherKind => Self::WrongKind,
            Core::NoBallot => Self::NoBallot,
            Core::TooLarge => Self::TooLarge,
            Core::NotAFile => Self::NotAFile,
            Core::Unreadable => Self::Unreadable,
            Core::TooDeep => Self::TooDeep,
            _ => Self::Malformed,
        }
    }
}
