//! A message that arrives in pieces, for a caller who cannot wait for the next one inside a call.

use std::io::Read;

use ringseal_core::MessageDigest;

use crate::failure::Result;

#[derive(Default)]
pub struct Hasher(blake3::Hasher);

impl Hasher {
    pub fn update(&mut self, piece: impl Read) -> Result<()> {
        self.0.update_reader(piece)?;
        Ok(())
    }

    pub(crate) fn digest(&self) -> MessageDigest {
        MessageDigest::from_bytes(self.0.finalize().into())
    }
}
