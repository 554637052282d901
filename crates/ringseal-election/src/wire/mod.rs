//! What the binary forms of all this crate's files share. Numbers are little-endian.

mod hashing;
mod stored;
#[cfg(test)]
mod tests;

pub use hashing::{Coins, Secret, xor};
use ringseal_core::{
    Hash, Kind, Result, Source,
    extend::{self, Bytes, Cursor, MAGIC},
};
pub use stored::{Reader, Stored, Tail, extra_bytes};

use crate::{
    error::malformed,
    kinds::{self, Code},
};

/// The magic, the kind and the version.
pub const PREAMBLE_LEN: usize = MAGIC.len() + 2;

/// Version 2 came with the shuffle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Version {
    One = 1,
    Two = 2,
}

impl Version {
    /// That of a file whose first bytes a reader has checked.
    pub fn of(file: &[u8]) -> Self {
        match file[PREAMBLE_LEN - 1] {
            1 => Self::One,
            _ => Self::Two,
        }
    }
}

pub fn preamble(code: Code, version: Version) -> Vec<u8> {
    [&MAGIC[..], &[code as u8, version as u8]].concat()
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

pub fn take_u64(cursor: &mut Cursor) -> Result<u64> {
    Ok(u64::from_le_bytes(*cursor.array()?))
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

/// The binary form of a file of this kind, from its magic on.
pub fn read_binary(source: Source, kind: Kind) -> Result<Bytes> {
    kinds::define();
    extend::read_binary(source, kind, u64::MAX)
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
