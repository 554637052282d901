//! Rings: holding one, its files, and finding members in one.

mod argument;
mod diff;
mod file;
mod held;
mod names;
mod repeats;
mod select;

pub use diff::{Change, Diff};
pub use held::{Member, Ring, keys_of, nameless, start_verifier};
pub use names::Names;
pub use repeats::{check_distinct, folded};
pub use select::{Match, Selector};
