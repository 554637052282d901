//! Falcon's `HashToPoint`, over a message of any length.

use std::{array, fmt, io};

use shake::{ExtendableOutput, Shake256, Update, XofReader};

use crate::{DEGREE, MODULUS};

/// The random bytes that a signer hashes before the message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Salt(pub(crate) [u8; Salt::LEN]);

impl Salt {
    /// The length in bytes.
    pub const LEN: usize = 40;

    /// The bytes.
    pub fn as_bytes(&self) -> &[u8; Self::LEN] {
        &self.0
    }
}

/// A message hashed with the salt of one signature. Verification needs no more of it.
#[derive(Clone, PartialEq, Eq)]
pub struct HashedMessage {
    pub(crate) salt: Salt,
    pub(crate) point: [u16; DEGREE],
}

impl HashedMessage {
    /// Hashes a message held in memory.
    pub fn new(salt: &Salt, message: &[u8]) -> Self {
        Self::squeeze(salt, Shake256::default().chain(salt.0).chain(message))
    }

    /// Hashes all that `reader` yields.
    pub fn from_reader(salt: &Salt, mut reader: impl io::Read) -> io::Result<Self> {
        let mut sponge = Sponge(Shake256::default().chain(salt.0));
        io::copy(&mut reader, &mut sponge)?;
        Ok(Self::squeeze(salt, sponge.0))
    }

    fn squeeze(salt: &Salt, sponge: Shake256) -> Self {
        const RATE: usize = 136;
        let mut output = sponge.finalize_xof();
        let blocks = std::iter::repeat_with(|| {
            let mut block = [0; RATE];
            output.read(&mut block);
            array::from_fn::<_, { RATE / 2 }, _>(|i| {
                u16::from_be_bytes([block[2 * i], block[2 * i + 1]])
            })
        });
        let uniform = blocks.flatten().filter(|&word| word < 5 * MODULUS);
        let mut point = [0; DEGREE];
        point
            .iter_mut()
            .zip(uniform)
            .for_each(|(residue, word)| *residue = word % MODULUS);
        Self { salt: *salt, point }
    }
}

impl fmt::Debug for HashedMessage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HashedMessage")
            .field("salt", &self.salt)
            .finish_non_exhaustive()
    }
}

struct Sponge(Shake256);

impl io::Write for Sponge {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
