//! Opening the rings that the arguments name, and finding the keys to build one from.

mod gather;
mod members;
mod open;
mod shelf;
mod write;

pub use gather::KeyPaths;
pub use members::selector;
pub use open::{open_checked, open_ring};
pub use shelf::{RingsFlags, verifying};
pub use write::RingOutput;
