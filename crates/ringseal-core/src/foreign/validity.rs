//! The span of time in which a list or a certificate lets a key be used.

use std::time::SystemTime;

use crate::error::{Error, Result};

/// Both ends are within it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Validity {
    pub from: Option<SystemTime>,
    pub until: Option<SystemTime>,
}

impl Validity {
    /// Fails with [`Error::OtherKeyType`]. Where the time is not known, any date fails.
    pub fn check(self, now: Option<SystemTime>) -> Result<()> {
        let reason = match now {
            None if self != Self::default() => "the key has dates, and today's is not known",
            Some(now) if self.from.is_some_and(|from| now < from) => "the key is not valid yet",
            Some(now) if self.until.is_some_and(|until| now > until) => "the key has expired",
            _ => return Ok(()),
        };
        Err(Error::OtherKeyType(reason.into()))
    }
}
