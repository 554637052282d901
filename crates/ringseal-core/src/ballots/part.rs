//! The file that one shard prints, whether of a tally or of an election.

use std::{
    fmt,
    io::{self, BufReader, BufWriter, Read, Write},
};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, DeserializeOwned, SeqAccess, Visitor},
};
use serde_json::Number;

use super::shard::Shard;
use crate::{
    error::{Error, Result},
    format::{self, Source, Text, text},
    hash::Hash,
    kind::{Kind, MAX_KEY_FILE_LEN},
    memory::{ensure_room, push},
    shown::escape,
};

/// The version that a shard writes. Version 1 has no checksum.
pub const PART_VERSION: u32 = 2;
const CHECKSUM_CONTEXT: &str = "ringseal-1 part checksum";
const OUT_OF_MEMORY: &str = "out of memory";

/// What every part states.
#[allow(missing_docs)]
pub struct Head<'a> {
    pub kind: &'a str,
    pub version: u32,
    pub shard: u32,
    pub shards: u32,
    /// The files and mails of all shards.
    pub listed: usize,
    /// The ballots in this part.
    pub found: usize,
}

/// The content of one kind of part.
pub trait PartFields: Serialize + DeserializeOwned {
    /// The kind of its file.
    const KIND: Kind;

    /// What it shares with every other kind.
    fn head(&self) -> Head<'_>;

    /// Its `checksum` field, which is not serialised while it is `None`.
    fn checksum(&mut self) -> &mut Option<Hash>;

    /// Refuses what no shard could have printed.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// How its job differs from that of `first`, if it does.
    fn difference(&self, first: &Self) -> Option<&'static str>;

    /// Adds the findings of another shard of its job.
    fn absorb(&mut self, other: Self) -> Result<()>;
}

/// Gives a finished part its checksum.
pub fn with_checksum<P: PartFields>(mut part: P) -> P {
    *part.checksum() = Some(checksum_of(&part));
    part
}

/// Hashes the content as a shard would print it, so that indenting or sorting the file is harmless.
fn checksum_of(part: &impl Serialize) -> Hash {
    let mut hasher = BufWriter::new(blake3::Hasher::new_derive_key(CHECKSUM_CONTEXT));
    let written = serde_json::to_writer(&mut hasher, part).map_err(io::Error::from);
    (written.and_then(|()| hasher.flush())).expect("a hasher takes any bytes");
    Hash(hasher.get_ref().finalize().into())
}

/// Reads a part. A large one in UTF-8 is parsed as it arrives, and never held whole.
pub fn read_part<P: PartFields>(mut source: Source) -> Result<P> {
    let most = P::KIND.max_file_len();
    if source.is_longer_than(most) {
        return Err(Error::TooLarge(P::KIND));
    }
    let is_large = source.is_longer_than(MAX_KEY_FILE_LEN as u64);
    let says_so = source.other_kind().or(source.tally_file()) == Some(P::KIND);
    let (start, rest) = source.split();
    let mut part: P = match text::as_utf8(start) {
        Some(start) if is_large && says_so => {
            let reader = Roomy(start.chain(rest.take(most)), 0);
            serde_json::from_reader(BufReader::with_capacity(1 << 16, reader)).map_err(fault)?
        }
        _ => read_whole(source)?,
    };
    let head = part.head();
    if head.kind != P::KIND.name() {
        let detail = format!("its type is not {}", P::KIND.name());
        return Err(Error::BadPart(detail));
    }
    check_version(head.version)?;
    if Shard::new(head.shard, head.shards).is_err() {
        return Err(Error::BadPart("its shard number is out of range".into()));
    }
    // A checksum in version 1 is refused too, so that damage to the version cannot turn it off.
    let has_checksum = head.version > 1;
    let stated = part.checksum().take();
    if stated != has_checksum.then(|| checksum_of(&part)) {
        let detail = "it is damaged, or was edited: it does not match its checksum";
        return Err(Error::BadPart(detail.into()));
    }
    *part.checksum() = stated;
    part.check().map(|()| part)
}

/// Going through the common parser keeps a secret key, given by mistake, out of the errors.
fn read_whole<P: PartFields>(source: Source) -> Result<P> {
    #[derive(Deserialize)]
    struct Versioned {
        #[serde(deserialize_with = "whole")]
        version: u32,
    }
    let bytes = format::read_json(source, P::KIND)?;
    let text = Text::decode(&bytes)?;
    ensure_room(2 * text.len())?;
    let Versioned { version } = serde_json::from_str(&text).map_err(fault)?;
    check_version(version)?;
    serde_json::from_str(&text).map_err(fault)
}

fn check_version(version: u32) -> Result<()> {
    match version {
        0 => Err(Error::BadPart("there is no version 0".into())),
        1..=PART_VERSION => Ok(()),
        _ => Err(Error::NewerVersion(version)),
    }
}

/// Takes over `more` if there is nothing yet, so that the first part is never copied.
pub fn append<T>(all: &mut Vec<T>, mut more: Vec<T>) -> Result<()> {
    if all.len() < more.len() {
        std::mem::swap(all, &mut more);
    }
    all.try_reserve_exact(more.len())?;
    all.append(&mut more);
    Ok(())
}

/// The parser quotes what it did not expect, however long that is.
fn fault(cause: serde_json::Error) -> Error {
    if cause.is_io() {
        return io::Error::from(cause).into();
    }
    let text = cause.to_string();
    match text.char_indices().nth(200) {
        _ if text.starts_with(OUT_OF_MEMORY) => Error::Memory,
        Some((end, _)) => Error::BadPart(format!(
            "{}… at line {}",
            escape(&text[..end]),
            cause.line()
        )),
        None => Error::BadPart(escape(&text)),
    }
}

/// Sees before each read that there is room for what the parser will make of it, and ends the file
/// at a string that no part has, which the parser would buffer whole.
struct Roomy<R>(R, usize);

impl<R: Read> Read for Roomy<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(reader, since_quote) = self;
        ensure_room(8 << 20).map_err(|_| io::ErrorKind::OutOfMemory)?;
        let count = if *since_quote > 1 << 20 {
            0
        } else {
            reader.read(buffer)?
        };
        *since_quote = match memchr::memrchr(b'"', &buffer[..count]) {
            Some(at) => count - at,
            None => *since_quote + count,
        };
        Ok(count)
    }
}

/// An array, with an error for want of memory.
pub fn growing<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    struct Items<T>(Vec<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an array")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Vec<T>, A::Error> {
            while let Some(item) = array.next_element()? {
                let grows = self.0.len() == self.0.capacity();
                let pushed =
                    push(&mut self.0, item).and_then(|()| ensure_room(usize::from(grows) << 20));
                pushed.map_err(|_| de::Error::custom(OUT_OF_MEMORY))?;
            }
            Ok(self.0)
        }
    }
    deserializer.deserialize_seq(Items(Vec::new()))
}

/// Some JSON libraries write every number as a float.
pub fn whole<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<T, D::Error> {
    let number = Number::deserialize(deserializer)?;
    let float = (number.as_f64()).filter(|value| *value >= 0.0 && value.fract() == 0.0);
    let value = number.as_u64().or(float.map(|value| value as u64));
    (value.and_then(|value| value.try_into().ok()))
        .ok_or_else(|| de::Error::custom("expected a whole number within its range"))
}
