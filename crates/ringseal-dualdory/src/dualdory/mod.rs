//! The scheme `dualdory`, as `docs/spec/dualdory.md` specifies it.

mod arguments;
mod dualring;
mod membership;
mod prepared;
mod seam;
mod sign;
mod signature;
mod tag;
#[cfg(test)]
mod tests;

pub use prepared::{DualDory, Verified};
pub use seam::DUALDORY;
pub use sign::Presignature;
