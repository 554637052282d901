//! The files of the `ringseal` command: keys, rings and signatures, as JSON and as binary.
//!
//! **Internal to ringseal.** The formats are stable, and `docs/formats.md` in the repository gives
//! every byte. This crate's Rust interface is not: it may change in any release.
#![allow(missing_docs)]

mod binary;
mod bytes;
mod document;
mod encryption;
mod error;
mod fields;
mod json;
mod openssh;
mod stored_ring;
#[cfg(test)]
mod tests;
mod text;

/// Internal to the ringseal workspace. Anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        bytes::Bytes,
        document::{
            Document, Form, KeyType, Kind, MAX_KEY_FILE_LEN, MAX_NAME_LEN, NamedRing, PublicKey,
            Schemes, Secret, SecretKey, Signature, check_name, scope_from_fields, scope_text,
        },
        encryption::{Costs, Passphrase, Sealed},
        error::Error,
        openssh::{KeyList, Line, LineFault, ListedKey, OpenSshKey, detect_openssh},
        stored_ring::StoredRing,
        text::{decode as decode_text, parse_seed},
    };
}
