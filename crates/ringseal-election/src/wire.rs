//! What the binary forms of all this crate's files share. Numbers are little-endian.

use std::sync::{Arc, OnceLock};

use ringseal_core::{
    Hash, Kind, Result, Source,
    extend::{self, Bytes, Cursor, MAGIC, read_stored, zeroed},
};
use ringseal_scheme::internal::ReadAt;

use crate::{
    error::malformed,
    kinds::{self, Code},
};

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

/// The binary form of a file of this kind, from its magic on.
pub fn read_binary(source: Source, kind: Kind, most: u64) -> Result<Bytes> {
    kinds::define();
    extend::read_binary(source, kind, most)
}

/// Appends the armoured form of `binary`, a whole file, to `out`.
pub fn armour(binary: &[u8], out: &mut Vec<u8>) -> Result<()> {
    kinds::define();
    extend::write_armored(binary, out)
}

pub fn armoured(binary: &[u8]) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    armour(binary, &mut text).map(|()| text)
}

/// Gives so many bytes of a file from an offset, or fails if it is cut short.
pub type ReadRange<'a> = dyn FnMut(u64, usize) -> Result<Vec<u8>> + 'a;

/// A file that may be too large for memory.
#[derive(Clone)]
pub struct Stored {
    file: Arc<dyn ReadAt>,
    pub len: u64,
}

impl Stored {
    /// `header` reads the file's start, and says how many bytes the file may have. Nothing else of a
    /// stream is read before that, and little more than so many bytes after.
    pub fn open_after<T>(
        source: Source,
        kind: Kind,
        header: impl Fn(&mut ReadRange) -> Result<(T, u64)>,
    ) -> Result<(Self, T)> {
        kinds::define();
        let mut found = None;
        let (file, len) = read_stored(source, kind, |source| {
            let (_, most) = found.insert(header(&mut |offset, len| {
                let first = source.first(offset as usize + len)?;
                Ok(first
                    .get(offset as usize..offset as usize + len)
                    .ok_or_else(cut_short)?
                    .into())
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
