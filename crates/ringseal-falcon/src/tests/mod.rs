//! The crate as its users see it.

mod aggregates;
mod foreign;
mod pqclean;
