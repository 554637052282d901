//! Which machine examines which ballot.

use std::str::FromStr;

use crate::{error::Error, shown::FileName};

pub(crate) const BALLOT_CONTEXT: &str = "ringseal-1 tally ballot";

/// One share of a ballot box, such as `"2/4".parse()`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    of: u32,
}

impl Shard {
    /// The whole box.
    pub const WHOLE: Self = Self { index: 1, of: 1 };

    /// Share `index`, from 1, of `of`.
    pub fn new(index: u32, of: u32) -> Result<Self, Error> {
        let fault = Error::Usage("expected I/N, with I from 1 to N");
        (1..=of)
            .contains(&index)
            .then_some(Self { index, of })
            .ok_or(fault)
    }

    /// Which share it is, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shares there are.
    pub fn of(self) -> u32 {
        self.of
    }

    /// Whether the ballot with this [key](super::BallotSource::shard_key) is in this share.
    pub fn takes(self, key: &FileName) -> bool {
        let hash = blake3::derive_key(BALLOT_CONTEXT, key.as_str().as_bytes());
        let number = u64::from_le_bytes(hash.as_chunks().0[0]);
        number % u64::from(self.of) + 1 == u64::from(self.index)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (index, of) = text.split_once('/').unwrap_or_default();
        Self::new(index.parse().unwrap_or(0), of.parse().unwrap_or(0))
    }
}
