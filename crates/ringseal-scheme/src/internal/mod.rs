//! The seam between the library and the schemes.
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

mod audit;
mod checksum;
mod keccak;
#[cfg(feature = "ml-dsa")]
pub mod ml_dsa;
mod ring;
mod secret;
mod simd;
mod terms;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
mod valgrind;
mod wiped;

pub use checksum::Checksum;
pub use ring::{BLOCK_KEYS, Header, ReadAt, Ring, Scheme, Signer, Verifier};
pub use secret::Seed;
pub use simd::{SIMD_VARIABLE, SimdLevel, vectorised};
pub use terms::{
    ALL_LINK_KINDS, Broken, Flaw, ForeignKeys, Info, NO_PROGRESS, Parameters, Progress, Statement,
    Verdict,
};
pub use valgrind::{classify, declassified, declassify};
pub use wiped::{Wiped, with_wiped_stack};

pub use self::keccak::permute_all;
pub use crate::entropy::entropy;
use crate::{LinkTag, Scope};

/// Generic code is compiled where it is called, and the tests' build does not optimise the callers.
#[inline(never)]
pub fn sha3_256(bytes: &[u8]) -> [u8; 32] {
    <sha3::Sha3_256 as sha3::Digest>::digest(bytes).into()
}

/// Wraps a tag that a scheme has just verified or derived from a secret key.
pub const fn link_tag(bytes: [u8; 32]) -> LinkTag {
    LinkTag(bytes)
}

/// A scope with exactly these bytes, whatever the ring and the message. No signature file holds one.
pub fn raw_scope(bytes: Vec<u8>) -> Scope {
    Scope::raw(bytes)
}
