//! Reading Falcon's raw files, and the messages that they sign.

use std::{fs::File, io::Read, path::Path};

use ringseal_falcon::{HashedMessage, Invalid, PublicKey, Salt, SecretKey, Signature};

use crate::{
    context::Context,
    files::{Input, is_dash},
    secrets::warn_if_exposed,
    ui::{At, Code, Failure, Result},
};

/// Opens a file of any size, or standard input for `-`.
pub fn open(cx: &Context, path: &Path) -> Result<File> {
    cx.inputs.open(path).map(Input::into_file)
}

/// No more than the first `most` bytes of a file.
pub fn start_of(cx: &Context, path: &Path, most: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut reader = open(cx, path)?.take(most as u64);
    reader.read_to_end(&mut bytes).at(path)?;
    Ok(bytes)
}

/// All of a file, or `None` if it is longer than `most`.
pub fn whole(cx: &Context, path: &Path, most: usize) -> Result<Option<Vec<u8>>> {
    if !is_dash(path) && path.metadata().at(path)?.len() > most as u64 {
        return Ok(None);
    }
    let bytes = start_of(cx, path, most + 1)?;
    Ok((bytes.len() <= most).then_some(bytes))
}

pub fn hashed_message(cx: &Context, path: &Path, salt: &Salt) -> Result<HashedMessage> {
    HashedMessage::from_reader(salt, open(cx, path)?).at(path)
}

pub fn public_key(cx: &Context, path: &Path) -> Result<PublicKey> {
    let bytes = cx.inputs.open(path)?.secret_text()?;
    PublicKey::from_bytes(&bytes).map_err(|cause| misfit(&bytes, cause).at(path))
}

pub fn secret_key(cx: &Context, path: &Path) -> Result<SecretKey> {
    let input = cx.inputs.open(path)?;
    let (label, exposed) = (input.label.clone(), input.others_can_read());
    let bytes = input.secret_text()?;
    let key = SecretKey::from_bytes(&bytes).map_err(|cause| misfit(&bytes, cause).at(path))?;
    warn_if_exposed(cx, &label, exposed);
    Ok(key)
}

/// A file that begins as a signature does is at worst invalid.
pub fn signature(cx: &Context, path: &Path) -> Result<Result<Signature, Invalid>> {
    let bytes = cx.inputs.open(path)?.secret_text()?;
    match Signature::from_bytes(&bytes) {
        Err(cause @ Invalid::NotSignature) => Err(misfit(&bytes, cause).at(path)),
        parsed => Ok(parsed),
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
