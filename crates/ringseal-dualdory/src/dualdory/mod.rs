//! The scheme `dualdory`, as `docs/spec/dualdory.md` specifies it.

mod arguments;
mod dualring;
mod key;
mod membership;
mod prepared;
mod ring;
mod seam;
mod sign;
mod signature;
mod tag;
#[cfg(test)]
mod tests;

pub use key::{PublicKey, SecretKey};
pub use prepared::PreparedRing;
pub use ring::Ring;
pub use seam::DualDory;
pub use sign::Presignature;
pub use signature::{Signature, Verified};
