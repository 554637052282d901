//! All that a verifier needs of a ring.

use std::io;

use blstrs::Gt;
use ringseal_scheme::{
    Error, RingDigest,
    internal::{Info, Ring},
};

use crate::{
    constants::MAX_ROUNDS,
    wire::{Input, Wire},
};

const VERSION: u8 = 1;

/// Its size does not depend on the ring's.
#[derive(Clone)]
pub struct Summary {
    /// The ring has `2^rounds` slots.
    pub rounds: usize,
    pub digest: RingDigest,
    /// `A₀ = ⟨K, Γ̃⟩`, padding included.
    pub keys: Gt,
}

impl Summary {
    pub fn slots(&self) -> usize {
        1 << self.rounds
    }

    /// Decodes the ring's prepared data, if it has any, and reads none of its keys.
    pub fn stored_in(ring: &Ring, scheme: &Info) -> Result<Option<Self>, Error> {
        ring.check_scheme(scheme)?;
        let Some(bytes) = ring.prepared() else {
            return Ok(None);
        };
        let ((summary, rest), header) = (Self::load(bytes)?, ring.header());
        if !rest.is_empty() {
            Err(bad_prepared("has the wrong length"))
        } else if summary.digest != header.digest
            || summary.slots() != header.members.next_power_of_two()
        {
            Err(bad_prepared("belongs to another ring"))
        } else {
            Ok(Some(summary))
        }
    }

    /// Reads a summary from the front of stored prepared data, and returns what follows it too.
    pub fn load(bytes: &[u8]) -> Result<(Self, &[u8]), Error> {
        if bytes.first().is_some_and(|&version| version > VERSION) {
            return Err(bad_prepared("is of a newer version"));
        }
        let mut input = Input { bytes, rounds: 0 };
        let summary = Self::read(&mut input).ok_or_else(|| bad_prepared("is damaged"))?;
        Ok((summary, input.bytes))
    }
}

impl Wire for Summary {
    fn write(&self, output: &mut Vec<u8>) {
        output.extend([VERSION, self.rounds as u8]);
        output.extend(self.digest.as_bytes());
        self.keys.write(output);
    }

    fn read(input: &mut Input) -> Option<Self> {
        let &[VERSION, rounds] = input.take()? else {
            return None;
        };
        Some(Self {
            rounds: Some(rounds.into()).filter(|rounds| (1..=MAX_ROUNDS).contains(rounds))?,
            digest: RingDigest::from_bytes(*input.take()?),
            keys: Gt::read(input)?,
        })
    }
}

pub fn bad_prepared(cause: &str) -> Error {
    let cause = format!("its prepared data {cause}");
    Error::RingRead(io::Error::new(io::ErrorKind::InvalidData, cause))
}
