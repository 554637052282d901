//! The library in the terms that Python and JavaScript share: files come in as readers and go out
//! as bytes, and options and results are JSON. So the two packages cannot drift apart.
//!
//! It is internal to them, and they test it.

mod election;
mod failure;
mod files;
mod hasher;
mod keys;
mod options;
mod ring;
mod trustee;

use std::io::Read;

pub use election::Election;
pub use failure::{Failure, Result};
pub use files::Files;
pub use hasher::Hasher;
pub use keys::{PublicKey, SecretKey};
pub use ring::{Members, Ring};
pub use ringseal_core::Warning;
pub use ringseal_election::kinds::define as define_kinds;
pub use trustee::{Keyed, generate_trustee_key, inspect_trustee_key};

/// Hears what a call has to say besides its result.
pub trait Listener: Sync {
    fn warn(&self, warning: Warning);
    fn progress(&self, _done: u64, _total: u64) {}
}

/// A file, and JSON that describes it.
pub struct Described {
    pub file: Vec<u8>,
    pub json: String,
}

pub fn escape(text: impl Read) -> Result<String> {
    Ok(ringseal_core::escape_lines(&files::read(text, u64::MAX)?))
}
