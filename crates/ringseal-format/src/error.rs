//! Why a file could not be read. No message here repeats a secret key's content.

use std::io;

use crate::document::Kind;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the file is empty")]
    Empty,
    #[error(
        "not a ringseal file: it is neither the binary form nor a JSON object and nothing else"
    )]
    Foreign,
    #[error("{0}")]
    Malformed(String),
    #[error("this is a {found}, not a {wanted}")]
    WrongKind { found: Kind, wanted: Kind },
    #[error("this is an OpenSSH {0}, not one of ringseal's own files")]
    OpenSsh(Kind),
    #[error("this is a part of a tally")]
    TallyPart,
    #[error("the file has version {0}, which is newer than this ringseal reads")]
    NewerVersion(u32),
    #[error("unknown scheme {0}")]
    UnknownScheme(String),
    #[error("the file is larger than the limit of {} for a {kind}", size(kind.max_file_len()))]
    TooLarge { kind: Kind },
    #[error("{0}")]
    Limit(&'static str),
    #[error("the ring has {members} members, more than the limit of {max}")]
    TooManyMembers { members: usize, max: usize },
    #[error("there is not enough memory for it")]
    Memory,
    #[error("wrong passphrase, or the key was altered")]
    WrongPassphrase,
    #[error(transparent)]
    Scheme(#[from] ringseal_scheme::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    pub(crate) fn malformed(cause: impl Into<String>) -> Self {
        Self::Malformed(cause.into())
    }

    pub(crate) fn truncated() -> Self {
        Self::malformed("the file is cut short")
    }
}

impl From<std::collections::TryReserveError> for Error {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::Memory
    }
}

fn size(bytes: u64) -> String {
    match bytes.ilog2() {
        30.. => format!("{} GiB", bytes >> 30),
        20.. => format!("{} MiB", bytes >> 20),
        _ => format!("{} KiB", bytes >> 10),
    }
}

/// Quotes a word from a file, unless it could be part of a seed or upset a terminal.
pub(crate) fn quoted(word: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "-_$ ".contains(c);
    let longest_hex_run = word
        .split(|c: char| !c.is_ascii_hexdigit())
        .map(str::len)
        .max();
    if word.len() <= 24 && word.chars().all(plain) && longest_hex_run < Some(6) {
        format!("\"{word}\"")
    } else {
        "(name not shown)".into()
    }
}
