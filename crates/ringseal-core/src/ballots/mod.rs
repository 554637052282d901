//! Taking in ballots, on one machine or several: what a [tally](crate::tally) and an election share.

#[cfg(feature = "folders")]
mod folders;
mod merge;
#[cfg(feature = "folders")]
mod open;
mod part;
mod piece;
mod shard;
mod share;
mod source;
#[cfg(feature = "folders")]
mod walk;

#[doc(hidden)]
pub use merge::{MERGED, merge};
#[doc(hidden)]
pub use part::{Head, PART_VERSION, PartFields, append, growing, read_part, whole, with_checksum};
#[doc(hidden)]
pub use piece::{Flaw, Piece};
pub(crate) use shard::BALLOT_CONTEXT;
pub use shard::Shard;
#[doc(hidden)]
pub use share::Share;
pub use source::{BallotFile, BallotSource, Fault};
#[cfg(feature = "folders")]
#[doc(hidden)]
pub use {
    folders::{FolderBallot, Folders, ListedFile},
    walk::{files_called, list_folders},
};
