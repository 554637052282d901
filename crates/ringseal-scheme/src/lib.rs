//! The vocabulary that all of ringseal's schemes share.
//!
//! `ringseal-core` and `ringseal-lattice` re-export these types, so a program rarely depends on this
//! crate by name.

mod digest;
mod entropy;
mod error;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod internal;
mod link_by;
mod scope;

pub use digest::{LinkTag, MessageDigest, RingDigest};
pub use error::{Error, Invalid};
pub use link_by::LinkBy;
pub use scope::Scope;
