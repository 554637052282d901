//! Opening rings to sign and verify with, and putting rings together from keys.

mod gather;
mod members;
mod open;
mod openssh;
mod search;
mod source;
mod write;

pub use gather::Gathering;
pub use members::{Selector, fingerprint, fingerprint_bytes};
pub use open::{OpenRing, Passes, RingsFlags, open_named};
pub use openssh::OpenSsh;
pub use write::write_ring;
