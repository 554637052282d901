//! Trustees, who keep an election's answers sealed until its box is closed.

mod public;
mod release;
mod secret;

pub use public::Trustee;
pub use release::{Release, Releases};
pub use secret::{StoredTrusteeKey, TrusteeKey};
