//! Counting a ballot box that hostile voters filled and a hostile keeper holds.
//!
//! The box is listed, each ballot is examined, and the findings make a [`Part`]. One run is a
//! single part, so merged shards are counted by the very same code.

mod count;
mod examine;
mod folder;
mod listing;
mod merge;
mod part;
mod report;

pub use count::Count;
pub use examine::Examiner;
pub use listing::{Listing, Shard};
pub use merge::merge;
pub use part::{Caption, Part, Question};
