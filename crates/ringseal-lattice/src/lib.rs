//! A post-quantum linkable ring signature of logarithmic size, from module lattices.
//!
//! A member of a [`Ring`] signs a message. Anyone can check that some member signed, nobody can
//! tell which, and two signatures by one key in one [`Scope`] give the same [`LinkTag`].
//!
//! **The scheme is new and has not been audited.** Its specification is `docs/spec/lattice.md` in the
//! repository, and `reference/model.py` in this crate is the same as code.
//!
//! ```
#![doc = include_str!("../doc/sign.rs")]
//! ```

mod algebra;
mod bits;
mod challenge;
mod claims;
mod commitment;
mod expand;
mod form;
mod hash;
#[doc(hidden)]
pub mod internal;
mod key;
mod params;
mod projection;
mod proof;
mod sign;
mod simd;
mod tag;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod transcript;
mod tree;
mod typed;
mod verify;
mod wiped;
mod zeroed;

pub use ringseal_scheme::{Error, Invalid, LinkBy, LinkTag, MessageDigest, RingDigest, Scope};
pub use typed::{PublicKey, Ring, SecretKey, Signature};
