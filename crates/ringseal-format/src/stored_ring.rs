//! Binary rings, whose keys stay in the file and whose names are read only on request.

use std::{
    io::{self, BufWriter, Write},
    sync::Arc,
};

use ringseal_scheme::{
    RingDigest,
    internal::{Header, ReadAt, Ring, Scheme},
};

use crate::{
    binary::{self, Code, Cursor},
    document::{KeyType, Kind, MAX_NAME_LEN, NamedRing, Schemes, check_name},
    error::Error,
};

/// Where the first key starts.
const KEYS_OFFSET: u64 = 48;
const MAX_PREPARED_LEN: u64 = 256 << 20;

pub struct StoredRing {
    file: Arc<dyn ReadAt>,
    header: Header,
    prepared: Option<Vec<u8>>,
    names_offset: u64,
    len: u64,
}

impl StoredRing {
    /// Whether a file that starts with `start` claims to be a binary ring.
    pub fn detect(start: &[u8]) -> bool {
        binary::peek_kind(start) == Some(Kind::Ring)
    }

    /// The most bytes that the ring which starts with `start` can have.
    pub fn max_len(start: &[u8], schemes: Schemes) -> Result<u64, Error> {
        let (code, header) = parse_header(start, schemes)?;
        let prepared = if code == Code::PreparedRing {
            4 + MAX_PREPARED_LEN
        } else {
            0
        };
        Ok(keys_end(&header) + prepared + max_names_len(&header))
    }

    /// Reads the header of `file`, a whole ring file of `len` bytes, and holds it to that length.
    pub fn open(file: Arc<dyn ReadAt>, len: u64, schemes: Schemes) -> Result<Self, Error> {
        let read = |offset, count| read_within(&*file, len, offset, count);
        let (code, header) = parse_header(&read(0, KEYS_OFFSET.min(len))?, schemes)?;
        let mut names_offset = keys_end(&header);
        let mut prepared = None;
        if code == Code::PreparedRing {
            let prepared_len = Cursor(&read(names_offset, 4)?).u32()?.into();
            check_prepared_len(prepared_len)?;
            prepared = Some(read(names_offset + 4, prepared_len)?);
            names_offset += 4 + prepared_len;
        }
        if len < names_offset + header.members as u64 {
            return Err(Error::truncated());
        }
        if len > names_offset + max_names_len(&header) {
            return Err(trailing_bytes());
        }
        Ok(Self {
            file,
            header,
            prepared,
            names_offset,
            len,
        })
    }

    pub fn from_bytes(bytes: &[u8], schemes: Schemes) -> Result<Self, Error> {
        Self::open(
            Arc::new(InMemory(bytes.to_vec())),
            bytes.len() as u64,
            schemes,
        )
    }

    /// The ring alone. Keys of at most `memory` bytes are loaded and checked against the digest
    /// once; others are read and checked on every pass. So are a prepared ring's, which its verifier
    /// never reads.
    pub fn into_ring(self, memory: u64) -> Result<Ring, Error> {
        let Self {
            file,
            header,
            prepared,
            len,
            ..
        } = self;
        let keys_len = keys_end(&header) - KEYS_OFFSET;
        let ring = if keys_len <= memory && prepared.is_none() {
            let keys = read_within(&*file, len, KEYS_OFFSET, keys_len)?;
            Ring::from_sorted(header.scheme, header.parameters, keys)?
        } else {
            Ring::streamed(header, Box::new(Keys(file)))?
        };
        if ring.header().digest != header.digest {
            return Err(ringseal_scheme::Error::RingDigest.into());
        }
        Ok(match prepared {
            Some(prepared) => ring.with_prepared(prepared),
            None => ring,
        })
    }

