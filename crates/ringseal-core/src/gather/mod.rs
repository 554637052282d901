//! Gathering a ring's keys from files, folders, lists and mails.

mod admission;
mod builder;
mod candidates;
mod folder;
mod key_file;
mod key_set;
#[cfg(feature = "folders")]
mod search;

pub use builder::RingBuilder;
pub use folder::FoundFile;
#[cfg(feature = "people")]
pub use key_file::among_prose;
pub use key_set::KeySet;
#[cfg(feature = "folders")]
pub use search::Search;
