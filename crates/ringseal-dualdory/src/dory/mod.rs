//! `dory`: a linkable ring signature that verifies in logarithmic time.
//!
//! A member of a [`Ring`] signs a message. Anyone can check that some member signed, nobody can
//! tell which, and two signatures by one key in one [`Scope`] give the same [`LinkTag`]. Making a
//! ring and signing take time in proportion to the ring's size. Verifying does not.
//!
//! **The scheme is new, has not been audited, and is not post-quantum.** Its specification is
//! `docs/spec/dory.md` in the repository.
//!
//! ```
//! use ringseal_dualdory::dory::{MessageDigest, PreparedRing, Ring, Scope, SecretKey};
//!
//! let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
//! let (election, yes) = (Scope::text("board-2027")?, MessageDigest::of(b"yes"));
//! let ring = Ring::new([alice.public_key(), bob.public_key()])?;
//! let signature = alice.sign(&ring, &election, &yes)?;
//! let tag = ring.verify(&election, &yes, &signature)?;
//!
//! // A `PreparedRing` can also be stored, and can gain and lose members cheaply.
//! let mut ring = PreparedRing::new([alice.public_key(), bob.public_key()])?;
//! ring.insert(&SecretKey::generate()?.public_key())?;
//! let again = ring.sign(&alice, &election, &yes)?;
//! assert_eq!(ring.verify(&election, &yes, &again)?, tag); // Alice voted twice.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With the cargo feature `parallel`, signing and [`PreparedRing::new`] use the caller's rayon
//! pool. Secrets stay on the calling thread, and so does verifying.

mod bases;
mod coins;
mod key_sum;
mod one_of_many;
mod prepared;
mod proof;
pub(crate) mod seam;
mod selection;
mod sign;
#[cfg(test)]
mod tests;

pub use prepared::PreparedRing;
use ringseal_scheme::typed;
pub use ringseal_scheme::{Error, Invalid, LinkBy, LinkTag, MessageDigest, RingDigest, Scope};

/// A member's secret: a 32-byte seed, wiped on drop and never shown by `Debug`.
pub type SecretKey = typed::SecretKey<seam::Dory>;
/// A member's public key of 48 bytes, known to be a point of prime order.
pub type PublicKey = typed::PublicKey<seam::Dory>;
/// A set of 2 to 65,536 public keys. Making it does the linear part of verifying, on one thread.
pub type Ring = typed::Ring<seam::Dory>;
/// The bytes of a proof: 480 for a valid one, and 2,000 more for each doubling of the ring.
pub type Signature = typed::Signature<seam::Dory>;
