//! Taking in ballots, on one machine or several: what a [tally](crate::tally) and an election share.

mod folders;
mod merge;
mod part;
mod shard;
mod source;

#[doc(hidden)]
pub use folders::{FolderBallot, Folders, ListedFile, OpenFile, Opener};
#[doc(hidden)]
pub use merge::{MERGED, Merge};
#[doc(hidden)]
pub use part::{Head, PART_VERSION, PartFields, append, growing, read_part, whole, with_checksum};
pub use shard::Shard;
pub(crate) use shard::ballot_hash;
pub use source::{BallotFile, BallotSource, Fault};
