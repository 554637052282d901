//! The keys, files and signatures of an aggregate, as JSON Lines.

mod files;
mod text;

pub use files::{AllOrFaults, LineFault, List, Unusable};
pub use text::Entry;
