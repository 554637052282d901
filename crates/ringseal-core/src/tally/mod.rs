//! Counting distinct signers per message, in a ballot box that hostile voters filled.
//!
//! One link tag on the same message counts once. One link tag on different messages is a conflict,
//! and none of its ballots is counted. A tally counts keys, not people.
//!
//! ```
#![doc = include_str!("../../doc/tally.rs")]
//! ```

mod count;
mod examine;
mod finding;
#[cfg(feature = "folders")]
mod listing;
mod part;
mod report;

pub use count::{Count, Status, Total};
pub use examine::Tally;
pub use finding::Finding;
#[cfg(feature = "folders")]
pub use listing::Listing;
pub use part::Part;

pub use crate::ballots::{BallotFile as Ballot, BallotSource, Fault, Shard};
