//! What the binary forms of all this crate's files share. Numbers are little-endian.

use ringseal_core::{
    Hash, Result,
    internal::{Code, Cursor, MAGIC, armor, zeroed},
};
use ringseal_scheme::internal::ReadAt;

use crate::error::malformed;

const VERSION: u8 = 1;
/// The magic, the kind and the version.
pub const PREAMBLE_LEN: usize = MAGIC.len() + 2;

pub fn preamble(code: Code) -> Vec<u8> {
    [&MAGIC[..], &[code as u8, VERSION]].concat()
}

/// Every length and count that is written has been held to a limit below 2^32.
pub fn put_u32(out: &mut Vec<u8>, number: usize) {
    out.extend(u32::try_from(number).expect("within a limit").to_le_bytes());
}

pub fn put_counted(out: &mut Vec<u8>, bytes: impl AsRef<[u8]>) {
    put_u32(out, bytes.as_ref().len());
    out.extend(bytes.as_ref());
}

pub fn take_usize(cursor: &mut Cursor) -> Result<usize> {
    Ok(cursor.u32()? as usize)
}

pub fn take_text(cursor: &mut Cursor) -> Result<String> {
    let text = str::from_utf8(cursor.counted()?);
    Ok(text.map_err(|_| malformed("a text is not UTF-8"))?.into())
}

pub fn take_hash(cursor: &mut Cursor) -> Result<Hash> {
    Ok(Hash(*cursor.array()?))
}

/// Takes a count, and that many items. Memory grows only as items are really found.
pub fn take_list<T>(
    cursor: &mut Cursor,
    most: usize,
    mut item: impl FnMut(&mut Cursor) -> Result<T>,
) -> Result<Vec<T>> {
    match take_usize(cursor)? {
        count if count > most => Err(malformed("a list is longer than its limit")),
        count => (0..count).map(|_| item(cursor)).collect(),
    }
}

pub fn put_list<T>(out: &mut Vec<u8>, items: &[T], mut item: impl FnMut(&T, &mut Vec<u8>)) {
    put_u32(out, items.len());
    items.iter().for_each(|each| item(each, out));
}

/// BLAKE3 in key-derivation mode.
pub fn hash(context: &str, bytes: &[u8]) -> Hash {
    Hash(blake3::derive_key(context, bytes))
}

/// Appends the armoured form of `binary`, a whole file, to `out`.
pub fn armour(binary: &[u8], out: &mut Vec<u8>) -> Result<()> {
    let kind = Cursor(binary).code()?.kind();
    armor::write(kind, out, |out| Ok(out.write_all(binary)?))
}

pub fn armoured(binary: &[u8]) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    armour(binary, &mut text).map(|()| text)
}

/// A file that may be too large for memory.
#[derive(Clone)]
pub struct Stored {
    file: std::sync::Arc<dyn ReadAt>,
    pub len: u64,
}

impl Stored {
    pub fn open(source: ringseal_core::Source, kind: ringseal_core::Kind) -> Result<Self> {
        Self::open_within(source, kind, |_| Ok(u64::MAX))
    }

    /// Before a binary file is copied, `max_len` looks at its first bytes and says how many it may have.
    pub fn open_within(
        source: ringseal_core::Source,
        kind: ringseal_core::Kind,
        max_len: impl FnOnce(&mut ringseal_core::Source) -> Result<u64>,
    ) -> Result<Self> {
        let (file, len) = ringseal_core::internal::read_stored(source, kind, max_len)?;
        Ok(Self { file, len })
    }

    /// Allocates only for bytes that the file really has.
    pub fn read(&self, offset: u64, len: usize) -> Result<Vec<u8>> {
        if offset + len as u64 > self.len {
            return Err(cut_short());
        }
        let mut bytes = zeroed(len)?;
        self.file.read_exact_at(&mut bytes, offset)?;
        Ok(bytes)
    }

    pub fn check_len(&self, expected: u64) -> Result<()> {
        match self.len.cmp(&expected) {
            std::cmp::Ordering::Less => Err(cut_short()),
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Greater => Err(malformed("the file has extra bytes at its end")),
        }
    }

    /// The bytes from `offset` on, as a file of their own.
    pub fn tail(&self, offset: u64) -> Box<dyn ReadAt> {
        Box::new(Tail(self.clone(), offset))
    }
}

fn cut_short() -> ringseal_core::Error {
    malformed("the file is cut short")
}

struct Tail(Stored, u64);

impl ReadAt for Tail {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> std::io::Result<()> {
        self.0.file.read_exact_at(buffer, self.1 + offset)
    }
}
