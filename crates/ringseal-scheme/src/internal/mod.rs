//! The seam between the commands and the schemes.
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

mod ring;
mod secret;
mod simd;
mod traits;
mod valgrind;

pub use ring::{BLOCK_KEYS, Header, KeyFile, Ring};
pub use secret::{Seed, entropy};
pub use simd::{SIMD_VARIABLE, SimdLevel};
pub use traits::{
    ALL_LINK_KINDS, Broken, Flaw, Info, Parameters, Scheme, Signer, Statement, Verdict, Verifier,
};
pub use valgrind::{classify, declassified, declassify};

use crate::LinkTag;

/// Wraps a tag that a scheme has just verified or derived from a secret key.
pub const fn link_tag(bytes: [u8; 32]) -> LinkTag {
    LinkTag(bytes)
}
