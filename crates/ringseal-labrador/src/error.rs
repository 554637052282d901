//! "Could not answer" ([`Error`]) is kept apart from "the answer is no" ([`Invalid`]).

/// Why a statement could not be built or proved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The statement's dimensions or norm bound are out of range.
    #[error("the statement's dimensions or norm bound are out of range")]
    Size,
    /// A constraint or the witness does not have the statement's dimensions.
    #[error("a constraint or the witness does not have the statement's dimensions")]
    Dimensions,
    /// The witness exceeds the norm bound.
    #[error("the witness exceeds the norm bound")]
    Norm,
    /// The witness does not satisfy the constraint with this index.
    #[error("the witness does not satisfy constraint {0}")]
    Unsatisfied(usize),
    /// No attempt met the proof's own bounds. This is not expected ever to happen.
    #[error("no attempt met the proof's bounds")]
    Exhausted,
}

/// Why a proof was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// Its length or encoding is wrong.
    #[error("the proof has the wrong length or encoding")]
    Format,
    /// A vector in it is longer than the statement allows.
    #[error("the proof exceeds a norm bound")]
    Bound,
    /// Its equations do not hold for this statement.
    #[error("the proof's equations do not hold")]
    Equation,
}
