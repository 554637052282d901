//! Linkable ring signatures, in the files of the `ringseal` command.
//!
//! A member of a [`Ring`] signs a message. Anyone can check that some member signed, nobody can
//! tell which, and two signatures by one key in one [`Scope`] have the same [`LinkTag`].
//!
//! **The post-quantum schemes are new, and neither they nor this code have been audited.**
//!
//! ```
#![doc = include_str!("../doc/sign.rs")]
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read a file, in any [`Form`] | `from_bytes`, or `read` with a [`Source`] |
//! | read what was pasted or mailed | [`mail::Inbox`] |
//! | make or open a key | [`SecretKey`], [`StoredKey`] |
//! | make a ring from files | [`RingBuilder`] |
//! | make or check a ring from a list of people | `people::Roll`, and [`Ring::diff`] |
//! | sign | [`SecretKey::sign`], [`SecretKey::sign_digest`], [`SecretKey::sign_attached`] |
//! | verify and link | [`Ring::verify`], [`Ring::open`], [`Ring::link`] |
//! | count | [`tally::Tally`] |
//! | show later that a signature was yours | [`SecretKey::claim`], [`Ring::verify_claim`] |
//!
//! The features are `lattice`, `vole`, `curve`, `pairing` and `lapq` for the schemes, `foreign-keys`
//! for OpenSSH's and OpenSSL's keys, `people` for lists of people, `mail` for saved mail, and
//! `parallel` for threads. All are on by default.

#![forbid(unsafe_code)]

pub mod ballots;
mod claim;
mod document;
mod error;
pub mod extend;
mod facts;
mod foreign;
mod format;
mod gather;
mod hash;
mod keys;
mod kind;
#[cfg(feature = "parallel")]
mod large_file;
mod link;
pub mod mail;
mod memory;
mod message;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod paths;
#[cfg(feature = "people")]
pub mod people;
mod pin;
mod reason;
mod received;
mod ring;
mod scheme;
mod shelf;
mod shown;
mod sign;
mod signature;
pub mod tally;
mod threads;
mod unchanged;
mod verdict;
mod verify;
mod warning;

pub use claim::Claim;
pub use document::Document;
pub use error::{Breach, Error, Result};
pub use facts::{Facts, facts};
pub use format::{Source, Text};
#[cfg(feature = "folders")]
#[doc(hidden)]
pub use gather::Search;
pub use gather::{FoundFile, KeySet, RingBuilder};
pub use hash::Hash;
pub use keys::{Fingerprint, Passphrase, PublicKey, SecretKey, StoredKey};
pub use kind::{ForeignFile, Form, Kind, OtherFormat};
pub use memory::ensure_room;
pub use message::{Likeness, LineEnds, Message};
pub use pin::{Pin, scope_field};
pub use rand::CryptoRng;
pub use reason::Reason;
pub use received::Received;
pub use ring::{Change, Diff, Match, Member, Ring, Selector};
pub use ringseal_scheme::{
    Error as SchemeError, LinkBy, LinkTag, MessageDigest, RingDigest, Scope,
};
pub use scheme::{KeyType, Reliance, Scheme, check_environment};
pub use shelf::{Judged, Origin, Shelf};
pub use shown::{FileName, counted, escape, escape_lines, quote, write_json_line};
pub use sign::SignOptions;
pub use signature::Signature;
pub use unchanged::check_unchanged;
pub use verdict::{Objection, Verdict, Verified};
pub use warning::{Warning, WarningCode};

/// Internal to the ringseal workspace. Anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::scheme::SCHEMES;
}
