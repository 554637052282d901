//! The one point at which vector instructions are chosen.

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

    /// The token for AVX2 code, if this level allows it and the processor has it.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub fn avx2(self) -> Option<pulp::x86::V3> {
        pulp::x86::V3::try_new().filter(|_| self >= Self::Avx2)
    }
}

/// Runs `kernel` compiled for the best instructions that the processor has and the user allows.
/// Only what is inlined into it gains, so mark it and what it calls `#[inline(always)]`.
#[inline]
pub fn vectorised<T>(kernel: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = SimdLevel::allowed().avx2() {
        return avx2.vectorize(kernel);
    }
    kernel()
}
