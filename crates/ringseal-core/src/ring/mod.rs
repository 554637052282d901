//! Rings: holding one, its files, building one, and finding members in one.

mod admission;
mod argument;
mod builder;
mod candidates;
mod diff;
mod file;
mod folder;
mod held;
mod key_file;
mod key_set;
mod names;
mod repeats;
#[cfg(feature = "folders")]
mod search;
mod select;

pub use argument::MemberArgument;
pub use builder::RingBuilder;
pub use diff::{Change, Diff};
pub use folder::FoundFile;
pub use held::{Member, Ring, keys_of, nameless, start_verifier};
pub use key_set::KeySet;
#[cfg(feature = "folders")]
pub use search::Search;
pub use select::{Match, Selector};
#[cfg(feature = "people")]
pub use {key_file::among_prose, repeats::folded};
