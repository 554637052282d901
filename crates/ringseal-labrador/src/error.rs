//! The verifier's answer when it is no.

/// Why a proof was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Invalid {
    /// Its length or encoding is wrong.
    Format,
    /// A vector in it is longer than the statement allows.
    Bound,
    /// Its equations do not hold for this statement.
    Equation,
}
