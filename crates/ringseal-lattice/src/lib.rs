//! A post-quantum linkable ring signature of logarithmic size, from module lattices.
//!
//! A member of a [`Ring`] signs a message. Anyone can check that some member signed, nobody can
//! tell which, and two signatures by one key in one [`Scope`] give the same [`LinkTag`].
//!
//! **The scheme is new and has not been audited.** Its specification is `docs/spec/lattice.md` in the
//! repository, and `reference/model.py` in this crate is the same as code.
//!
//! ```
//! use ringseal_lattice::{MessageDigest, Ring, Scope, SecretKey};
//!
//! let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
//! let ring = Ring::new([alice.public_key(), bob.public_key()])?;
//! let election = Scope::text("board-2027")?;
//!
//! let vote = |key: &SecretKey, choice: &[u8]| {
//!     let message = MessageDigest::of(choice);
//!     let signature = key.sign(&ring, &election, &message)?;
//!     let tag = ring.verify(&election, &message, &signature)?;
//!     Ok::<_, Box<dyn std::error::Error>>(tag)
//! };
//! assert_eq!(vote(&alice, b"yes")?, vote(&alice, b"no")?); // Alice voted twice.
//! assert_ne!(vote(&alice, b"yes")?, vote(&bob, b"yes")?);
//! # Ok::<_, Box<dyn std::error::Error>>(())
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
