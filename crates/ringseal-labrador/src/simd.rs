//! The one point at which vector instructions are chosen.

use ringseal_scheme::internal::SimdLevel;

/// Runs `kernel` compiled for the best instructions that the processor has and the user allows.
/// Only what is inlined into it gains, so mark it and what it calls `#[inline(always)]`.
#[inline]
pub fn vectorised<T>(kernel: impl FnOnce() -> T) -> T {
    if SimdLevel::allowed() >= SimdLevel::Avx2 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = pulp::x86::V3::try_new() {
            return avx2.vectorize(kernel);
        }
    }
    kernel()
}
