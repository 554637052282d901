//! Places where a test can corrupt a signer's value, as failing hardware might.

#[cfg(test)]
pub use ringseal_scheme::internal::testing::struck as site;

/// Outside the tests this does nothing.
#[cfg(not(test))]
pub fn site<T>(_name: &str, value: T) -> T {
    value
}
