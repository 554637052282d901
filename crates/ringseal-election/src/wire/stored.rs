//! Files that may be too large for memory.

use std::{
    io::Write,
    sync::{Arc, OnceLock},
};

use ringseal_core::{
    Hash, Kind, Result, Source,
    extend::{Cursor, read_stored, zeroed},
};
use ringseal_scheme::internal::ReadAt;

use crate::{error::malformed, kinds};

const ITEMS_AT_ONCE: usize = 1024;
const COPIED_AT_ONCE: usize = 1 << 20;

/// Gives so many bytes of a file from an offset, or fails if it is cut short.
pub type ReadRange<'a> = dyn FnMut(u64, usize) -> Result<Vec<u8>> + 'a;

/// Takes one field after another from a file.
pub struct Reader<'a, 'r> {
    pub read: &'a mut ReadRange<'r>,
    pub offset: u64,
}

impl Reader<'_, '_> {
    pub fn take(&mut self, len: usize) -> Result<Vec<u8>> {
        let bytes = (self.read)(self.offset, len)?;
        self.offset += len as u64;
        Ok(bytes)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Cursor(&self.take(N)?).array().copied()
    }

    pub fn hash(&mut self) -> Result<Hash> {
        self.array().map(Hash)
    }

    /// A count or a length, of at most `most`.
    pub fn number(&mut self, most: usize) -> Result<usize> {
        match u32::from_le_bytes(self.array()?) as usize {
            number if number > most => Err(malformed("a list is longer than its limit")),
            number => Ok(number),
        }
    }

    /// Takes a count, and that many items of one length. Memory grows only as they are really found.
    pub fn each_of_list(
        &mut self,
        item_len: usize,
        mut each: impl FnMut(&mut Cursor) -> Result<()>,
    ) -> Result<()> {
        let count = self.number(usize::MAX)?;
        for first in (0..count).step_by(ITEMS_AT_ONCE) {
            let bytes = self.take((count - first).min(ITEMS_AT_ONCE) * item_len)?;
            (bytes.chunks(item_len)).try_for_each(|item| each(&mut Cursor(item)))?;
        }
        Ok(())
    }
}

/// A file that may be too large for memory.
#[derive(Clone)]
pub struct Stored {
    pub(super) file: Arc<dyn ReadAt>,
    pub len: u64,
}

impl Stored {
    /// `header` reads the file's start, and says how many bytes the file may have. Nothing else of a
    /// stream is read before that, and little more than so many bytes after.
    pub fn open_after<T>(
        source: Source,
        kind: Kind,
        header: impl Fn(Reader) -> Result<(T, u64)>,
    ) -> Result<(Self, T)> {
        kinds::define();
        let header = |read: &mut ReadRange| header(Reader { read, offset: 0 });
        let mut found = None;
        let (file, len) = read_stored(source, kind, |source| {
            let (_, most) = found.insert(header(&mut |offset, len| {
                let (start, end) = (offset as usize, offset as usize + len);
                let bytes = source.first(end)?.get(start..end);
                Ok(bytes.ok_or_else(cut_short)?.into())
            })?);
            Ok(*most)
        })?;
        let file = Self { file, len };
        // An armoured file was read whole.
        let (found, _) = found.map_or_else(|| header(&mut |at, len| file.read(at, len)), Ok)?;
        Ok((file, found))
    }

    /// Allocates only for bytes that the file really has.
    pub fn read(&self, offset: u64, len: usize) -> Result<Vec<u8>> {
        if offset.saturating_add(len as u64) > self.len {
            return Err(cut_short());
        }
        let mut bytes = zeroed(len)?;
        self.file.read_exact_at(&mut bytes, offset)?;
        Ok(bytes)
    }

    /// Writes its first `len` bytes, in order.
    pub fn copy(&self, len: u64, out: &mut impl Write) -> Result<()> {
        for offset in (0..len).step_by(COPIED_AT_ONCE) {
            let piece = (len - offset).min(COPIED_AT_ONCE as u64);
            out.write_all(&self.read(offset, piece as usize)?)?;
        }
        Ok(())
    }

    pub fn check_len(&self, expected: u64) -> Result<()> {
        match self.len.cmp(&expected) {
            std::cmp::Ordering::Less => Err(cut_short()),
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Greater => Err(extra_bytes()),
        }
    }
}

pub fn extra_bytes() -> ringseal_core::Error {
    malformed("the file has extra bytes at its end")
}

fn cut_short() -> ringseal_core::Error {
    malformed("the file is cut short")
}

/// The bytes from an offset on, as a file of their own. It is read only once that file is stored.
pub struct Tail(pub Arc<OnceLock<Stored>>, pub u64);

impl ReadAt for Tail {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> std::io::Result<()> {
        let whole = self.0.get().ok_or(std::io::ErrorKind::UnexpectedEof)?;
        whole.file.read_exact_at(buffer, self.1 + offset)
    }
}