    /// Checks the keys against the digest, and only then spends memory on the names.
    pub fn with_names(self) -> Result<NamedRing, Error> {
        let (file, len, offset) = (self.file.clone(), self.len, self.names_offset);
        let ring = self.into_ring(0)?;
        ring.pass(&mut |_| Ok(()))?;
        let bytes = read_within(&*file, len, offset, len - offset)?;
        let mut cursor = Cursor(&bytes);
        let mut names = Vec::new();
        names.try_reserve_exact(ring.header().members)?;
        for _ in 0..ring.header().members {
            let &[name_len] = cursor.array()?;
            let name = str::from_utf8(cursor.slice(name_len.into())?);
            names.push(
                name.map_err(|_| Error::malformed("a member's name is not UTF-8"))?
                    .into(),
            );
        }
        cursor.finish()?;
        Ok(NamedRing { ring, names })
    }
}

fn parse_header(start: &[u8], schemes: Schemes) -> Result<(Code, Header), Error> {
    let mut cursor = Cursor(start);
    let (code, scheme) = cursor.preamble(schemes)?;
    if code.kind() != Kind::Ring {
        return Err(Error::WrongKind {
            found: code.kind(),
            wanted: Kind::Ring,
        });
    }
    let KeyType { parameters, .. } = cursor.key_type(scheme)?;
    let members = cursor.u32()? as usize;
    check_members(scheme, members)?;
    let digest = RingDigest::from_bytes(*cursor.array()?);
    Ok((
        code,
        Header {
            scheme,
            parameters,
            members,
            digest,
        },
    ))
}

fn keys_end(header: &Header) -> u64 {
    KEYS_OFFSET + header.members as u64 * header.key_len() as u64
}

fn max_names_len(header: &Header) -> u64 {
    header.members as u64 * (1 + MAX_NAME_LEN as u64)
}

/// Allocates only for bytes that the file, of length `len`, really has.
fn read_within(file: &dyn ReadAt, len: u64, offset: u64, count: u64) -> Result<Vec<u8>, Error> {
    if offset + count > len {
        return Err(Error::truncated());
    }
    let count = count.try_into().map_err(|_| Error::Memory)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(count)?;
    bytes.resize(count, 0);
    file.read_exact_at(&mut bytes, offset)?;
    Ok(bytes)
}

pub(crate) fn check_members(scheme: &dyn Scheme, members: usize) -> Result<(), Error> {
    let max = scheme.info().max_members;
    match members {
        0 | 1 => Err(Error::malformed("a ring needs at least 2 members")),
        _ if members > max => Err(Error::TooManyMembers { members, max }),
        _ => Ok(()),
    }
}

pub(crate) fn check_prepared_len(len: u64) -> Result<(), Error> {
    if len > MAX_PREPARED_LEN {
        return Err(Error::Limit(
            "the ring's prepared data is larger than the limit of 256 MiB",
        ));
    }
    Ok(())
}

pub(crate) fn trailing_bytes() -> Error {
    Error::malformed("the file has extra bytes at its end")
}

pub(crate) fn write(
    NamedRing { ring, names }: &NamedRing,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let header = ring.header();
    let code = ring.prepared().map_or(Code::Ring, |_| Code::PreparedRing);
    let mut out = BufWriter::with_capacity(1 << 16, out);
    out.write_all(&binary::preamble(code, header.into()))?;
    out.write_all(&(header.members as u32).to_le_bytes())?;
    out.write_all(header.digest.as_bytes())?;
    let mut written = Ok(());
    ring.pass(&mut |block| {
        if written.is_ok() {
            written = out.write_all(block);
        }
        Ok(())
    })?;
    written?;
    if let Some(prepared) = ring.prepared() {
        check_prepared_len(prepared.len() as u64)?;
        out.write_all(&(prepared.len() as u32).to_le_bytes())?;
        out.write_all(prepared)?;
    }
    for name in names {
        check_name(name)?;
        out.write_all(&[name.len() as u8])?;
        out.write_all(name.as_bytes())?;
    }
    Ok(out.flush()?)
}

/// The keys within a whole ring file.
struct Keys(Arc<dyn ReadAt>);

impl ReadAt for Keys {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        self.0.read_exact_at(buffer, KEYS_OFFSET + offset)
    }
}

struct InMemory(Vec<u8>);

impl ReadAt for InMemory {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let rest = usize::try_from(offset)
            .ok()
            .and_then(|offset| self.0.get(offset..));
        io::Read::read_exact(&mut rest.unwrap_or_default(), buffer)
    }
}
