//! "Could not answer": the file, the cause, and what to do.

use std::{fmt, io};

use ringseal_format::internal::{Error as FormatError, Kind};
use ringseal_scheme::Error as SchemeError;
use serde::Serialize;

use super::Label;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// The `error` field of the JSON output. These names are a promise to scripts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    Usage,
    NotFound,
    Io,
    Malformed,
    WrongKind,
    Unsupported,
    Limit,
    Exists,
    OutputIsInput,
    Passphrase,
    BadKey,
    DuplicateKey,
    MixedKeys,
    BadRing,
    RingDigest,
    NotMember,
    AmbiguousMember,
    InvalidSignature,
    NotComparable,
    BadPart,
    BrokenScheme,
    System,
}

/// Text from users must be escaped before it goes into `detail` or `hint`.
#[derive(Debug, Clone)]
pub struct Failure {
    pub code: Code,
    pub file: Option<Label>,
    pub detail: String,
    pub hint: Option<&'static str>,
}

impl Failure {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self {
            code,
            file: None,
            detail: detail.into(),
            hint: None,
        }
    }

    pub fn usage(detail: impl Into<String>) -> Self {
        Self::new(Code::Usage, detail)
    }

    pub fn hint(self, hint: &'static str) -> Self {
        Self {
            hint: Some(hint),
            ..self
        }
    }

    /// Names the file, unless one is named already.
    pub fn at(self, file: impl Into<Label>) -> Self {
        Self {
            file: self.file.or_else(|| Some(file.into())),
            ..self
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{file}: {}", self.detail),
            None => f.write_str(&self.detail),
        }
    }
}

pub trait At<T> {
    /// Turns any error into a [`Failure`] about `file`.
    fn at(self, file: impl Into<Label>) -> Result<T>;
}

impl<T, E: Into<Failure>> At<T> for Result<T, E> {
    fn at(self, file: impl Into<Label>) -> Result<T> {
        self.map_err(|cause| cause.into().at(file))
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        let failure = Self::new(Code::Io, cause.to_string());
        match cause.kind() {
            _ if is_the_machines_fault(&cause) => Self {
                code: Code::System,
                ..failure
            },
            io::ErrorKind::NotFound => Self::new(Code::NotFound, "no such file or directory"),
            io::ErrorKind::StorageFull => failure.hint("free some space and try again"),
            io::ErrorKind::IsADirectory => failure.hint("name a file, not a directory"),
            _ => failure,
        }
    }
}

/// Out of descriptors or memory, or a failing disk: nothing that a file's maker could arrange.
fn is_the_machines_fault(cause: &io::Error) -> bool {
    #[cfg(unix)]
    if let Some(number) = rustix::io::Errno::from_io_error(cause) {
        use rustix::io::Errno;
        return [Errno::MFILE, Errno::NFILE, Errno::NOMEM, Errno::IO].contains(&number);
    }
    cause.kind() == io::ErrorKind::OutOfMemory
}

impl From<SchemeError> for Failure {
    fn from(cause: SchemeError) -> Self {
        use SchemeError::*;
        let with = |code| Self::new(code, cause.to_string());
        match cause {
            RingSize { members, max, .. } if members > max => with(Code::Limit),
            RingSize { .. } => with(Code::BadRing).hint("a signer hides only among other members"),
            DuplicateKey | RingOrder | RingDigest | RingTruncated => {
                with(Code::BadRing).hint("fetch the ring again, or build it again from the keys")
            }
            RingRead(_) => with(Code::Io),
            BadKey(_) => with(Code::BadKey),
            NotMember => with(Code::NotMember),
            EmptyScope => with(Code::Malformed),
            LongScope => with(Code::Limit),
            UnsupportedScope(_) | Unsupported(_) => with(Code::Unsupported),
            _ => with(Code::System),
        }
    }
}

impl From<FormatError> for Failure {
    fn from(cause: FormatError) -> Self {
        use FormatError::*;
        let detail = cause.to_string();
        let with = |code| Self::new(code, detail);
        match cause {
            Scheme(cause) => cause.into(),
            Io(cause) => cause.into(),
            Empty | Foreign | Malformed(_) => with(Code::Malformed),
            WrongKind {
                found: Kind::SecretKey,
                wanted: Kind::PublicKey,
            } => with(Code::WrongKind)
                .hint("use the .pub file, which `ringseal key public` can make again"),
            WrongKind { .. } => with(Code::WrongKind).hint("check the order of the arguments"),
            OpenSsh(Kind::SecretKey) => with(Code::WrongKind).hint(
                "only `sign -k` takes it: a ring takes its .pub, and ssh-keygen does the rest",
            ),
            OpenSsh(_) => {
                with(Code::WrongKind).hint("`ringseal ring build` makes a ring of such keys")
            }
            TallyPart => with(Code::WrongKind).hint("parts are for `ringseal tally --merge`"),
            NewerVersion(_) | UnknownScheme(_) => {
                with(Code::Unsupported).hint("a newer ringseal may read it")
            }
            TooLarge { .. } | TooManyMembers { .. } | Limit(_) | Memory => with(Code::Limit),
            WrongPassphrase => with(Code::Passphrase).hint("spaces at either end of it count"),
        }
    }
}
