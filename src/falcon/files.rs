//! Falcon's raw files: their names, and what is wrong with one.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use ringseal_falcon::{Error, HashedMessage, Invalid, PublicKey, Salt, SecretKey, Signature};

use crate::{
    context::Context,
    files::{Input, with_suffix},
    ui::{Code, Failure},
};

pub const SIGNATURE_SUFFIX: &str = ".falcon.sig";

pub fn signature_of(file: &Path) -> PathBuf {
    with_suffix(file, SIGNATURE_SUFFIX)
}

pub fn hashed_message(file: &Input, salt: &Salt) -> Result<HashedMessage> {
    file.stream(|reader| HashedMessage::from_reader(salt, reader))
}

pub fn public_key(cx: &Context, path: &Path) -> Result<PublicKey> {
    let bytes = cx.inputs.open(path)?.small()?;
    Ok(PublicKey::from_bytes(&bytes).map_err(|cause| misfit(&bytes, cause).at(path))?)
}

pub fn secret_key(cx: &Context, path: &Path) -> Result<SecretKey> {
    cx.inputs.open(path)?.read_secret(&cx.console, |source| {
        let bytes = source.small()?;
        anyhow::Ok(SecretKey::from_bytes(&bytes).map_err(|cause| misfit(&bytes, cause))?)
    })
}

/// A file that begins as a signature does is at worst invalid.
pub fn signature(cx: &Context, path: &Path) -> Result<Result<Signature, Invalid>> {
    let bytes = cx.inputs.open(path)?.small()?;
    match Signature::from_bytes(&bytes) {
        Err(cause @ Invalid::NotSignature) => bail!(misfit(&bytes, cause).at(path)),
        parsed => Ok(parsed),
    }
}

pub fn failure(cause: Error) -> Failure {
    let with = |code| Failure::new(code, cause.to_string());
    match cause {
        Error::BadPublicKey | Error::BadSecretKey | Error::Truncated | Error::Count(0) => {
            with(Code::Malformed)
        }
        Error::NotAggregate => with(Code::Malformed).hint("check the order of the arguments"),
        Error::Version(_) => with(Code::Unsupported).hint("a newer ringseal may read it"),
        Error::Count(_) => with(Code::Limit),
        _ => with(Code::System),
    }
}

/// Says what a file is instead, where that can be told.
fn misfit(bytes: &[u8], cause: impl std::error::Error) -> Failure {
    let found = if SecretKey::from_bytes(bytes).is_ok() {
        "a secret key"
    } else if PublicKey::from_bytes(bytes).is_ok() {
        "a public key"
    } else if Signature::from_bytes(bytes).is_ok() {
        "a signature"
    } else {
        return Failure::new(Code::Malformed, cause.to_string()).hint(
            "it must hold the raw bytes of round-3 Falcon-512, as `ringseal falcon` writes them",
        );
    };
    Failure::new(Code::WrongKind, format!("{cause}, but {found}"))
        .hint("check the order of the arguments")
}
