//! The user's cap on vector instructions.

use std::{env, sync::LazyLock};

/// Set to `portable` or `avx2`, it keeps the schemes at or below that path.
pub const SIMD_VARIABLE: &str = "RINGSEAL_SIMD";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SimdLevel {
    Portable,
    Avx2,
}

impl SimdLevel {
    /// What the variable asks for, or `None` if it names no level.
    pub fn requested() -> Option<Self> {
        match env::var_os(SIMD_VARIABLE).unwrap_or_default().to_str()? {
            "" | "avx2" => Some(Self::Avx2),
            "portable" => Some(Self::Portable),
            _ => None,
        }
    }

    /// The highest level that a scheme may use, if the processor has it.
    /// A misspelt value means portable: whoever set the variable wanted less.
    pub fn allowed() -> Self {
        static ALLOWED: LazyLock<SimdLevel> =
            LazyLock::new(|| SimdLevel::requested().unwrap_or(SimdLevel::Portable));
        *ALLOWED
    }
}
