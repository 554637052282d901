//! Reading each of Falcon's files, and saying what one is instead.

use std::io::{self, Read};

use ringseal_core::{Error as CoreError, Facts, Fingerprint, Source};

use crate::{Aggregate, Error, Invalid, Misfit, PublicKey, SecretKey, Signature};

const LINE: &str = r#"write each line as {"key": "PATH", "file": "PATH", "signature": "PATH"}"#;
const ORDER: &str = "check the order of the arguments";

/// Why a file could not be used. Text from it is escaped in the message.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It could not be read, is over its limit, or is no text where one is needed.
    #[error(transparent)]
    Core(#[from] CoreError),
    /// It is no aggregate that this release reads.
    #[error(transparent)]
    Falcon(#[from] Error),
    /// It is another of Falcon's files. These are what was asked for, and what it is.
    #[error("not a Falcon-512 {0}, but a {1}")]
    WrongKind(&'static str, &'static str),
    /// It is something known that cannot be imported.
    #[error("not a Falcon-512 {0}, but {1}")]
    Misfit(&'static str, Misfit),
    /// It is nothing known.
    #[error("not a Falcon-512 {0}")]
    Unrecognised(&'static str),
    /// A list has no entry.
    #[error("the list is empty")]
    EmptyList,
    /// This line of a list starts an array.
    #[error("line {0}: an array, not an object")]
    Array(usize),
    /// The entry at this line of a list has a backslash that JSON does not allow.
    #[error("line {0}: invalid escape")]
    Backslash(usize),
    /// The entry at this line of a list is malformed in another way.
    #[error("line {0}: {1}")]
    BadEntry(usize, String),
}

impl FileError {
    /// Its `error` field in the command's JSON.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Core(cause) => cause.code(),
            Self::WrongKind(..) => "wrong-kind",
            Self::Falcon(Error::Version(_)) => "unsupported",
            Self::Falcon(Error::Count(1..)) => "limit",
            Self::Falcon(Error::Randomness(_) | Error::Proving) => "system",
            _ => "malformed",
        }
    }

    /// What to do about it.
    pub fn advice(&self) -> Option<&'static str> {
        Some(match self {
            Self::WrongKind(..) | Self::Falcon(Error::NotAggregate) => ORDER,
            Self::Falcon(Error::Version(_)) => "a newer ringseal may read it",
            Self::Core(_) | Self::Falcon(_) => return None,
            Self::Misfit(_, Misfit::Encrypted) => {
                "have the program that made it write it without a passphrase, such as `openssl pkey -provider \
                 oqsprovider -provider default -in KEY -out PLAIN`"
            }
            Self::Misfit(_, Misfit::Certificate) => {
                "have the program that made it write its public key, such as `openssl x509 -provider \
                 oqsprovider -provider default -in CERT -pubkey -noout`"
            }
            Self::Misfit(_, Misfit::DamagedSecretKey) => {
                "restore it from a backup, or make another with `ringseal falcon keygen`"
            }
            Self::Misfit(..) => {
                "it cannot be converted: the signer needs a Falcon-512 key, which `ringseal falcon keygen` makes"
            }
            Self::Unrecognised(_) => {
                "it must hold round-3 Falcon-512 as raw bytes, DER, PEM, hexadecimal or Base64"
            }
            Self::Array(_) => "`jq -c '.[]'` turns it into lines",
            Self::Backslash(_) => r"write each \ of a path as / or \\",
            Self::EmptyList | Self::BadEntry(..) => LINE,
        })
    }

    /// Says what `bytes` are instead, where that can be told.
    fn instead_of(wanted: &'static str, bytes: &[u8]) -> Self {
        match Misfit::of(bytes) {
            _ if SecretKey::import(bytes).is_ok() => Self::WrongKind(wanted, "secret key"),
            _ if PublicKey::import(bytes).is_ok() => Self::WrongKind(wanted, "public key"),
            _ if Signature::import(bytes).is_ok() => Self::WrongKind(wanted, "signature"),
            Some(found) => Self::Misfit(wanted, found),
            None => Self::Unrecognised(wanted),
        }
    }
}

impl From<io::Error> for FileError {
    fn from(cause: io::Error) -> Self {
        Self::Core(cause.into())
    }
}

impl PublicKey {
    /// [`PublicKey::import`] for a file.
    pub fn read(source: Source) -> Result<Self, FileError> {
        let bytes = source.small()?;
        Self::import(&bytes).map_err(|_| FileError::instead_of("public key", &bytes))
    }
}

impl SecretKey {
    /// [`SecretKey::import`] for a file.
    pub fn read(source: Source) -> Result<Self, FileError> {
        let bytes = source.small()?;
        Self::import(&bytes).map_err(|_| FileError::instead_of("secret key", &bytes))
    }
}

impl Signature {
    /// [`Signature::import`] for a file. One that begins as a signature does is at worst invalid.
    pub fn read(source: Source) -> Result<Result<Self, Invalid>, FileError> {
        let bytes = source.small()?;
        match Self::import(&bytes) {
            Err(Invalid::NotSignature) => Err(FileError::instead_of("signature", &bytes)),
            imported => Ok(imported),
        }
    }
}

impl Aggregate {
    /// [`Aggregate::from_bytes`] for a file of any length.
    pub fn read(reader: impl Read) -> Result<Self, FileError> {
        // What is cut off here would only have made a proof that is too long longer still.
        let mut bytes = Vec::new();
        reader.take(Self::MAX_LEN as u64).read_to_end(&mut bytes)?;
        Ok(Self::from_bytes(&bytes)?)
    }
}

/// Whether it is a raw key or signature, or starts as an aggregate does.
pub fn is_falcon(source: &Source) -> bool {
    let start = source.start();
    Aggregate::from_bytes(start) != Err(Error::NotAggregate) || describe(start).is_ok()
}

/// What a file for which [`is_falcon`] holds says of itself. Nothing is verified.
pub fn facts(source: Source) -> Result<Facts, FileError> {
    let bytes = source.at_most(Aggregate::MAX_LEN as u64)?;
    Ok(describe(
        &bytes.ok_or(CoreError::Limit("no aggregate is this large"))?,
    )?)
}

fn describe(bytes: &[u8]) -> Result<Facts, Error> {
    let (kind, own) = if SecretKey::from_bytes(bytes).is_ok() {
        ("secret-key", vec![("encrypted", false.into())])
    } else if PublicKey::from_bytes(bytes).is_ok() {
        let fingerprint = Fingerprint::of(bytes).to_string();
        ("public-key", vec![("fingerprint", fingerprint.into())])
    } else if Signature::from_bytes(bytes).is_ok() {
        ("signature", vec![("bytes", bytes.len().into())])
    } else {
        let aggregate = Aggregate::from_bytes(bytes)?;
        let count = ("signatures", aggregate.salts().len().into());
        let version = ("format_version", (aggregate.version() as u8).into());
        ("aggregate", vec![count, version])
    };
    let shared = vec![("type", kind.into()), ("scheme", "falcon-512".into())];
    Ok([shared, own].concat())
}
