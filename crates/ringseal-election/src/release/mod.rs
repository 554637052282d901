//! Releasing a closed box, so that it can be opened.

mod enough;
mod file;
mod once;

pub use enough::Releases;
pub use file::Release;
pub use once::PendingRelease;
