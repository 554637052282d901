//! The Ed25519 and ML-DSA keys that OpenSSH and OpenSSL write, which are keys of our schemes as they
//! stand. Without the `foreign-keys` feature such files are recognised, and refused.

mod key;
mod list;
#[cfg(feature = "foreign-keys")]
mod ml_dsa;
#[cfg(feature = "foreign-keys")]
mod pem;
#[cfg(feature = "foreign-keys")]
mod pkcs8;
#[cfg(feature = "foreign-keys")]
mod spki;
#[cfg(feature = "foreign-keys")]
pub mod ssh_line;
#[cfg(feature = "foreign-keys")]
mod ssh_list;
#[cfg(feature = "foreign-keys")]
mod ssh_options;
#[cfg(feature = "foreign-keys")]
mod ssh_patterns;
#[cfg(feature = "foreign-keys")]
mod ssh_private;
#[cfg(feature = "foreign-keys")]
pub mod ssh_wire;
mod validity;

pub use key::{ForeignKey, ForeignSecret, SSH_ED25519, Stated, Unlocked, default_type, described};
pub use list::{KeyList, MAX_FAULTS};

use crate::{
    error::{Error, Result},
    format::{Source, text::holds},
    kind::{ForeignFile, Kind},
};

const MAX_LIST_LEN: u64 = 16 << 20;

#[cfg_attr(not(feature = "foreign-keys"), allow(unused_variables))]
pub fn public_keys(source: Source, file: ForeignFile) -> Result<KeyList> {
    if file.is_secret() {
        return Err(Error::Foreign(file));
    }
    let refusal = "the file is larger than the limit of 16 MiB for a list of other tools' keys";
    let bytes = source.at_most(MAX_LIST_LEN)?.ok_or(Error::Limit(refusal))?;
    check_one_encoding(&bytes)?;
    match file {
        #[cfg(feature = "foreign-keys")]
        ForeignFile::OpenSshPublic => ssh_list::parse(&bytes),
        #[cfg(feature = "foreign-keys")]
        ForeignFile::PemPublic => spki::public_keys(&bytes),
        ForeignFile::Other(format) => KeyList::of_other_type(format.refusal()),
        _ => Err(Error::Foreign(file)),
    }
}

#[cfg_attr(not(feature = "foreign-keys"), allow(unused_variables))]
pub fn secret_key(source: Source, file: ForeignFile) -> Result<ForeignSecret> {
    let bytes = (source.small()).map_err(|_| Error::TooLarge(Kind::SecretKey))?;
    match file {
        #[cfg(feature = "foreign-keys")]
        ForeignFile::OpenSshSecret => ssh_private::parse(&bytes),
        #[cfg(feature = "foreign-keys")]
        ForeignFile::PemSecret => pkcs8::secret_key(&bytes),
        #[cfg(feature = "foreign-keys")]
        ForeignFile::PuttySecret => Err(ssh_private::refuse_putty(&bytes)),
        ForeignFile::Other(format) => Err(Error::Unsupported(format.refusal())),
        _ => Err(Error::Foreign(file)),
    }
}

/// PowerShell's `>>` adds UTF-16 to any file, and other shells add UTF-8 to one that it made.
fn check_one_encoding(bytes: &[u8]) -> Result<()> {
    let holds = |mark| holds(bytes, mark);
    let has_wide = holds(" \0A\0A\0A\0A") || holds("-\0B\0E\0G\0I\0N");
    let is_announced = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
    let cause = match (has_wide, holds(" AAAA") || holds("-BEGIN")) {
        (true, true) => {
            "its encoding is mixed: some keys are in UTF-16, as PowerShell's >> adds them"
        }
        (true, false) if !is_announced => "its encoding is UTF-16 without a byte-order mark",
        _ => return Ok(()),
    };
    Err(Error::Malformed(format!(
        "{cause}. Save all of it as UTF-8"
    )))
}
