//! The time, the passphrase and the spool of a trustee's step.

use std::{fs::File, io};

use ringseal_core::Passphrase;

use crate::time::Time;

/// What a trustee brings to a step besides her key.
#[derive(Clone, Copy)]
pub struct StepOptions<'a> {
    pub(crate) now: Time,
    pub(crate) passphrase: Option<&'a Passphrase>,
    pub(super) spool: Option<fn() -> io::Result<File>>,
}

impl<'a> StepOptions<'a> {
    /// No trustee acts before the election closes, so each step needs the time.
    pub fn at(now: Time) -> Self {
        Self {
            now,
            passphrase: None,
            spool: None,
        }
    }

    /// For a key that is encrypted.
    pub fn passphrase(self, passphrase: Option<&'a Passphrase>) -> Self {
        Self { passphrase, ..self }
    }

    /// Has the new lists sorted in the temporary file that `create` makes, and not in memory. It is
    /// encrypted, and must be on her own machine, whose reads show the permutation.
    pub fn spooled_to(self, create: fn() -> io::Result<File>) -> Self {
        let spool = Some(create);
        Self { spool, ..self }
    }
}
