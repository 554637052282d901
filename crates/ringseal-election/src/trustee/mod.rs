//! Trustees, who keep an election's answers sealed until its box is closed.

mod public;
mod secret;

pub use public::Trustee;
pub(crate) use secret::Released;
pub use secret::{StoredTrusteeKey, TrusteeKey};
