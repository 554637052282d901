//! Verifying ballots, for the close, the trustees and the count.

pub mod examiner;
pub mod finding;
pub mod part;
pub mod standing;
pub mod waiting;
