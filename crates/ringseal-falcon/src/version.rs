//! The versions of the aggregate's format.

/// A version of the aggregate's format. Every release reads all the earlier ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
#[non_exhaustive]
pub enum Version {
    /// A shorter proof that is many times slower to verify. It is read, and no longer written.
    V1 = 1,
    /// The proof that is fast to verify.
    V2 = 2,
}
