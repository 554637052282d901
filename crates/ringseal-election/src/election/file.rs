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

use super::{
    Election, Roll, Terms, Voters,
    terms::MAX_TRUSTEES,
    voters::{MAX_RINGS, MAX_ROLL_LEN},
};
use crate::{
    election::question::{MAX_QUESTIONS, Question},
    error::{Result, malformed},
    kinds::{self, Code},
    time::Time,
    trustee::Trustee,
    wire::{
        PREAMBLE_LEN, Reader, Stored, Tail, Version, preamble, put_counted, put_list, put_u32,
        take_list, take_text, take_u64, take_usize,
    },
};

/// More than the terms can have within their other limits.
const MAX_TERMS_LEN: usize = (32 << 20) + MAX_ROLL_LEN;

impl Election {
    /// Reads and checks a file. The keys of a large one stay on the disk.
    pub fn read(source: Source) -> Result<Self> {
        let keys = Arc::default();
        let (file, (digest, terms, end)) =
            Stored::open_after(source, kinds::ELECTION, |mut file| {
                let (version, digest, bytes) = read_terms(&mut file)?;
                let (terms, end) = Terms::take(version, Cursor(&bytes), &keys, file.offset)?;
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
        let mut start = preamble(Code::Election, self.terms.version);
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

/// An election's version and digest, and the bytes of the terms that it covers.
fn read_terms(reader: &mut Reader) -> ringseal_core::Result<(Version, Hash, Vec<u8>)> {
    let version = Version::of(&reader.take(PREAMBLE_LEN)?);
    let len = reader.number(usize::MAX)?;
    let damaged =
        || malformed("the election's file is damaged, or was edited: it does not match its digest");
    if len > MAX_TERMS_LEN {
        return Err(damaged());
    }
    let (terms, digest) = (reader.take(len)?, reader.hash()?);
    match digest == version.hash("", &[&terms]) {
        true => Ok((version, digest, terms)),
        false => Err(damaged()),
    }
}

impl Terms {
    pub(super) fn digest(&self) -> Hash {
        self.version.hash("", &[&self.to_bytes()])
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
            if self.version == Version::Two {
                put_counted(out, voters.roll.as_bytes());
            }
        });
        put_list(&mut out, &self.questions, |question, out| {
            question.put(self.version, out)
        });
        put_list(&mut out, &self.trustees, Trustee::put);
        put_u32(&mut out, self.threshold.unwrap_or(0));
        if self.version == Version::Two {
            for number in [self.closes.map(Time::millis), self.members, self.quorum] {
                out.extend(number.unwrap_or(0).to_le_bytes());
            }
        }
        out
    }

    /// The rings' keys lie in `file`, from `offset` to its end, which is returned too.
    fn take(
        version: Version,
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
            let weight = take_u64(cursor)?;
            let roll = match version {
                Version::One => Roll::default(),
                Version::Two => Roll::from_bytes(cursor.counted()?, header.members)?,
            };
            Ok(Voters { ring, weight, roll })
        })?;
        let mut terms = Self {
            version,
            salt,
            title,
            voters,
            questions: take_list(&mut cursor, MAX_QUESTIONS, |cursor| {
                Question::take(version, cursor)
            })?,
            trustees: take_list(&mut cursor, MAX_TRUSTEES, |cursor| {
                Trustee::take(version, cursor)
            })?,
            threshold: Some(take_usize(&mut cursor)?).filter(|least| *least != 0),
            closes: None,
            members: None,
            quorum: None,
        };
        if version == Version::Two {
            terms.closes = Time::take(&mut cursor)?;
            terms.members = Some(take_u64(&mut cursor)?).filter(|members| *members != 0);
            terms.quorum = Some(take_u64(&mut cursor)?).filter(|least| *least != 0);
        }
        cursor.finish().map(|()| (terms, offset))
    }
}
