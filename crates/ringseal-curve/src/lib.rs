//! CLSAG and LSAG: linkable ring signatures over Ed25519 keys.
//!
//! A signature takes 32 bytes for each member of the ring. Neither scheme resists a quantum
//! computer, and this code has had no outside audit.
//!
//! Every type takes the scheme, [`Clsag`] or [`Lsag`], as a parameter. A seed is an Ed25519 private
//! key (RFC 8032), and the two share a public key. A ring has 2 to 65,536 members. A `Clsag` key
//! may have a dimension `d` of up to 16 points, and a signature for `n` members has
//! `32·(n + 1 + d)` bytes.
//!
//! ```
//! use ringseal_curve::{Clsag, MessageDigest, Ring, Scope, SecretKey};
//!
//! let alice = SecretKey::<Clsag>::generate()?;
//! let bob = SecretKey::<Clsag>::generate()?;
//! let ring = Ring::new([alice.public_key(), bob.public_key()])?;
//! let scope = Scope::text("board-2027")?;
//! let (yes, no) = (MessageDigest::of(b"yes"), MessageDigest::of(b"no"));
//!
//! let first = alice.sign(&ring, &scope, &yes)?;
//! let second = alice.sign(&ring, &scope, &no)?;
//!
//! // Equal tags show that one member signed twice, but not which one.
//! assert_eq!(ring.verify(&scope, &yes, &first)?, ring.verify(&scope, &no, &second)?);
//! assert!(ring.verify(&scope, &no, &first).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(test)]
mod cheating;
#[cfg(test)]
mod faults;
mod group;
#[doc(hidden)]
pub mod internal;
mod key;
mod members;
mod oblivious;
mod own_check;
mod proof;
mod secret;
mod sign;
mod transcript;
mod variant;
#[cfg(test)]
mod vectors;
mod verify;

pub use key::SecretKey;
#[doc(inline)]
pub use ringseal_scheme::typed::{PublicKey, Ring, Signature};
pub use ringseal_scheme::{Error, Invalid, LinkBy, LinkTag, MessageDigest, RingDigest, Scope};
pub use variant::{Clsag, Lsag, Variant};
