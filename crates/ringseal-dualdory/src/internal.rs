//! The schemes as the library uses them.
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

use crate::constants::{MAX_ROUNDS, derive_line};
pub use crate::{dory::DORY, dualdory::DUALDORY};

/// The lines of `constants.txt`, derived from the generators.
pub fn derive_constants() -> impl Iterator<Item = String> {
    (0..=MAX_ROUNDS).map(derive_line)
}
