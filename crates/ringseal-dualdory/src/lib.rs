//! DualDory ring signatures (Bootle, Elkhiyaoui, Hesse and Manevich, ESORICS 2022) on BLS12-381.
//!
//! A signature's size is logarithmic in the ring's, and so is the time to verify it once the ring
//! is [prepared](Ring::prepare). There is no trusted setup. The scheme is not post-quantum, and
//! this code has had no audit.
//!
//! **Linking is broken as published.** Whoever holds two keys of a ring can make any number of
//! signatures that link with nothing. Signers stay hidden, and whoever neither holds nor chose a
//! key of the ring still cannot sign, but do not count signers with this scheme. That is why
//! verifying yields a [`Verified`], not a tag.
//!
//! ```
//! use ringseal_dualdory::{MessageDigest, Ring, Scope, SecretKey};
//!
//! let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
//! let ring = Ring::new([alice.public_key(), bob.public_key()])?;
//! let (scope, message) = (Scope::ring(), MessageDigest::of(b"release 1.4"));
//!
//! let signature = alice.sign(&ring, &scope, &message)?;
//! ring.verify(&scope, &message, &signature)?;
//!
//! // Prepare once, and each verification takes logarithmic time.
//! let prepared = ring.prepare();
//! prepared.verify(&scope, &message, &signature)?;
//!
//! // Nearly all of signing can be done before the scope and the message are known.
//! let presignature = bob.presign(&prepared)?;
//! let signature = presignature.sign(&scope, &message)?;
//! prepared.verify(&scope, &message, &signature)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod algebra;
mod constants;
mod dory;
mod dualring;
mod generators;
#[doc(hidden)]
pub mod internal;
mod key;
mod membership;
mod prepared;
mod ring;
mod sign;
mod signature;
mod summary;
mod tag;
#[cfg(test)]
mod tests;
mod transcript;
mod wire;

pub use key::{PublicKey, SecretKey};
pub use prepared::PreparedRing;
pub use ring::Ring;
pub use ringseal_scheme::{Error, Invalid, LinkBy, LinkTag, MessageDigest, RingDigest, Scope};
pub use sign::Presignature;
pub use signature::{Signature, Verified};
