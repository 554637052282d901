//! From the organiser's description to an election.

mod create;
pub mod description;
