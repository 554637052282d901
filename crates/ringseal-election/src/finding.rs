//! What is known of one ballot once it has been examined.

use std::fmt;

use ringseal_core::{
    FileName, Hash, Warning, WarningCode,
    ballots::{Flaw, whole},
    counted,
    mail::Place,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A ballot as a box's index lists it. The index is in this type's order, so that a count needs one
/// ring in memory at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub ring: usize,
    pub digest: Hash,
}

/// A ballot whose proof holds.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Valid {
    pub file: FileName,
    #[serde(default = "whole_file", skip_serializing_if = "is_whole_file")]
    pub place: Place,
    #[serde(deserialize_with = "whole")]
    pub ring: usize,
    pub digest: Hash,
    pub link_tag: Hash,
    #[serde(deserialize_with = "whole")]
    pub revision: u32,
    pub receipt: Hash,
    /// Empty if the ballot is still sealed, or was not sealed by the rules.
    #[serde(serialize_with = "to_hex", deserialize_with = "from_hex")]
    pub marks: Vec<u8>,
}

fn to_hex<S: Serializer>(bytes: &[u8], out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(&format_args!("{:x}", base16ct::HexDisplay(bytes)))
}

fn from_hex<'a, D: Deserializer<'a>>(text: D) -> Result<Vec<u8>, D::Error> {
    let digits = String::deserialize(text)?;
    let mut bytes = vec![0; digits.len() / 2];
    base16ct::mixed::decode(digits, &mut bytes).map_err(de::Error::custom)?;
    Ok(bytes)
}

fn whole_file() -> Place {
    Place::File
}

fn is_whole_file(place: &Place) -> bool {
    *place == Place::File
}

impl Valid {
    pub fn entry(&self) -> Entry {
        let (ring, digest) = (self.ring, self.digest);
        Entry { ring, digest }
    }
}

/// A file that is not in the box, or not in the count. `Display` gives one escaped line.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LeftOut {
    /// Its name. A ballot in a box is called by its number, such as `ballot 17`, and a
    /// mail in a mailbox likewise, such as `inbox.mbox: mail 17`.
    pub file: FileName,
    /// Why.
    pub reason: Rejection,
}

impl LeftOut {
    pub(crate) fn new(file: FileName, reason: Rejection) -> Self {
        Self { file, reason }
    }
}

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

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = fmt::from_fn(|f| self.reason.serialize(f));
        write!(f, "{}: {name} ({})", self.file, self.reason.meaning())
    }
}

/// All but the copies, which are valid.
pub(crate) fn invalid_among(left_out: &[LeftOut]) -> usize {
    left_out
        .iter()
        .filter(|each| each.reason != Rejection::Copy)
        .count()
}

pub(crate) fn warnings_of(left_out: &[LeftOut], valid: usize) -> Vec<Warning> {
    let invalid = invalid_among(left_out);
    let some = format!("left out as invalid: {}", counted(invalid, "file"));
    let some = (invalid > 0).then(|| Warning::new(WarningCode::LeftOut, some));
    let none =
        (valid == 0).then(|| Warning::new(WarningCode::NoBallots, "there is no valid ballot"));
    some.into_iter().chain(none).collect()
}
