//! **Broken: for research only.** LAPQ-LRS as published (Zheng et al., Entropy 28(1):130, 2026).
//!
//! Anyone can forge its signatures, each one names its signer, and a signer can avoid being linked.
//! [`attacks`] does all three. For a post-quantum ring signature, use `ringseal-lattice`.
//!
//! Nothing here signs or verifies without an [`AllowBroken`].
//!
//! ```
//! use ringseal_lapq::{AllowBroken, MessageDigest, Ring, Scope, SecretKey, attacks};
//!
//! let broken = AllowBroken::anyone_can_forge();
//! let (alice, bob) = (SecretKey::generate(broken)?, SecretKey::generate(broken)?);
//! let ring = Ring::new([alice.public_key(), bob.public_key()], broken)?;
//! let (scope, message) = (Scope::ring(), MessageDigest::of(b"yes"));
//!
//! let signature = alice.sign(&ring, &scope, &message)?;
//! ring.verify(&scope, &message, &signature)?;
//! assert_eq!(attacks::name_signer(&ring, &signature), Some(alice.public_key()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod algebra;
pub mod attacks;
#[cfg(test)]
mod cheating;
mod fragment;
#[doc(hidden)]
pub mod internal;
mod keygen;
mod keys;
mod ntt;
mod packing;
mod params;
mod proof;
mod ring;
mod rounding;
mod sampling;
mod sign;
mod tree;
#[cfg(test)]
mod vectors;

pub use fragment::Fragment;
pub use keys::{PublicKey, SecretKey};
pub use ring::{Ring, Signature};
pub use ringseal_scheme::{Error, Invalid, LinkBy, LinkTag, MessageDigest, RingDigest, Scope};

/// The caller's word that she knows this scheme protects nothing: the library's `--allow-broken`.
///
/// Code written for a sound scheme does not compile against this one:
///
/// ```compile_fail,E0061
/// let key = ringseal_lapq::SecretKey::generate();
/// ```
///
/// ```compile_fail,E0061
/// let ring = ringseal_lapq::Ring::new([]);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct AllowBroken(());

impl AllowBroken {
    /// Accepts that signatures can be forged, name their signer, and need not link.
    pub const fn anyone_can_forge() -> Self {
        Self(())
    }
}
