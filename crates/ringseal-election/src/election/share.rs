//! A share of a whole, as a quorum or a majority is stated.

use std::fmt;

use serde::{Serialize, Serializer};

/// A fraction above 0 and at most 1. It displays and serialises as `2/3` or `60%`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Share {
    pub(crate) part: u32,
    pub(crate) whole: u32,
}

impl Share {
    pub(crate) fn new(part: u32, whole: u32) -> Option<Self> {
        (1..=whole).contains(&part).then_some(Self { part, whole })
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let percent = text.trim().strip_suffix('%').map(|part| (part, "100"));
        let (part, whole) = percent.or(text.split_once('/'))?;
        Self::new(part.trim().parse().ok()?, whole.trim().parse().ok()?)
    }

    /// The least whole number that is at least this share of `total`.
    pub fn of(self, total: u64) -> u64 {
        (u128::from(total) * u128::from(self.part)).div_ceil(self.whole.into()) as u64
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.whole {
            100 => write!(f, "{}%", self.part),
            whole => write!(f, "{}/{whole}", self.part),
        }
    }
}

impl Serialize for Share {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
