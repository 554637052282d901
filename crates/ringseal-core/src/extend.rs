//! For a crate that builds its own files and protocols on rings, as `ringseal-election` does.
//!
//! A new kind of file gets the binary form's first bytes, armour, pasting and mail from here.
//!
//! ```
#![doc = include_str!("../doc/extend.rs")]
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
