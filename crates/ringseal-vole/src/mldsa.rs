//! Rings of ML-DSA (FIPS 204) keys, and signatures of 15,710 bytes.
//!
//! Keys of all three parameter sets share a ring, and a signature hides which the signer has.
//!
//! **A signature hides the key's seed at 128 bits.** So one published signature lowers an ML-DSA-65
//! or ML-DSA-87 key to NIST's category 1, for its ordinary signatures too.
//!
//! ```
//! use ringseal_vole::{MessageDigest, Scope, mldsa::{self, ParameterSet, Ring, SecretKey}};
//!
//! # let (alices_seed, bobs_public_key) = ([7; 32], [9; 2592]);
//! let alice = mldsa::secret_key(&alices_seed, ParameterSet::MlDsa65);
//! let bob = mldsa::public_key(&bobs_public_key)?;
//! let carol = SecretKey::generate()?;
//! let ring = Ring::new([alice.public_key(), bob, carol.public_key()])?;
//!
//! let report = MessageDigest::of(b"The accounts do not add up.");
//! let signature = alice.sign(&ring, &Scope::ring(), &report)?;
//! ring.verify(&Scope::ring(), &report, &signature)?;
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

use ringseal_scheme::typed;

use crate::{Error, internal::MlDsa, params::KEY_BYTES};

/// A member's secret: FIPS 204's seed `ξ`, wiped on drop and never shown by `Debug`.
///
/// `generate` and `from_seed` give keys of ML-DSA-44. [`secret_key`] gives the others, whose
/// parameter set must be stored with the seed.
pub type SecretKey = typed::SecretKey<MlDsa>;
/// A member's place in a ring: `ρ`, the first 32 bytes of her ML-DSA public key.
pub type PublicKey = typed::PublicKey<MlDsa>;
/// A set of 2 to 2^24 public keys.
pub type Ring = typed::Ring<MlDsa>;
/// The bytes of a proof: 15,710 for a valid one.
pub type Signature = typed::Signature<MlDsa>;

/// The parameter sets of FIPS 204. One seed is a different key in each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParameterSet {
    /// ML-DSA-44
    MlDsa44 = 0,
    /// ML-DSA-65
    MlDsa65 = 1,
    /// ML-DSA-87
    MlDsa87 = 2,
}

/// The key that FIPS 204 derives from `seed`.
pub fn secret_key(seed: &[u8; 32], set: ParameterSet) -> SecretKey {
    let key = SecretKey::from_seed(seed).in_parameter_set(set as u8);
    key.expect("the scheme has all three parameter sets")
}

/// Takes a whole public key of any parameter set, as FIPS 204's `pkEncode` writes it.
pub fn public_key(encoded: &[u8]) -> Result<PublicKey, Error> {
    match encoded.len() {
        1312 | 1952 | 2592 => PublicKey::from_bytes(&encoded[..KEY_BYTES]),
        _ => Err(Error::BadKey("no ML-DSA public key has its length")),
    }
}
