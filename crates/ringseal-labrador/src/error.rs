//! The verifier's answer when it is no.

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
