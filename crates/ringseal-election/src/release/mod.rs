//! Releasing a box, so that it can be opened.

mod enough;
mod file;
mod give;

pub use enough::Releases;
pub use file::Release;
