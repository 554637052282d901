//! From a voter's answers to her ballot.

pub mod answers;
pub mod ballot;
mod given;
pub mod notices;
pub mod paper;
pub mod record;
pub mod rejection;
mod sign;
