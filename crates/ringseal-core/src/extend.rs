//! For a crate that builds its own files and protocols on rings, as `ringseal-election` does.
//!
//! A new kind of file gets the binary form's first bytes, armour, pasting and mail from here.
//!
//! ```
//! use ringseal_core::{Kind, Signature, Source, extend};
//!
//! const PETITION: Kind = Kind::Other(&extend::OtherKind {
//!     name: "petition",
//!     noun: "petition",
//!     codes: &[200],
//!     version: 1,
//!     max_file_len: 1 << 20,
//!     is_cast: false,
//! });
//! extend::define_kinds(&[PETITION]);
//!
//! let binary = [&extend::MAGIC[..], &[200, 1], b"More benches"].concat(); // Version 1.
//! let mut text = b"Hello,\n".to_vec();
//! extend::write_armored(&binary, &mut text)?;
//! assert_eq!(*extend::read_binary(Source::bytes(&text)?, PETITION, u64::MAX)?, binary);
//! let refusal = Signature::from_bytes(&text).unwrap_err();
//! assert_eq!(refusal.to_string(), "this is a petition, not a signature");
//! # Ok::<_, ringseal_core::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | define, read and write a file | [`define_kinds`], [`read_binary`], [`read_stored`], [`Cursor`], [`write_armored`] |
//! | keep a seed under a passphrase | [`Sealed`] |
//! | keep a ring in that file | [`keys_of`], [`nameless`], [`implementation_of`] |
//! | keep a signature in it | [`proof_of`], [`from_parts`] |
//! | derive from a member's key | [`seed_of`], [`entry_of`] |
//! | verify many, on all threads and in bounded memory | [`start_verifier`], [`map_in_shares`], [`ensure_room`], [`push`], [`zeroed`] |

pub use crate::{
    format::{Bytes, Cursor, MAGIC, armor::write_armored, read_binary, read_stored},
    keys::{Sealed, entry_of, seed_of},
    kind::{OtherKind, define_kinds},
    memory::{ensure_room, push, zeroed},
    ring::{keys_of, nameless, start_verifier},
    signature::{from_parts, proof_of},
    threads::map_in_shares,
};

/// A scheme as its own crate implements it.
pub fn implementation_of(scheme: crate::Scheme) -> &'static dyn ringseal_scheme::internal::Scheme {
    scheme.0
}
