//! The one point at which vector instructions are chosen.

use std::{env, sync::LazyLock};

/// Set to a level's [name](SimdLevel::name), it keeps the schemes at or below that level.
pub const SIMD_VARIABLE: &str = "RINGSEAL_SIMD";

/// Each `has_` method says whether this level allows, and the processor has, some instructions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SimdLevel {
    Portable,
    /// WebAssembly's 128-bit vectors.
    Simd128,
    /// Arm's 128-bit registers, for AES and carry-less multiplication too.
    Neon,
    /// AES and carry-less multiplication on x86's 128-bit registers.
    AesNi,
    /// 256-bit registers, for AES and carry-less multiplication too.
    Avx2,
    /// 512-bit registers.
    Avx512,
}

/// Whether the processor is an x86 with all of these features.
macro_rules! x86_has {
    ($($feature:tt),+) => {
        cfg_select! {
            target_arch = "x86_64" => { $(is_x86_feature_detected!($feature))&&+ }
            _ => { false }
        }
    };
}

impl SimdLevel {
    pub const ALL: [Self; 6] = [
        Self::Portable,
        Self::Simd128,
        Self::Neon,
        Self::AesNi,
        Self::Avx2,
        Self::Avx512,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Simd128 => "simd128",
            Self::Neon => "neon",
            Self::AesNi => "aesni",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// What the variable asks for, or `None` if it names no level.
    pub fn requested() -> Option<Self> {
        let name = env::var_os(SIMD_VARIABLE).unwrap_or_default();
        if name.is_empty() {
            return Some(Self::Avx512);
        }
        Self::ALL.into_iter().find(|level| name == level.name())
    }

    /// The highest level that a scheme may use, if the processor has it. It stops short of
    /// AVX-512, which Valgrind cannot check for leaks.
    pub fn allowed() -> Self {
        Self::allowed_without_secrets().min(Self::Avx2)
    }

    /// The same for work on public values alone, such as verifying.
    /// A misspelt value means portable: whoever set the variable wanted less.
    pub fn allowed_without_secrets() -> Self {
        static ALLOWED: LazyLock<SimdLevel> =
            LazyLock::new(|| SimdLevel::requested().unwrap_or(SimdLevel::Portable));
        *ALLOWED
    }

    /// Whether the processor has this level's own instructions.
    pub fn is_present(self) -> bool {
        match self {
            Self::Portable => true,
            Self::Simd128 => self.has_simd128(),
            Self::Neon => self.has_neon(),
            Self::AesNi => self.has_aes_ni(),
            Self::Avx2 => x86_has!("avx2"),
            Self::Avx512 => self.has_avx512(),
        }
    }

    /// A WebAssembly module cannot ask, so this is whether it was built with `+simd128`.
    pub fn has_simd128(self) -> bool {
        self >= Self::Simd128 && cfg!(all(target_arch = "wasm32", target_feature = "simd128"))
    }

    pub fn has_neon(self) -> bool {
        self >= Self::Neon && cfg!(all(target_arch = "aarch64", target_feature = "neon"))
    }

    /// `neon`, and `aes`, which includes PMULL.
    pub fn has_arm_aes(self) -> bool {
        cfg_select! {
            target_arch = "aarch64" => { self.has_neon() && std::arch::is_aarch64_feature_detected!("aes") }
            _ => { false }
        }
    }

    /// The token for AVX2 code.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub fn avx2(self) -> Option<pulp::x86::V3> {
        pulp::x86::V3::try_new().filter(|_| self >= Self::Avx2)
    }

    /// `aes`, `pclmulqdq` and `ssse3`.
    pub fn has_aes_ni(self) -> bool {
        self >= Self::AesNi && x86_has!("aes", "pclmulqdq", "ssse3")
    }

    /// The same, and `avx2`, `vaes` and `vpclmulqdq`.
    pub fn has_wide_aes(self) -> bool {
        self >= Self::Avx2 && self.has_aes_ni() && x86_has!("avx2", "vaes", "vpclmulqdq")
    }

    /// AVX-512's `f`, `bw`, `dq`, `vl` and `vnni`.
    pub fn has_avx512(self) -> bool {
        self >= Self::Avx512
            && x86_has!("avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vnni")
    }

    /// Both of the last two.
    pub fn has_avx512_aes(self) -> bool {
        self.has_avx512() && self.has_wide_aes()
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

#[cfg(test)]
mod tests {
    use super::SimdLevel::{self, AesNi, Avx2, Neon, Portable, Simd128};

    #[test]
    fn a_level_turns_off_all_above_it() {
        assert!(!Portable.has_simd128() && !Simd128.has_neon() && !Simd128.has_arm_aes());
        assert!(!Neon.has_aes_ni() && !AesNi.has_wide_aes());
        assert!(!Avx2.has_avx512() && !Avx2.has_avx512_aes());
        #[cfg(target_arch = "x86_64")]
        assert!(AesNi.avx2().is_none());
    }

    #[test]
    fn secrets_stay_off_avx512() {
        assert!(!SimdLevel::allowed().has_avx512());
    }
}
