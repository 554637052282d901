//! The bytes of an OpenSSH public key.

use ringseal_scheme::internal::ForeignKeys;

use super::key::{ForeignKey, SSH_ED25519};
use crate::{
    error::{Error, Result},
    format::sniff::ML_DSA_KEY_LENS,
};

/// OpenSSH 10.6 dropped the suffix, and changed nothing else.
pub const SSH_ML_DSA: [&str; 2] = ["ssh-mldsa44-ed25519", "ssh-mldsa44-ed25519@openssh.com"];

pub fn damaged() -> Error {
    Error::malformed("the key is damaged or cut short")
}

/// Takes one of SSH's strings: four bytes of length, big-endian, and that many more.
pub fn string<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8]> {
    let len = number(rest)?;
    rest.split_off(..len as usize).ok_or_else(damaged)
}

pub fn number(rest: &mut &[u8]) -> Result<u32> {
    let bytes = rest.split_off(..4).and_then(|bytes| bytes.try_into().ok());
    bytes.map(u32::from_be_bytes).ok_or_else(damaged)
}

/// The algorithm and the length of a key of this type, if it can join a ring. The ML-DSA key comes
/// before its Ed25519 companion.
pub fn ring_type(name: &str) -> Option<(ForeignKeys, usize)> {
    match name {
        SSH_ED25519 => Some((ForeignKeys::Ed25519, 32)),
        _ if SSH_ML_DSA.contains(&name) => Some((ForeignKeys::MlDsa, ML_DSA_KEY_LENS[0] + 32)),
        _ => None,
    }
}

/// Decodes a public key's type and bytes. `None` is a key that cannot join a ring.
pub fn key_of_blob(mut blob: &[u8]) -> Result<Option<ForeignKey>> {
    let name = str::from_utf8(string(&mut blob)?).map_err(|_| damaged())?;
    let Some((algorithm, len)) = ring_type(name) else {
        return Ok(None);
    };
    let whole = string(&mut blob)?.to_vec();
    match whole.len() == len && blob.is_empty() {
        true => Ok(Some(ForeignKey { algorithm, whole })),
        false => Err(damaged()),
    }
}
