//! A file's bytes in memory, without leaving copies of a secret.

use std::{
    io::{self, Read},
    ops::Deref,
    sync::Arc,
};

use ringseal_scheme::internal::ReadAt;

use crate::{
    error::Result,
    kind::MAX_KEY_FILE_LEN,
    memory::{copied, zeroed},
};

const STEP: u64 = 1 << 20;

/// A file's content. If it is small enough to be a key it is never reallocated, and wiped on drop.
pub struct Bytes(pub(super) Vec<u8>);

impl Bytes {
    pub(super) fn copy_of(bytes: &[u8]) -> Result<Self> {
        copied(bytes).map(Self)
    }

    /// Reads all of a file no larger than a key file, or else one byte more than that.
    /// `len` is the file's length, where that is known.
    pub(super) fn read_start(reader: &mut dyn Read, len: Option<u64>) -> Result<Self> {
        let most = MAX_KEY_FILE_LEN + 1;
        let expected = len.map_or(most, |len| len.min(MAX_KEY_FILE_LEN as u64) as usize + 1);
        let mut bytes = Self(zeroed(expected)?);
        let mut filled = 0;
        while filled < most {
            if filled == bytes.len() {
                // The file is longer than it said.
                let mut larger = Self(zeroed(most)?);
                larger.0[..filled].copy_from_slice(&bytes);
                bytes = larger;
            }
            match reader.read(&mut bytes.0[filled..]) {
                Ok(0) => break,
                Ok(count) => filled += count,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) => return Err(cause.into()),
            }
            // It had room for more than its stated length, so asking again would only cost a call.
            if len == Some(filled as u64) {
                break;
            }
        }
        bytes.0.truncate(filled);
        Ok(bytes)
    }

    /// As a file that is read at any offset, and its length.
    pub(super) fn into_stored(self) -> (Arc<dyn ReadAt>, u64) {
        let len = self.len() as u64;
        (Arc::new(self), len)
    }

    /// Whether [`Bytes::read_start`] reached the end of the file.
    pub(crate) fn is_whole(&self) -> bool {
        self.len() <= MAX_KEY_FILE_LEN
    }

    /// Reads on to the end, or to one byte past `most`. `check` sees each new piece.
    pub(super) fn read_rest(
        &mut self,
        reader: &mut dyn Read,
        most: u64,
        check: impl Fn(&[u8]) -> Result<()>,
    ) -> Result<()> {
        while !self.is_whole() && self.len() as u64 <= most {
            let (before, step) = (self.len(), STEP.min(most + 1 - self.len() as u64));
            self.0.try_reserve(step.min(before as u64) as usize)?;
            let count = reader.take(step).read_to_end(&mut self.0)?;
            check(&self[before..])?;
            if (count as u64) < step {
                break;
            }
        }
        Ok(())
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl ReadAt for Bytes {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let offset = usize::try_from(offset).unwrap_or(usize::MAX);
        self.get(offset..).unwrap_or_default().read_exact(buffer)
    }
}

impl Drop for Bytes {
    fn drop(&mut self) {
        let len = self.len().min(MAX_KEY_FILE_LEN + 1);
        // `zeroize` clears byte by byte, which is slower than reading a signature.
        self.0[..len].fill(0);
        zeroize::optimization_barrier(&self.0[..len]);
    }
}
