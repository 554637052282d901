//! Counting distinct signers per message, in a ballot box that hostile voters filled.
//!
//! One link tag on the same message counts once. One link tag on different messages is a conflict,
//! and none of its ballots is counted. A tally counts keys, not people.
//!
//! ```
//! use ringseal_core::{Form, Ring, Scheme, Scope, SecretKey, tally::{Ballot, Tally}};
//!
//! let keys = [SecretKey::generate(Scheme::default())?, SecretKey::generate(Scheme::default())?];
//! let ring = Ring::new([("ann", keys[0].public_key()?), ("bo", keys[1].public_key()?)])?;
//! let scope = Scope::text("board-2027")?;
//! let mut ballots = Vec::new();
//! for (name, voter, choice) in [("1", 0, "yes"), ("2", 1, "yes"), ("3", 1, "no")] {
//!     let signature = keys[voter].sign(&ring, choice.as_bytes(), &scope)?.to_bytes(Form::Json)?;
//!     ballots.push(Ballot::new(name, signature).with_message(choice));
//! }
//! let count = Tally::new(&ring, &scope)?.count(ballots)?;
//! assert_eq!((count.counted(), count.conflicts()), (1, 1));
//! assert_eq!(count.messages()[0].text.as_deref(), Some("yes"));
//! # Ok::<_, ringseal_core::Error>(())
//! ```

mod count;
mod examine;
mod finding;
#[cfg(feature = "folders")]
mod listing;
mod part;
mod report;
#[cfg(test)]
mod tests;

pub use count::{Count, Status, Total};
pub use examine::Tally;
pub use finding::Finding;
#[cfg(feature = "folders")]
pub use listing::Listing;
pub use part::Part;

pub use crate::ballots::{BallotFile as Ballot, BallotSource, Fault, Shard};
