//! Two ring signatures on BLS12-381. **Use [`dory`]**, whose linking holds.
//!
//! The types at this level are those of `dualdory`, the scheme of Bootle, Elkhiyaoui, Hesse and
//! Manevich (ESORICS 2022) that `dory` repairs. They work on the calling thread.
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
mod argument;
mod constants;
pub mod dory;
mod dualdory;
mod fault;
mod generators;
#[doc(hidden)]
pub mod internal;
mod prepared;
mod seam;
mod secret;
mod signing_ring;
mod slots;
mod subject;
mod summary;
#[cfg(test)]
mod testing;
mod transcript;
mod wire;
mod work;

pub use dualdory::{PreparedRing, Presignature, PublicKey, Ring, SecretKey, Signature, Verified};
pub use ringseal_scheme::{Error, Invalid, LinkBy, LinkTag, MessageDigest, RingDigest, Scope};
