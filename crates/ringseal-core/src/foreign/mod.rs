//! The Ed25519 and ML-DSA keys that OpenSSH and OpenSSL write, which are keys of our schemes as they
//! stand. Without the `foreign-keys` feature such files are recognised, and refused.

mod key;
#[cfg(feature = "foreign-keys")]
mod ml_dsa;
#[cfg(feature = "foreign-keys")]
mod pem;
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

pub use key::{
    ForeignKey, ForeignSecret, KeyList, MAX_FAULTS, SSH_ED25519, Unlocked, default_type, described,
};

use crate::{
    error::{Error, Result},
    format::Source,
    kind::{ForeignFile, Kind},
};

const MAX_LIST_LEN: u64 = 16 << 20;

#[cfg_attr(not(feature = "foreign-keys"), allow(unused_variables))]
pub fn public_keys(source: Source, file: ForeignFile) -> Result<KeyList> {
    let refusal = "the file is larger than the limit of 16 MiB for a list of other tools' keys";
    let bytes = source.at_most(MAX_LIST_LEN)?.ok_or(Error::Limit(refusal))?;
    match file {
        #[cfg(feature = "foreign-keys")]
        ForeignFile::OpenSshPublic => ssh_list::parse(&bytes),
        #[cfg(feature = "foreign-keys")]
        ForeignFile::PemPublic => pem::public_keys(&bytes),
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
        ForeignFile::PemSecret => pem::secret_key(&bytes),
        #[cfg(feature = "foreign-keys")]
        ForeignFile::PuttySecret => Err(ssh_private::refuse_putty(&bytes)),
        _ => Err(Error::Foreign(file)),
    }
}
