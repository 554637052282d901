//! Falcon's raw files: their names, and what is wrong with one.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use ringseal_falcon::{
    Error, HashedMessage, Invalid, Misfit, PublicKey, Salt, SecretKey, Signature, Version,
};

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
    Ok(PublicKey::import(&bytes).map_err(|cause| misfit(&bytes, cause).at(path))?)
}

pub fn secret_key(cx: &Context, path: &Path) -> Result<SecretKey> {
    cx.inputs.open(path)?.read_secret(&cx.console, |source| {
        let bytes = source.small()?;
        anyhow::Ok(SecretKey::import(&bytes).map_err(|cause| misfit(&bytes, cause))?)
    })
}

/// A file that begins as a signature does is at worst invalid.
pub fn signature(cx: &Context, path: &Path) -> Result<Result<Signature, Invalid>> {
    let bytes = cx.inputs.open(path)?.small()?;
    match Signature::import(&bytes) {
        Err(cause @ Invalid::NotSignature) => bail!(misfit(&bytes, cause).at(path)),
        parsed => Ok(parsed),
    }
}

/// For `--format-version`.
pub fn parse_version(text: &str) -> Result<Version, &'static str> {
    let number = text.parse::<u8>().ok();
    (number.and_then(|number| number.try_into().ok())).ok_or("the versions are 1 and 2")
}

/// Fails unless `bytes` could be had now. What follows allocates in many small pieces, and could
/// only abort.
pub fn ensure_room(bytes: usize) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    if probe.try_reserve_exact(bytes).is_err() {
        let needed = bytes.div_ceil(1 << 20);
        let detail = format!("there is not enough memory: this needs up to {needed} MiB more");
        bail!(Failure::new(Code::System, detail));
    }
    std::hint::black_box(&probe);
    Ok(())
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
    let found = if SecretKey::import(bytes).is_ok() {
        "a secret key"
    } else if PublicKey::import(bytes).is_ok() {
        "a public key"
    } else if Signature::import(bytes).is_ok() {
        "a signature"
    } else if let Some(found) = Misfit::of(bytes) {
        return Failure::new(Code::Malformed, format!("{cause}, but {found}")).hint(advice(found));
    } else {
        return Failure::new(Code::Malformed, cause.to_string())
            .hint("it must hold round-3 Falcon-512 as raw bytes, DER, PEM, hexadecimal or Base64");
    };
    Failure::new(Code::WrongKind, format!("{cause}, but {found}"))
        .hint("check the order of the arguments")
}

fn advice(found: Misfit) -> &'static str {
    match found {
        Misfit::Encrypted => {
            "have the program that made it write it without a passphrase, such as `openssl pkey -provider \
             oqsprovider -provider default -in KEY -out PLAIN`"
        }
        Misfit::Certificate => {
            "have the program that made it write its public key, such as `openssl x509 -provider \
             oqsprovider -provider default -in CERT -pubkey -noout`"
        }
        Misfit::DamagedSecretKey => {
            "restore it from a backup, or make another with `ringseal falcon keygen`"
        }
        _ => {
            "it cannot be converted: the signer needs a Falcon-512 key, which `ringseal falcon keygen` makes"
        }
    }
}
