//! An election's file: its terms, their digest, and the keys of each ring.

use std::{
    io::Write,
    sync::{Arc, OnceLock},
};

use ringseal_core::{
    Hash, RingDigest, Source,
    extend::{Cursor, implementation_of, keys_of, nameless},
};
use ringseal_scheme::internal::{self as seam, Header};

use super::{Election, MAX_TRUSTEES, Terms, Voters, voters::MAX_RINGS};
use crate::{
    election::question::{MAX_QUESTIONS, Question},
    error::{Result, malformed},
    kinds::{self, Code},
    trustee::Trustee,
    wire::{
        PREAMBLE_LEN, ReadRange, Stored, Tail, hash, preamble, put_counted, put_list, put_u32,
        take_hash, take_list, take_text, take_usize,
    },
};

const DIGEST_CONTEXT: &str = "ringseal-1 election";
/// More than the terms can have within their other limits.
const MAX_TERMS_LEN: usize = 32 << 20;
const TERMS_OFFSET: usize = PREAMBLE_LEN + 4;

impl Election {
    /// Reads and checks a file. The keys of a large one stay on the disk.
    pub fn read(source: Source) -> Result<Self> {
        let keys = Arc::default();
        let (file, (digest, terms, end)) = Stored::open_after(source, kinds::ELECTION, |read| {
            let (digest, bytes) = read_terms(read)?;
            let offset = (TERMS_OFFSET + bytes.len() + 32) as u64;
            let (terms, end) = Terms::take(Cursor(&bytes), &keys, offset)?;
            Ok(((digest, terms, end), end))
        })?;
        file.check_len(end)?;
        keys.get_or_init(|| file);
        terms.check(&mut |_, _| None)??;
        Ok(Self {
            digest,
            terms,
            are_terms_accepted: false,
        })
    }

    /// [`Election::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }

    /// Writes its file, which is binary.
    pub fn write(&self, mut out: impl Write) -> Result<()> {
        let mut start = preamble(Code::Election);
        put_counted(&mut start, self.terms.to_bytes());
        out.write_all(&[&start[..], &self.digest.0].concat())?;
        for voters in self.rings() {
            voters.write_keys(&mut out)??;
        }
        Ok(out.flush()?)
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).map(|()| bytes)
    }
}

/// An election's digest, and the bytes of the terms that it covers.
fn read_terms(read: &mut ReadRange) -> ringseal_core::Result<(Hash, Vec<u8>)> {
    let len = take_usize(&mut Cursor(&read(PREAMBLE_LEN as u64, 4)?))?;
    let damaged =
        || malformed("the election's file is damaged, or was edited: it does not match its digest");
    if len > MAX_TERMS_LEN {
        return Err(damaged());
    }
    let mut terms = read(TERMS_OFFSET as u64, len + 32)?;
    let digest = take_hash(&mut Cursor(&terms.split_off(len)))?;
    match digest == hash(DIGEST_CONTEXT, &terms) {
        true => Ok((digest, terms)),
        false => Err(damaged()),
    }
}

impl Terms {
    pub(super) fn digest(&self) -> Hash {
        hash(DIGEST_CONTEXT, &self.to_bytes())
    }

    fn to_bytes(&self) -> Vec<u8> {
        let (mut out, header) = (self.salt.to_vec(), keys_of(&self.voters[0].ring).header());
        put_counted(&mut out, &self.title);
        out.extend([
            header.scheme.info().id,
            header.parameters.dimension().unwrap_or(0),
        ]);
        put_list(&mut out, &self.voters, |voters, out| {
            out.extend(voters.digest().as_bytes());
            put_u32(out, voters.members());
            out.extend(voters.weight.to_le_bytes());
        });
        put_list(&mut out, &self.questions, Question::put);
        put_list(&mut out, &self.trustees, Trustee::put);
        put_u32(&mut out, self.threshold.unwrap_or(0));
        out
    }

    /// The rings' keys lie in `file`, from `offset` to its end, which is returned too.
    fn take(
        mut cursor: Cursor,
        file: &Arc<OnceLock<Stored>>,
        mut offset: u64,
    ) -> ringseal_core::Result<(Self, u64)> {
        let (salt, title, scheme) = (*cursor.array()?, take_text(&mut cursor)?, cursor.scheme()?);
        let dimension = cursor.key_type(scheme)?.dimension();
        let scheme = implementation_of(scheme);
        let voters = take_list(&mut cursor, MAX_RINGS, |cursor| {
            let header = Header {
                scheme,
                parameters: scheme.info().parameters(dimension)?,
                digest: RingDigest::from_bytes(*cursor.array()?),
                members: take_usize(cursor)?,
            };
            let keys = Box::new(Tail(file.clone(), offset));
            let ring = nameless(seam::Ring::streamed(header, keys)?);
            offset += header.members as u64 * header.key_len() as u64;
            let weight = u64::from_le_bytes(*cursor.array()?);
            Ok(Voters { ring, weight })
        })?;
        let terms = Self {
            salt,
            title,
            voters,
            questions: take_list(&mut cursor, MAX_QUESTIONS, Question::take)?,
            trustees: take_list(&mut cursor, MAX_TRUSTEES, Trustee::take)?,
            threshold: Some(take_usize(&mut cursor)?).filter(|least| *least != 0),
        };
        cursor.finish().map(|()| (terms, offset))
    }
}
