//! **Broken: for research only.** LAPQ-LRS as published (Zheng et al., Entropy 28(1):130, 2026).
//!
//! Anyone can forge its signatures, each one names its signer, and a signer can avoid being linked.
//! [`attacks`] does all three. For a post-quantum ring signature, use `ringseal-lattice`.
//!
//! Sign and verify through `ringseal-core`, which asks first whether a broken scheme is wanted.

mod algebra;
pub mod attacks;
#[cfg(test)]
mod cheating;
mod fragment;
#[doc(hidden)]
pub mod internal;
mod keygen;
mod ntt;
mod packing;
mod params;
mod proof;
mod rounding;
mod sampling;
mod sign;
#[cfg(test)]
mod tests;
mod tree;
#[cfg(test)]
mod vectors;

use ringseal_scheme::{Error, Invalid, LinkTag, MessageDigest, RingDigest};
