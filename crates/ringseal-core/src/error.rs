//! The library's one error type. No message here repeats a secret key's content.

use std::{collections::TryReserveError, io, sync::Arc};

use ringseal_scheme::{Error as SchemeError, RingDigest};

use crate::{
    kind::{ForeignFile, Kind},
    reason::Reason,
    shown::FileName,
};

/// A result whose error is, by default, this library's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// [`Error::Invalid`] is the answer "no". All the others mean that there is no answer.
///
/// Text from files is escaped in their messages, so they are safe to print.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The signature or claim is invalid.
    #[error("the signature is invalid: {0}")]
    Invalid(Reason),
    /// Two valid signatures have different schemes or scopes.
    #[error("{0}")]
    NotComparable(String),
    /// A link tag was asked for in a scope that the signer was free to choose.
    #[error("a link tag needs a pinned scope, since a signer gets a new tag by choosing another")]
    UnpinnedScope,
    /// The arguments do not fit together.
    #[error("{0}")]
    Usage(&'static str),

    /// The file is empty.
    #[error("the file is empty")]
    Empty,
    /// The file is in none of ringseal's forms.
    #[error("not a ringseal file: it is not the binary form, a JSON object or an armoured block")]
    Unrecognised,
    /// The file is damaged.
    #[error("{0}")]
    Malformed(String),
    /// The file is another tool's public key, in a form that must be converted first.
    #[error("{0}")]
    Unconverted(&'static str),
    /// The file is ringseal's, but of another kind.
    #[error("this is {}, not {}", with_article(*found), with_article(*wanted))]
    WrongKind {
        /// What it is.
        found: Kind,
        /// What was asked for.
        wanted: Kind,
    },
    /// The file is ringseal's, but no [`Document`](crate::Document).
    #[error("this is {}", with_article(*.0))]
    NotADocument(Kind),
    /// The file is another tool's key, and has no use here.
    #[error("this is {0}, not one of ringseal's own files")]
    Foreign(ForeignFile),
    /// A later release wrote the file.
    #[error("the file has version {0}, which is newer than this ringseal reads")]
    NewerVersion(u32),
    /// The scheme is a later release's, or its feature is off.
    #[error("unknown scheme {0}")]
    UnknownScheme(String),
    /// Another tool's key cannot be used as it is. The message says what would work.
    #[error("{0}")]
    Unsupported(String),
    /// A listed key is of another type, has expired, or is on a line that OpenSSH rejects.
    #[error("{0}")]
    OtherKeyType(String),
    /// Such a key stopped a build that could [skip](crate::RingBuilder::skip_unsupported) it.
    #[error("{cause}")]
    Skippable {
        /// Why it cannot join.
        cause: String,
        /// How many keys skipping would leave out of the ring.
        lost: usize,
        /// How many were given.
        all: usize,
    },

    /// The file is larger than any of its kind may be.
    #[error("the file is larger than the limit of {} for {}", size(.0.max_file_len()), with_article(*.0))]
    TooLarge(Kind),
    /// The ring has more members than its scheme allows.
    #[error("the ring has {members} members, more than the limit of {max}")]
    TooManyMembers {
        /// How many it has.
        members: usize,
        /// The most that it may have.
        max: usize,
    },
    /// Something else is over its limit.
    #[error("{0}")]
    Limit(&'static str),

    /// The key is encrypted, and no passphrase was given.
    #[error("the key is encrypted, so a passphrase is needed")]
    PassphraseNeeded,
    /// The text cannot be a passphrase.
    #[error("{0}")]
    BadPassphrase(&'static str),
    /// The passphrase does not open the key.
    #[error("wrong passphrase, or the key was altered")]
    WrongPassphrase,

    /// No key was given that could make the ring.
    #[error("{0}")]
    NoKeys(String),
    /// Two members would have one key.
    #[error("{0}")]
    DuplicateKey(String),
    /// Two keys would have one link tag, and are not known to be the same key.
    #[error("{0}")]
    CopiedKey(String),
    /// A file in a folder holds a public key, and [is not taken](crate::FoundFile::is_taken).
    #[error("it holds a public key that the ring would leave out")]
    StrayKey,
    /// No scheme was named, and the one that the keys ask for would leave out most of them.
    #[error(
        "of {all} keys, {ed25519} are Ed25519 and only {ml_dsa} ML-DSA, and no ring takes both"
    )]
    MostlyEd25519 {
        /// How many could join a ring of `clsag` or `lsag`.
        ed25519: usize,
        /// How many could join a ring of `mldsa`.
        ml_dsa: usize,
        /// How many were given.
        all: usize,
    },
    /// Several keys have one name, so one person may count several times.
    #[error("{0}")]
    SeveralKeys(String),
    /// The keys and a list of people do not give one key to each person.
    #[error("{1}")]
    People(Breach, String),
    /// The keys belong to different schemes or dimensions.
    #[error("{0}")]
    MixedKeys(String),
    /// Another tool's keys can join only a ring of these schemes, in dimension 1.
    #[error("these keys need a ring of {}, in dimension 1", .0.join(" or "))]
    NeedsScheme(Vec<&'static str>),
    /// The key or name is not in the ring.
    #[error("{0}")]
    NotMember(String),
    /// Several members or keys are meant where one is needed.
    #[error("{0}")]
    AmbiguousMember(String),
    /// The key did not make the signature that it is asked to claim.
    #[error("this key did not make the signature")]
    NotSigner,
    /// The claim would also name all that the key signed in the scope `ring` or `key`.
    #[error("this would also claim every other signature that the key has made or will make {0}")]
    ClaimsAllInScope(&'static str),
    /// The key is ML-DSA-65 or ML-DSA-87, and its owner has not agreed to weaken it.
    #[error(
        "a ring signature would lower this key to NIST category 1 for ever, for its ordinary \
         signatures too"
    )]
    LowersStrength,
    /// The ring, whose digest this is, is not among those pinned.
    #[error("the ring's digest is {0}, which is not among those allowed")]
    NotPinned(RingDigest),
    /// The ring has no prepared data, or not the data that was pinned.
    #[error("this is not the prepared ring that the prepared digest names")]
    PreparedNotPinned,
    /// A known attack defeats this use of the scheme.
    #[error("the {scheme} scheme is broken: {attack}")]
    Broken {
        /// Its name.
        scheme: &'static str,
        /// What an attacker can do.
        attack: &'static str,
    },
    /// A part of a tally is missing, repeated, foreign or damaged.
    #[error("{0}")]
    BadPart(String),

    /// The machine has too little memory.
    #[error("there is not enough memory for it")]
    Memory,
    /// The scheme refused.
    #[error(transparent)]
    Scheme(#[from] SchemeError),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// An error in one of several files.
    #[error("{file}: {cause}")]
    InFile {
        /// The caller's name for it.
        file: FileName,
        /// What is wrong.
        cause: Arc<Error>,
    },
    /// An error at one line or member of a file.
    #[error("{place}: {cause}")]
    Within {
        /// Such as `line 3`.
        place: String,
        /// What is wrong.
        cause: Box<Error>,
    },
    /// Two or more errors, so that one run lists them all.
    #[error("{}", .0.iter().map(Error::to_string).collect::<Vec<_>>().join("; "))]
    Several(Vec<Error>),
}

/// What stops a ring of people.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Breach {
    /// A key is nobody's.
    NoOwner,
    /// A key's voucher is missing, invalid, or made by someone else.
    BadVoucher,
    /// One person has two different keys.
    TwoKeys,
    /// One key, or one SSH key, is under two people.
    SharedKey,
    /// Two people cannot be told apart.
    AlikePeople,
    /// No weight was chosen, or it is not that of several people.
    Weight,
    /// Fewer than two people have a key.
    TooFewKeys,
}

impl Error {
    /// The error itself, without its file and place. Of several, the last.
    pub fn root(&self) -> &Self {
        match self {
            Self::InFile { cause, .. } => cause.root(),
            Self::Within { cause, .. } => cause.root(),
            Self::Several(all) => all.last().map_or(self, Self::root),
            _ => self,
        }
    }

    /// Whether the machine failed, through nothing that a file's maker could arrange.
    pub fn is_system(&self) -> bool {
        match self.root() {
            _ if let Self::Several(all) = self => all.iter().any(Self::is_system),
            Self::Io(cause) | Self::Scheme(SchemeError::RingRead(cause)) => {
                cause.kind() == io::ErrorKind::OutOfMemory || is_system_errno(cause)
            }
            Self::Memory | Self::Scheme(SchemeError::Randomness(_) | SchemeError::Signing(_)) => {
                true
            }
            _ => false,
        }
    }

    /// Its `error` field in the command's JSON, for reports. To decide anything, match on the error.
    pub fn code(&self) -> &'static str {
        use SchemeError as S;
        match self.root() {
            _ if self.is_system() => "system",
            Self::Invalid(_) => "invalid-signature",
            Self::NotComparable(_) => "not-comparable",
            Self::Usage(_) | Self::UnpinnedScope => "usage",
            Self::Empty
            | Self::Unrecognised
            | Self::Malformed(_)
            | Self::Unconverted(_)
            | Self::Scheme(S::EmptyScope) => "malformed",
            Self::WrongKind { .. } | Self::NotADocument(_) | Self::Foreign(_) => "wrong-kind",
            Self::NewerVersion(_)
            | Self::UnknownScheme(_)
            | Self::Unsupported(_)
            | Self::OtherKeyType(_)
            | Self::Skippable { .. }
            | Self::Scheme(S::UnsupportedScope(_) | S::Unsupported(_)) => "unsupported",
            root if root.is_over_limit() => "limit",
            Self::PassphraseNeeded | Self::BadPassphrase(_) | Self::WrongPassphrase => "passphrase",
            Self::NoKeys(_)
            | Self::Scheme(S::RingSize { .. } | S::DuplicateKey)
            | Self::Scheme(S::RingOrder | S::RingDigest | S::RingTruncated) => "bad-ring",
            Self::Scheme(S::BadKey(_)) => "bad-key",
            Self::DuplicateKey(_) | Self::CopiedKey(_) => "duplicate-key",
            Self::StrayKey => "stray-key",
            Self::SeveralKeys(_) => "several-keys",
            Self::People(breach, _) => breach.into(),
            Self::MixedKeys(_) | Self::NeedsScheme(_) | Self::MostlyEd25519 { .. } => "mixed-keys",
            Self::NotMember(_) | Self::Scheme(S::NotMember) => "not-member",
            Self::AmbiguousMember(_) => "ambiguous-member",
            Self::NotSigner => "not-signer",
            Self::ClaimsAllInScope(_) => "all-in-scope",
            Self::LowersStrength => "lower-strength",
            Self::NotPinned(_) | Self::PreparedNotPinned => "ring-digest",
            Self::Broken { .. } => "broken-scheme",
            Self::BadPart(_) => "bad-part",
            Self::Io(cause) if cause.kind() == io::ErrorKind::NotFound => "not-found",
            Self::Io(_) | Self::Scheme(S::RingRead(_)) => "io",
            _ => "system",
        }
    }

    pub(crate) fn is_over_limit(&self) -> bool {
        match self.root() {
            Self::Scheme(SchemeError::RingSize { members, max, .. }) => members > max,
            Self::Scheme(SchemeError::LongScope) => true,
            Self::TooLarge(_) | Self::TooManyMembers { .. } | Self::Limit(_) => true,
            _ => false,
        }
    }

    /// Names the file that it is about.
    pub fn in_file(self, file: impl Into<FileName>) -> Self {
        Self::InFile {
            file: file.into(),
            cause: self.into(),
        }
    }

    pub(crate) fn within(self, place: String) -> Self {
        let cause = self.into();
        Self::Within { place, cause }
    }

    /// `Ok` if there are none.
    pub(crate) fn all(mut errors: Vec<Self>) -> Result<()> {
        match errors.len() {
            0 => Ok(()),
            1 => Err(errors.remove(0)),
            _ => Err(Self::Several(errors)),
        }
    }

    pub(crate) fn malformed(cause: impl Into<String>) -> Self {
        Self::Malformed(cause.into())
    }

    pub(crate) fn truncated() -> Self {
        Self::malformed("the file is cut short")
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::Memory
    }
}

/// `EIO`, `ENOMEM`, `ENFILE` and `EMFILE`, which every Unix numbers alike.
fn is_system_errno(cause: &io::Error) -> bool {
    cfg!(unix) && matches!(cause.raw_os_error(), Some(5 | 12 | 23 | 24))
}

fn with_article(kind: Kind) -> String {
    let name = kind.to_string();
    let is_vowel = name.starts_with(['a', 'e', 'i', 'o', 'u']);
    format!("{} {name}", if is_vowel { "an" } else { "a" })
}

fn size(bytes: u64) -> String {
    match bytes.ilog2() {
        30.. => format!("{} GiB", bytes >> 30),
        20.. => format!("{} MiB", bytes >> 20),
        _ => format!("{} KiB", bytes >> 10),
    }
}
