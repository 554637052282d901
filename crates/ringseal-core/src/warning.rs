//! What a user should know, though the work went on.

use std::fmt;

use serde::Serialize;

use crate::shown::FileName;

/// The kinds of warning. Each has a name in JSON, such as `left-out`, which `Display` writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum WarningCode {
    /// A file or a key was passed over.
    LeftOut,
    /// Parts of version 1 linked several messages by message, so one key may count for each.
    SeveralVotes,
    /// A list of keys has dates, which a ring cannot keep.
    DatesIgnored,
    /// A list of keys has lines that end in CR alone.
    LineEnds,
    /// A member was looked for by name.
    UnauthenticatedName,
    /// Other users can read a secret key's file.
    ExposedKey,
    /// A scheme that is broken as published was allowed.
    BrokenScheme,
    /// An election has a ring of fewer than ten members.
    SmallRing,
    /// Two options or questions of an election cannot be told apart.
    AlikeOptions,
    /// Two trustees of an election cannot be told apart.
    AlikeTrustees,
    /// A minority of the trustees can open the ballots.
    LowThreshold,
    /// A trustee released two boxes.
    TwoBoxes,
    /// A release is damaged, or is not of this box.
    BadRelease,
    /// Some ballots gave no valid paper after the shuffles.
    MissingPapers,
    /// A complaint proves that a trustee lost a paper.
    TrueComplaint,
    /// A complaint proves nothing.
    FalseComplaint,
    /// There is no valid ballot.
    NoBallots,
    /// A Falcon aggregate is larger than its signatures.
    LargerThanInputs,
    /// A line of a Falcon list has an invalid signature.
    InvalidSignature,
    /// No Falcon aggregate was written.
    NothingWritten,
}

/// Something that was left out, or that may not be what the user meant.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// Its kind.
    #[serde(rename = "warning")]
    pub code: WarningCode,
    /// The file that it is about.
    pub file: Option<FileName>,
    /// A sentence for people. Text from files is escaped in it.
    pub detail: String,
}

impl Warning {
    /// A warning about no file in particular.
    pub fn new(code: WarningCode, detail: impl Into<String>) -> Self {
        Self {
            code,
            file: None,
            detail: detail.into(),
        }
    }

    /// Names its file.
    pub fn about(self, file: impl Into<FileName>) -> Self {
        Self {
            file: Some(file.into()),
            ..self
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{file}: {}", self.detail),
            None => f.write_str(&self.detail),
        }
    }
}
