//! The crate as its users see it.

mod aggregates;
mod pqclean;
