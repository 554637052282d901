//! What one shard found: the file that `--shard` prints and `--merge` reads.

use std::{
    collections::BTreeSet,
    fmt,
    io::{self, BufReader, Read},
};

use ringseal_scheme::MessageDigest;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, SeqAccess, Visitor},
};
use serde_json::Number;

use super::{
    finding::{Caption, Finding},
    shard::Shard,
};
use crate::{
    error::{Error, Result},
    format::{self, Source, Text, text},
    hash::Hash,
    kind::{Kind, MAX_KEY_FILE_LEN},
    memory::{ensure_room, push},
    pin::scope_from_fields,
    scheme::Scheme,
    shown::{FileName, escape},
    warning::{Warning, WarningCode},
};

const VERSION: u32 = 1;
const OUT_OF_MEMORY: &str = "out of memory";

/// What was counted. All parts of one tally agree on it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    pub scheme: String,
    pub ring: Hash,
    pub link_by: String,
    pub scope: Option<String>,
    /// The messages allowed. Empty if any is.
    pub messages: BTreeSet<Hash>,
    #[serde(deserialize_with = "whole")]
    pub max_ballot_size: u64,
    #[serde(deserialize_with = "whole")]
    pub shards: u32,
    /// The digest and the length of the whole listing, not of this shard's share.
    pub listing: Hash,
    #[serde(deserialize_with = "whole")]
    pub listed: usize,
}

/// What one [shard](super::Tally::shard) found. It serialises as its JSON file.
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Part(pub(super) Fields);

/// Only [`Part::read`] deserialises these, so that none goes unchecked.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fields {
    r#type: String,
    #[serde(deserialize_with = "whole")]
    version: u32,
    #[serde(deserialize_with = "whole")]
    pub shard: u32,
    #[serde(rename = "tally")]
    pub question: Question,
    /// Sorted by file.
    #[serde(deserialize_with = "growing")]
    pub ballots: Vec<Finding>,
    /// Sorted by digest, one for each.
    #[serde(deserialize_with = "growing")]
    pub captions: Vec<Caption>,
    #[serde(
        default,
        deserialize_with = "growing",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub passed_over: Vec<FileName>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    broken: bool,
}

impl Part {
    pub(super) fn empty(question: Question, shard: u32, broken: bool) -> Self {
        Self(Fields {
            r#type: Kind::TallyPart.name().into(),
            version: VERSION,
            shard,
            question,
            ballots: Vec::new(),
            captions: Vec::new(),
            passed_over: Vec::new(),
            broken,
        })
    }

    pub(super) fn absorb(
        &mut self,
        ballots: Vec<Finding>,
        captions: Vec<Caption>,
        passed_over: Vec<FileName>,
    ) -> Result<()> {
        append(&mut self.0.ballots, ballots)?;
        append(&mut self.0.captions, captions)?;
        append(&mut self.0.passed_over, passed_over)
    }

    pub(super) fn sorted(mut self) -> Self {
        self.0.ballots.sort_unstable();
        self.0.passed_over.sort_unstable();
        self.0.captions.sort_unstable();
        self.0.captions.dedup_by_key(|caption| caption.digest);
        self
    }

    /// Reads a part. A large one in UTF-8 is parsed as it arrives, and never held whole.
    pub fn read(mut source: Source) -> Result<Self> {
        let wanted = Kind::TallyPart;
        if source.is_longer_than(wanted.max_file_len()) {
            return Err(Error::TooLarge(wanted));
        }
        let is_large = source.is_longer_than(MAX_KEY_FILE_LEN as u64);
        let says_so = source.tally_file() == Some(wanted);
        let (start, rest) = source.split();
        let part: Fields = match text::as_utf8(start) {
            Some(start) if is_large && says_so => {
                let reader = Roomy(start.chain(rest.take(wanted.max_file_len())), 0);
                serde_json::from_reader(BufReader::with_capacity(1 << 16, reader)).map_err(fault)?
            }
            _ => Self::read_whole(source)?,
        };
        part.check()?;
        Ok(Self(part))
    }

