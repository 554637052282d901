//! CLSAG and LSAG: linkable ring signatures over Ed25519 keys.
//!
//! A signature takes 32 bytes for each member of the ring. Neither scheme resists a quantum
//! computer, and this code has had no outside audit.
//!
//! A seed is an Ed25519 private key (RFC 8032), and the two share a public key. A ring has 2 to
//! 65,536 members. A CLSAG key may have a dimension `d` of up to 16 points, and a signature for `n`
//! members has `32·(n + 1 + d)` bytes.
//!
//! Use the schemes through `ringseal-core`.

#[cfg(test)]
mod cheating;
#[cfg(test)]
mod faults;
mod group;
#[doc(hidden)]
pub mod internal;
mod members;
mod oblivious;
mod own_check;
mod proof;
mod secret;
mod sign;
#[cfg(test)]
mod tests;
mod transcript;
mod variant;
#[cfg(test)]
mod vectors;
mod verify;

use ringseal_scheme::{Error, Invalid, LinkTag, MessageDigest, RingDigest};
