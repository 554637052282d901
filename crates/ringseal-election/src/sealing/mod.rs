//! Encrypting to the trustees: the answers, and the layers around them.
//!
//! Each follows from 32 bytes, σ, which the trustees' envelopes carry. Whoever opens one makes the
//! envelopes again from σ and requires the same bytes, so every set of trustees opens it alike.

mod answers;
mod envelopes;
mod layer;
mod shamir;

pub use answers::Sealing;
pub use envelopes::{ENVELOPE_LEN, Opener, STACK_USED};
pub use layer::{Layer, Opened};
