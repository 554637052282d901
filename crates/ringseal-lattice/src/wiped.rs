//! Memory for values that may be secret.

pub use ringseal_scheme::internal::Wiped;

/// More than signing uses, as a test shows. A build for size, or with `lto = "off"`, uses half as
/// much again as the usual one.
pub const WIPED_STACK: usize = 128 * 1024;

pub fn with_wiped_stack<T>(work: impl FnOnce() -> T) -> T {
    ringseal_scheme::internal::with_wiped_stack::<WIPED_STACK, T>(work)
}
