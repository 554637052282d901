//! The vocabulary that all of ringseal's schemes share.
//!
//! Each scheme's crate re-exports these types, so a program rarely depends on this one by name.

mod digest;
mod error;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod internal;
mod scope;
pub mod typed;

pub use digest::{LinkTag, MessageDigest, RingDigest};
pub use error::{Error, Invalid};
pub use scope::{LinkBy, Scope};
