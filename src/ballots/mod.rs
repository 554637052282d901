//! A ballot box on the disk, which hostile voters filled and a hostile keeper holds.

mod entry;
mod listing;
mod received;
mod walk;

pub use entry::Entry;
pub use listing::Listing;
pub use received::{all_files, files_named};