    /// Going through the common parser keeps a secret key, given by mistake, out of the errors.
    fn read_whole(source: Source) -> Result<Fields> {
        #[derive(Deserialize)]
        struct Versioned {
            #[serde(deserialize_with = "whole")]
            version: u32,
        }
        let bytes = format::read_json(source, Kind::TallyPart)?;
        let text = Text::decode(&bytes)?;
        ensure_room(2 * text.len())?;
        check_version(
            serde_json::from_str::<Versioned>(&text)
                .map_err(fault)?
                .version,
        )?;
        serde_json::from_str(&text).map_err(fault)
    }

    /// The scheme of its ring.
    pub fn scheme(&self) -> Scheme {
        (self.0.question.scheme.parse()).expect("reading refuses an unknown scheme")
    }

    /// Which share of the box it covers.
    pub fn shard(&self) -> Shard {
        Shard::new(self.0.shard, self.0.question.shards).expect("reading refuses any other")
    }

    /// The files that lay in the box and are no ballots. The first shard lists them all.
    pub fn warnings(&self) -> impl Iterator<Item = Warning> {
        let detail = "not counted: it is hidden, or it is no signature";
        let warning =
            move |file: &FileName| Warning::new(WarningCode::LeftOut, detail).about(file.clone());
        let is_loose = self.0.question.link_by == "message" && self.0.question.messages.len() > 1;
        let loose = is_loose.then(|| {
            let detail = "with --link-by message one key can count for every --message: hold a vote with --scope";
            Warning::new(WarningCode::SeveralVotes, detail)
        });
        self.0.passed_over.iter().map(warning).chain(loose)
    }

    /// What it says of itself, by the names that `ringseal inspect` uses.
    ///
    /// Internal to ringseal: this may change in any release.
    #[doc(hidden)]
    pub fn facts(&self) -> Vec<(&'static str, serde_json::Value)> {
        let question = &self.0.question;
        vec![
            ("scheme", question.scheme.clone().into()),
            ("ring", question.ring.to_string().into()),
            ("link_by", question.link_by.clone().into()),
            ("scope", question.scope.clone().into()),
            ("shard", self.0.shard.into()),
            ("shards", question.shards.into()),
            ("ballots", self.0.ballots.len().into()),
            ("listing", question.listing.to_string().into()),
        ]
    }
}

impl Fields {
    /// Refuses what no shard could have printed.
    fn check(&self) -> Result<()> {
        let question = &self.question;
        let refuse = |cause: &str| Err(Error::BadPart(cause.into()));
        if self.r#type != Kind::TallyPart.name() {
            return refuse("its type is not tally-part");
        }
        check_version(self.version)?;
        question.scheme.parse::<Scheme>()?;
        scope_from_fields(&question.link_by, question.scope.as_deref())?;
        if !(1..=question.shards).contains(&self.shard) {
            return refuse("its shard number is out of range");
        }
        let allowed =
            |message| question.messages.is_empty() || question.messages.contains(&message);
        let coherent = |ballot: &Finding| match (ballot.link_tag, ballot.reason) {
            (Some(_), None) => ballot.message.is_some_and(allowed),
            (tag, _) => tag.is_none() && ballot.reason.is_some(),
        };
        if !self.ballots.iter().all(coherent) {
            return refuse("a ballot has neither a reason nor a link tag and an allowed message");
        }
        let miscaptioned = |Caption { digest, text, .. }: &Caption| {
            (text.as_ref()).is_some_and(|text| *digest != MessageDigest::of(text.as_bytes()).into())
        };
        if self.captions.iter().any(miscaptioned) {
            return refuse("a message's text does not match its digest");
        }
        Ok(())
    }
}

fn check_version(version: u32) -> Result<()> {
    match version {
        0 => Err(Error::BadPart("there is no version 0".into())),
        VERSION => Ok(()),
        _ => Err(Error::NewerVersion(version)),
    }
}

/// Takes over `more` if there is nothing yet, so that the first part is never copied.
fn append<T>(all: &mut Vec<T>, mut more: Vec<T>) -> Result<()> {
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
fn growing<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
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
fn whole<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<T, D::Error> {
    let number = Number::deserialize(deserializer)?;
    let float = (number.as_f64()).filter(|value| *value >= 0.0 && value.fract() == 0.0);
    let value = number.as_u64().or(float.map(|value| value as u64));
    (value.and_then(|value| value.try_into().ok()))
        .ok_or_else(|| de::Error::custom("expected a whole number within its range"))
}
