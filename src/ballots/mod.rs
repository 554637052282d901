//! A ballot box on the disk, which hostile voters filled and a hostile keeper holds.

mod entry;
mod listing;
mod walk;

pub use listing::Listing;
