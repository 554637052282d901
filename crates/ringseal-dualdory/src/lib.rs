//! Two ring signatures on BLS12-381, whose size is logarithmic in the ring's. So is the time to verify
//! one, once the ring is prepared. There is no trusted setup. Neither scheme is post-quantum, and this
//! code has had no audit.
//!
//! **Use [`Dory`].** [`DualDory`] is the scheme of Bootle, Elkhiyaoui, Hesse and Manevich (ESORICS
//! 2022) that it repairs. Its linking is broken as published: whoever holds two keys of a ring can
//! make any number of signatures that link with nothing. That is why verifying one yields a
//! [`Verified`], not a tag.
//!
//! `ringseal-core` signs and verifies with both. This crate adds what a ring file cannot do: a
//! [`PreparedRing`] gains and loses members cheaply, and `DualDory` can [sign in two
//! steps](SecretKey::presign).
//!
//! ```
#![doc = include_str!("../doc/sign.rs")]
//! ```
//!
//! With the cargo feature `parallel`, preparing and `Dory`'s signing use the caller's rayon pool.
//! Secrets stay on the calling thread, and so does verifying.

#![forbid(unsafe_code)]

mod algebra;
mod argument;
mod constants;
mod dory;
mod dualdory;
mod fault;
mod generators;
#[doc(hidden)]
pub mod internal;
mod key;
mod prepared;
mod seam;
mod secret;
mod signing_ring;
mod slots;
mod subject;
mod summary;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod transcript;
mod wire;
mod work;

pub use dory::Dory;
pub use dualdory::{DualDory, Presignature, Verified};
pub use key::{PublicKey, SecretKey};
pub use prepared::{PreparedRing, Variant};
pub use ringseal_scheme::{Error, Invalid, LinkBy, LinkTag, MessageDigest, RingDigest, Scope};
