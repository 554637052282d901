//! The versions of the aggregate's format.

use crate::Error;

/// A version of the aggregate's format. Every release reads all the earlier ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Version {
    /// A shorter proof that is many times slower to verify. It is read, and no longer written.
    V1 = 1,
    /// The proof that is fast to verify.
    V2 = 2,
}

impl From<Version> for u8 {
    fn from(version: Version) -> Self {
        version as u8
    }
}

impl TryFrom<u8> for Version {
    type Error = Error;

    fn try_from(number: u8) -> Result<Self, Error> {
        match number {
            1 => Ok(Self::V1),
            2 => Ok(Self::V2),
            _ => Err(Error::Version(number)),
        }
    }
}
