//! The crate's one error type.

use std::{collections::TryReserveError, io};

use ringseal_core::{Hash, Kind, SchemeError, counted};

use crate::names::folded;

/// A result whose error is, by default, this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer. No ballot in a box causes one.
///
/// Text from files is escaped in the messages, so they are safe to print.
#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Error {
    /// The description, or the election's file, breaks a rule.
    #[error("{}{detail}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    #[non_exhaustive]
    BadElection {
        /// The line of the description, from 1.
        line: Option<usize>,
        /// What is wrong.
        detail: String,
    },
    /// An answer breaks its question's rules. The message lists what is allowed.
    #[error("{0}")]
    BadAnswer(String),
    /// No tie waits for this lot.
    #[error("{0}")]
    BadLot(String),
    /// This option cannot be withdrawn.
    #[error("{0}")]
    BadWithdrawal(String),
    /// The election, whose digest this is, is not the one that was pinned.
    #[error("the election's digest is {0}, which is not the one given")]
    #[strum(serialize = "election-digest")]
    ElectionNotPinned(Hash),
    /// The box, whose digest this is, is not the one that was pinned.
    #[error("the box's digest is {0}, which is not the one given")]
    #[strum(serialize = "box-digest")]
    BoxNotPinned(Hash),
    /// A box or a release belongs to another election.
    #[error("this {0} belongs to another election")]
    OtherElection(Kind),
    /// The key is in none of the election's rings.
    #[error("this key is not among the election's voters")]
    #[strum(serialize = "not-member")]
    NotVoter,
    /// The key is not among the election's trustees.
    #[error("{0}")]
    NotTrustee(String),
    /// The election has closed, and takes no more votes. The text says when.
    #[error("voting closed on {0}")]
    Closed(String),
    /// The election has not closed, so no box is made and no trustee acts. The text says when it does.
    #[error("voting is open until {0}, and until then no box is closed and no trustee acts")]
    NotClosed(String),
    /// Another step is due, or another trustee's.
    #[error("{0}")]
    NotDue(String),
    /// A step in the box is not signed by its trustees, or breaks a rule.
    #[error("{0}")]
    BadStep(String),
    /// So many ballots gave no valid paper, which is not the number that the trustee accepted.
    #[error("{} missing after the shuffles", match .0 {
        0 => "no paper is".into(),
        1 => "1 paper is".into(),
        more => counted(*more, "paper") + " are",
    })]
    MissingPapers(usize),
    /// So many of a ring's papers are missing that the others would stand out.
    #[error("{0}")]
    TooFewPapers(String),
    /// A complaint proves that a trustee lost a paper.
    #[error("{0}")]
    TrueComplaint(String),
    /// The trustee's key has acted on one box of one election, and serves for no other.
    #[error("{0}")]
    ReleasedKey(String),
    /// The box holds what a close would have left out.
    #[error(
        "only {valid} of its {listed} entries are distinct valid ballots, so no honest close made this box"
    )]
    #[non_exhaustive]
    PaddedBox {
        /// How many distinct valid ballots it has.
        valid: usize,
        /// How many entries it has.
        listed: usize,
    },
    /// The election has these unsafe terms, and the voter has not accepted them.
    #[error("this election has unsafe terms{}",
        .0.iter().map(|term| format!("; {term}")).collect::<String>())]
    UnsafeTerms(Vec<ringseal_core::Warning>),
    /// The key has made a ballot with this revision, and the one asked for is no higher.
    #[error("this key has made a ballot with revision {0}, which only a higher revision replaces")]
    UsedRevision(u32),
    /// A release is not a trustee's for this box.
    #[error("{0}")]
    BadRelease(String),
    /// The ballots are sealed, and too few trustees have released this box.
    #[error("the ballots are sealed: {valid} of the {needed} releases needed {}{}",
        if *valid == 1 { "is here" } else { "are here" },
        refused.iter().map(|why| format!("; {why}")).collect::<String>())]
    #[non_exhaustive]
    TooFewReleases {
        /// How many trustees have released it.
        valid: usize,
        /// The election's threshold.
        needed: usize,
        /// Why each other release did not count.
        refused: Vec<ringseal_core::Warning>,
    },
    /// A threshold of trustees has released this box, and a threshold the one with this digest.
    #[error("enough trustees have released another box too, {0}, so this election has two results")]
    TwoBoxes(Hash),
    /// No valid ballot was received, so there is no box. The text says what was left out.
    #[error("there is no valid ballot to put in a box{0}")]
    #[strum(serialize = "no-ballots")]
    EmptyBox(String),
    /// A file is damaged or of another kind, the machine failed, and so on.
    #[error(transparent)]
    Core(#[from] ringseal_core::Error),
}

impl Error {
    /// Its `error` field in the command's JSON, for reports. To decide anything, match on the error.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Core(cause) => cause.code(),
            own => own.into(),
        }
    }
}

pub(crate) fn malformed(cause: impl Into<String>) -> ringseal_core::Error {
    ringseal_core::Error::Malformed(cause.into())
}

/// Whether a file could not be read, which says nothing of what it holds.
pub(crate) fn is_machines(cause: &ringseal_core::Error) -> bool {
    cause.is_system() || matches!(cause.root(), ringseal_core::Error::Io(_))
}

pub(crate) fn usage(cause: &'static str) -> Error {
    ringseal_core::Error::Usage(cause).into()
}

macro_rules! through_core {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self::Core(cause.into())
            }
        }
    )*};
}
through_core!(io::Error, SchemeError, TryReserveError);

/// A broken rule, found before it is known whether a description or a file broke it.
#[derive(Debug)]
pub(crate) struct Flaw(pub Place, pub String);

/// A part of an election. Questions, options, rings and trustees are numbered from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    Whole,
    Title,
    Closes,
    Members,
    Quorum,
    Ballots,
    Ring(usize),
    Weight(usize),
    Id(usize),
    Text(usize),
    Seats(usize),
    Max(usize),
    Majority(usize),
    Options(usize),
    Option(usize, usize),
    Trustees,
    Trustee(usize),
    Threshold,
}

impl Place {
    pub fn require(self, holds: bool, detail: impl FnOnce() -> String) -> Result<(), Flaw> {
        holds.then_some(()).ok_or_else(|| Flaw(self, detail()))
    }

    /// Fails if `text`, which is `what`, is blank or has more than `most` bytes.
    pub fn require_text(self, what: &str, text: &str, most: usize) -> Result<(), Flaw> {
        self.require(text.len() <= most, || {
            format!("{what} is longer than the limit of {most} bytes")
        })?;
        self.require(!folded(text).is_empty(), || format!("{what} is empty"))
    }
}

impl From<Flaw> for Error {
    fn from(Flaw(_, detail): Flaw) -> Self {
        Self::BadElection { line: None, detail }
    }
}
