//! Two post-quantum linkable ring signatures whose size does not depend on the ring.
//!
//! A member of a ring signs a message. Anyone can check that some member signed, nobody can tell
//! which, and two signatures by one key in one [`Scope`] give the same [`LinkTag`].
//!
//! - [`mldsa`] takes the standard ML-DSA keys that people already have.
//! - [`compact`] has keys of its own, and signatures of half the size.
//!
//! **The schemes are new and have not been audited.** Both prove knowledge of a key by VOLE in the
//! head, the proof system of FAEST. Their specification is `docs/spec/vole.md` in the repository.
//!
//! ```
//! use ringseal_vole::{MessageDigest, Scope, compact::{Ring, SecretKey}};
//!
//! let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
//! let ring = Ring::new([alice.public_key(), bob.public_key()])?;
//! let (election, vote) = (Scope::text("board-2027")?, MessageDigest::of(b"yes"));
//!
//! let signature = alice.sign(&ring, &election, &vote)?;
//! let tag = ring.verify(&election, &vote, &signature)?;
//! assert_eq!(tag, alice.link_tag(&ring, &election, &vote));
//! assert_ne!(tag, bob.link_tag(&ring, &election, &vote));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod backend;
mod bits;
mod block;
mod engine;
mod fold;
mod gf256;
#[doc(hidden)]
pub mod internal;
mod keccak;
mod key;
pub mod mldsa;
mod params;
mod relation;
mod rijndael;
mod sign;
#[cfg(test)]
mod tests;
mod verify;
mod witness;

pub use ringseal_scheme::{Error, Invalid, LinkBy, LinkTag, MessageDigest, RingDigest, Scope};

/// Keys of 32 bytes, and signatures of 8,318.
pub mod compact {
    use ringseal_scheme::typed;

    use crate::internal::Compact;

    /// A member's secret: a 32-byte seed, wiped on drop and never shown by `Debug`.
    pub type SecretKey = typed::SecretKey<Compact>;
    /// A member's public key: any 32 bytes.
    pub type PublicKey = typed::PublicKey<Compact>;
    /// A set of 2 to 2^24 public keys.
    pub type Ring = typed::Ring<Compact>;
    /// The bytes of a proof: 8,318 for a valid one.
    pub type Signature = typed::Signature<Compact>;
}
