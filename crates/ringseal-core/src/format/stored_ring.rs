//! The layout of a binary ring, whose keys stay in the file and whose names are read on request.

use std::{io, sync::Arc};

use ringseal_scheme::{
    RingDigest,
    internal::{Header, ReadAt, Ring},
};

use super::binary::{Code, Cursor, trailing_bytes};
use crate::{
    error::{Error, Result},
    memory::zeroed,
    scheme::Scheme,
};

const MAX_NAME_LEN: usize = 255;
/// Where the first key starts.
const KEYS_OFFSET: u64 = 48;
const MAX_PREPARED_LEN: u64 = 256 << 20;

pub struct StoredRing {
    /// Streamed, so its digest is only stated until a pass has succeeded.
    pub keys: Ring,
    pub names: StoredNames,
}

pub struct StoredNames {
    file: Arc<dyn ReadAt>,
    offset: u64,
    file_len: u64,
}

impl StoredNames {
    pub fn read(&self) -> Result<Vec<u8>> {
        let count = self.file_len - self.offset;
        read_within(&*self.file, self.file_len, self.offset, count)
    }
}

impl StoredRing {
    /// The most bytes that the ring which starts with `start` can have.
    pub(super) fn max_len(start: &[u8]) -> Result<u64> {
        let (code, header) = parse_header(start)?;
        let prepared = u64::from(code == Code::PreparedRing) * (4 + MAX_PREPARED_LEN);
        Ok(keys_end(&header) + prepared + max_names_len(&header))
    }

    /// Reads the header of `file`, a whole ring file of `len` bytes, and holds it to that length.
    pub(super) fn open((file, len): (Arc<dyn ReadAt>, u64)) -> Result<Self> {
        let read = |offset, count| read_within(&*file, len, offset, count);
        let (code, header) = parse_header(&read(0, KEYS_OFFSET.min(len))?)?;
        let mut keys = Ring::streamed(header, Box::new(Keys(file.clone())))?;
        let mut offset = keys_end(&header);
        if code == Code::PreparedRing {
            let prepared_len = Cursor(&read(offset, 4)?).u32()?.into();
            check_prepared_len(prepared_len)?;
            keys = keys.with_prepared(read(offset + 4, prepared_len)?);
            offset += 4 + prepared_len;
        }
        if len < offset + header.members as u64 {
            return Err(Error::truncated());
        }
        if len > offset + max_names_len(&header) {
            return Err(trailing_bytes());
        }
        let names = StoredNames {
            file,
            offset,
            file_len: len,
        };
        Ok(Self { keys, names })
    }
}

fn parse_header(start: &[u8]) -> Result<(Code, Header)> {
    let mut cursor = Cursor(start);
    let (code, scheme) = (cursor.code()?, cursor.scheme()?);
    let parameters = cursor.key_type(scheme)?.parameters;
    let members = cursor.u32()? as usize;
    check_members(scheme, members)?;
    let header = Header {
        scheme: scheme.0,
        parameters,
        members,
        digest: RingDigest::from_bytes(*cursor.array()?),
    };
    Ok((code, header))
}

fn keys_end(header: &Header) -> u64 {
    KEYS_OFFSET + header.members as u64 * header.key_len() as u64
}

fn max_names_len(header: &Header) -> u64 {
    header.members as u64 * (1 + MAX_NAME_LEN as u64)
}

/// Allocates only for bytes that the file, of length `len`, really has.
fn read_within(file: &dyn ReadAt, len: u64, offset: u64, count: u64) -> Result<Vec<u8>> {
    if offset + count > len {
        return Err(Error::truncated());
    }
    let mut bytes = zeroed(count.try_into().map_err(|_| Error::Memory)?)?;
    file.read_exact_at(&mut bytes, offset)?;
    Ok(bytes)
}

pub fn check_members(scheme: Scheme, members: usize) -> Result<()> {
    let max = scheme.max_members();
    match members {
        0 | 1 => Err(Error::malformed("a ring needs at least 2 members")),
        _ if members > max => Err(Error::TooManyMembers { members, max }),
        _ => Ok(()),
    }
}

pub fn check_name(name: &str) -> Result<()> {
    let refusal = Error::Limit("a member's name is longer than the limit of 255 bytes");
    (name.len() <= MAX_NAME_LEN).then_some(()).ok_or(refusal)
}

pub fn check_prepared_len(len: u64) -> Result<()> {
    if len > MAX_PREPARED_LEN {
        return Err(Error::Limit(
            "the ring's prepared data is larger than the limit of 256 MiB",
        ));
    }
    Ok(())
}

/// The keys within a whole ring file.
struct Keys(Arc<dyn ReadAt>);

impl ReadAt for Keys {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        self.0.read_exact_at(buffer, KEYS_OFFSET + offset)
    }
}
