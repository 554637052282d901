//! The scheme `dory`, as `docs/spec/dory.md` specifies it.

mod bases;
mod coins;
mod key_sum;
mod one_of_many;
mod prepared;
mod proof;
mod seam;
mod selection;
mod sign;
#[cfg(test)]
mod tests;

pub use prepared::Dory;
pub use seam::DORY;
