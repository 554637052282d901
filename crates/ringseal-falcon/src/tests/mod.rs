//! The crate as its users see it.

mod aggregates;
mod example;
mod foreign;
#[cfg(feature = "pqclean")]
mod live_peer;
mod peer;
mod pqclean;
