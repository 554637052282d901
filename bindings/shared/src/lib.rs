//! The library in the terms that Python and JavaScript share: files come in as readers and go out
//! as bytes, and options and results are JSON. So the two packages cannot drift apart.
//!
//! It is internal to them, and they test it.

mod election;
mod failure;
mod files;
pub mod keys;
mod options;
pub mod ring;
mod trustee;

use std::io::Read;

pub use blake3::Hasher;
pub use election::Election;
pub use failure::{Failure, Result};
pub use files::Files;
pub use ringseal_core::{KeySet, PublicKey, Ring, SecretKey, Warning};
pub use ringseal_election::kinds::define as define_kinds;
use serde::Serialize;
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

impl Described {
    fn new(file: Vec<u8>, description: &impl Serialize) -> Result<Self> {
        to_json(description).map(|json| Self { file, json })
    }
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|cause| Failure::new("system", cause))
}

pub fn escape(text: impl Read) -> Result<String> {
    Ok(ringseal_core::escape_lines(&files::read(text, u64::MAX)?))
}
