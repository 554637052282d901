//! The one point at which vector instructions are chosen.

use std::{env, sync::LazyLock};

/// Set to `portable`, `aesni` or `avx2`, it keeps the schemes at or below that path.
pub const SIMD_VARIABLE: &str = "RINGSEAL_SIMD";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SimdLevel {
    Portable,
    /// AES and carry-less multiplication on 128-bit registers.
    AesNi,
    /// 256-bit registers, for AES and carry-less multiplication too.
    Avx2,
}

impl SimdLevel {
    /// What the variable asks for, or `None` if it names no level.
    pub fn requested() -> Option<Self> {
        match env::var_os(SIMD_VARIABLE).unwrap_or_default().to_str()? {
            "" | "avx2" => Some(Self::Avx2),
            "aesni" => Some(Self::AesNi),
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

    /// Whether this level allows, and the processor has, `aes`, `pclmulqdq` and `ssse3`.
    #[cfg(target_arch = "x86_64")]
    pub fn has_aes_ni(self) -> bool {
        self >= Self::AesNi
            && is_x86_feature_detected!("aes")
            && is_x86_feature_detected!("pclmulqdq")
            && is_x86_feature_detected!("ssse3")
    }

    /// The same, and `avx2`, `vaes` and `vpclmulqdq`.
    #[cfg(target_arch = "x86_64")]
    pub fn has_wide_aes(self) -> bool {
        self >= Self::Avx2
            && self.has_aes_ni()
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("vaes")
            && is_x86_feature_detected!("vpclmulqdq")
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

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::SimdLevel::{AesNi, Portable};

    #[test]
    fn a_level_turns_off_all_above_it() {
        assert!(!Portable.has_aes_ni() && !Portable.has_wide_aes() && Portable.avx2().is_none());
        assert!(!AesNi.has_wide_aes() && AesNi.avx2().is_none());
    }
}
