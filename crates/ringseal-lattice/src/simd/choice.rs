//! Which back end runs.

use std::{cell::Cell, sync::LazyLock};

use ringseal_scheme::internal::SimdLevel;

#[derive(Debug, Clone, Copy)]
pub enum Backend {
    Portable,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(super::simd128::Simd128),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon(super::neon::Neon),
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(super::avx512::Avx512),
}

thread_local! {
    static IS_WITHOUT_SECRETS: Cell<bool> = const { Cell::new(false) };
}

/// Lets `work` use the back ends that the leak check cannot see.
pub fn without_secrets<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_WITHOUT_SECRETS.set(self.0);
        }
    }
    let _restore = Restore(IS_WITHOUT_SECRETS.replace(true));
    work()
}

pub fn is_without_secrets() -> bool {
    IS_WITHOUT_SECRETS.get()
}

/// The highest that this thread may use now.
pub fn level() -> SimdLevel {
    match is_without_secrets() {
        true => SimdLevel::allowed_without_secrets(),
        false => SimdLevel::allowed(),
    }
}

impl Backend {
    /// The fastest that the processor has, up to [`level`].
    #[inline(never)]
    pub fn active() -> Self {
        static EACH: LazyLock<[Backend; SimdLevel::ALL.len()]> =
            LazyLock::new(|| SimdLevel::ALL.map(Backend::up_to));
        EACH[level() as usize]
    }

    pub fn up_to(level: SimdLevel) -> Self {
        let best = cfg_select! {
            target_arch = "x86_64" => {
                (super::avx512::Avx512::new(level).map(Self::Avx512)).or(level.avx2().map(Self::Avx2))
            }
            all(target_arch = "aarch64", target_feature = "neon") => {
                level.has_neon().then_some(Self::Neon(super::neon::Neon))
            }
            all(target_arch = "wasm32", target_feature = "simd128") => {
                level.has_simd128().then_some(Self::Simd128(super::simd128::Simd128))
            }
            _ => { (level, None).1 }
        };
        best.unwrap_or(Self::Portable)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn avx2(self) -> Option<pulp::x86::V3> {
        match self {
            Self::Portable => None,
            Self::Avx2(token) => Some(token),
            Self::Avx512(token) => Some(token.avx2()),
        }
    }
}

/// Makes a closure `FnOnce` only. Any other is called through a shim that the compiler may leave
/// out of line, where each intrinsic becomes a call.
#[cfg(target_arch = "x86_64")]
pub fn once<R, F: FnOnce() -> R>(closure: F) -> F {
    closure
}

/// Compiles `body` once for each back end and runs the one given. Whatever it calls needs
/// `#[inline(always)]` to get that back end's instructions; plain loops are then vectorised too.
///
/// With `|_|` it is all plain loops. Those need a copy only for AVX2, since a target that has NEON
/// or WebAssembly's vectors has them everywhere.
macro_rules! dispatch {
    ($backend:expr, |_| $body:expr) => {{
        let _backend: $crate::simd::Backend = $backend;
        cfg_select! {
            target_arch = "x86_64" => {
                match _backend.avx2() {
                    Some(token) => dispatch!(@within token, $body),
                    None => $body,
                }
            }
            _ => { $body }
        }
    }};
    ($backend:expr, |$simd:ident| $body:expr) => {
        match $backend {
            $crate::simd::Backend::Portable => {
                let $simd = $crate::simd::Portable;
                $body
            }
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            $crate::simd::Backend::Simd128($simd) => $body,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            $crate::simd::Backend::Neon($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx2($simd) => dispatch!(@within $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx512($simd) => dispatch!(@within $simd, $body),
        }
    };
    (@within $token:ident, $body:expr) => {
        $token.vectorize($crate::simd::once(
            #[inline(always)]
            || $body,
        ))
    };
}
pub(crate) use dispatch;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_work_without_secrets_may_use_avx512_even_after_a_panic() {
        assert_eq!(without_secrets(level), SimdLevel::allowed_without_secrets());
        let unwind = || std::panic::resume_unwind(Box::new(()));
        assert!(std::panic::catch_unwind::<_, ()>(|| without_secrets(unwind)).is_err());
        assert!(!IS_WITHOUT_SECRETS.get() && level() <= SimdLevel::Avx2);
    }
}
