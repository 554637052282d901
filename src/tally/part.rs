//! What one shard found: the file that `--shard` prints and `--merge` reads.

use std::{collections::BTreeSet, fmt};

use ringseal_format::internal::{Document, Error, decode_text, scope_from_fields};
use ringseal_scheme::{LinkTag, MessageDigest, RingDigest, internal::Info};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, DeserializeOwned},
};
use serde_json::{Number, Value};

use crate::{
    check::Reason,
    schemes::SCHEMES,
    ui::{Code, Failure, PathText, Result, escape},
};

const TYPE: &str = "tally-part";
const VERSION: u32 = 1;

/// A digest or a link tag, in hex. A part's tags are taken on trust, so they are no `LinkTag`s.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hash(pub [u8; 32]);

macro_rules! hash_from {
    ($($type:ty),*) => {$(
        impl From<$type> for Hash {
            fn from(hash: $type) -> Self {
                Self(*hash.as_bytes())
            }
        }
    )*};
}
hash_from!(LinkTag, MessageDigest, RingDigest);

impl From<Hash> for String {
    fn from(hash: Hash) -> Self {
        hex::encode(hash.0)
    }
}

impl TryFrom<String> for Hash {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        hex::FromHex::from_hex(text)
            .map(Self)
            .map_err(|_| "expected 64 hex digits")
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from(*self))
    }
}

/// What was counted. All parts of one tally agree on it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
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

impl Question {
    fn find_info(&self) -> Option<&'static Info> {
        SCHEMES
            .iter()
            .map(|scheme| scheme.info())
            .find(|info| info.name == self.scheme)
    }

    pub fn info(&self) -> &'static Info {
        self.find_info().expect("parsing refuses an unknown scheme")
    }
}

/// One ballot: valid, with a link tag and a message, or invalid, with a reason.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finding {
    pub file: PathText,
    pub message: Option<Hash>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link_tag: Option<Hash>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
}

/// What a report can show of a message besides its digest.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Caption {
    pub digest: Hash,
    /// The whole message.
    pub text: Option<String>,
    /// The `--message` that named it.
    pub file: Option<PathText>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    r#type: String,
    #[serde(deserialize_with = "whole")]
    version: u32,
    #[serde(deserialize_with = "whole")]
    pub(super) shard: u32,
    #[serde(rename = "tally")]
    pub(crate) question: Question,
    /// Sorted by file.
    pub(super) ballots: Vec<Finding>,
    /// Sorted by digest, one for each.
    pub(super) captions: Vec<Caption>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    broken: bool,
}

impl Part {
    pub(crate) fn new(
        question: Question,
        shard: u32,
        mut ballots: Vec<Finding>,
        mut captions: Vec<Caption>,
        broken: bool,
    ) -> Self {
        ballots.sort_by(|a, b| a.file.cmp(&b.file));
        captions.sort_unstable();
        captions.dedup_by_key(|caption| caption.digest);
        Self {
            r#type: TYPE.into(),
            version: VERSION,
            shard,
            question,
            ballots,
            captions,
            broken,
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        // Going through the common parser keeps a secret key, given by mistake, out of the errors.
        match Document::parse(bytes, SCHEMES) {
            Err(Error::TallyPart) => {}
            Err(cause) => return Err(cause.into()),
            Ok(other) => {
                let detail = format!("this is a {}, not a part of a tally", other.kind());
                return Err(Failure::new(Code::WrongKind, detail));
            }
        }
        #[derive(Deserialize)]
        struct Versioned {
            #[serde(deserialize_with = "whole")]
            version: u32,
        }
        let text = decode_text(bytes)?;
        match from_json(&text)? {
            Versioned { version: VERSION } => {}
            Versioned { version: 0 } => return Err(bad_part("there is no version 0")),
            Versioned { version } => return Err(Error::NewerVersion(version).into()),
        }
        let part: Self = from_json(&text)?;
        part.check()?;
        Ok(part)
    }

    /// Refuses what no shard could have printed.
    fn check(&self) -> Result<()> {
        let question = &self.question;
        question
            .find_info()
            .ok_or_else(|| Error::UnknownScheme(escape(&question.scheme)))?;
        scope_from_fields(&question.link_by, question.scope.as_deref())?;
        if !(1..=question.shards).contains(&self.shard) {
            return Err(bad_part("its shard number is out of range"));
        }
        let allowed =
            |message| question.messages.is_empty() || question.messages.contains(&message);
        let coherent = |ballot: &Finding| match (ballot.link_tag, ballot.reason) {
            (Some(_), None) => ballot.message.is_some_and(allowed),
            (tag, _) => tag.is_none() && ballot.reason.is_some(),
        };
        if !self.ballots.iter().all(coherent) {
            return Err(bad_part(
                "a ballot has neither a reason nor a link tag and an allowed message",
            ));
        }
        let miscaptioned = |Caption { digest, text, .. }: &Caption| {
            text.as_ref()
                .is_some_and(|text| *digest != MessageDigest::of(text.as_bytes()).into())
        };
        if self.captions.iter().any(miscaptioned) {
            return Err(bad_part("a message's text does not match its digest"));
        }
        Ok(())
    }

    /// What `inspect` shows.
    pub(crate) fn facts(&self) -> Vec<(&'static str, Value)> {
        let question = &self.question;
        vec![
            ("type", TYPE.into()),
            ("scheme", question.scheme.clone().into()),
            ("ring", question.ring.to_string().into()),
            ("link_by", question.link_by.clone().into()),
            ("scope", question.scope.clone().into()),
            ("shard", self.shard.into()),
            ("shards", question.shards.into()),
            ("ballots", self.ballots.len().into()),
            ("listing", question.listing.to_string().into()),
        ]
    }
}

/// Some JSON libraries write every number as a float.
fn whole<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<T, D::Error> {
    let number = Number::deserialize(deserializer)?;
    let float = number
        .as_f64()
        .filter(|value| *value >= 0.0 && value.fract() == 0.0);
    let value = number.as_u64().or(float.map(|value| value as u64));
    value
        .and_then(|value| value.try_into().ok())
        .ok_or_else(|| de::Error::custom("expected a whole number within its range"))
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| bad_part(escape(&cause.to_string())))
}

pub(super) fn bad_part(detail: impl Into<String>) -> Failure {
    Failure::new(Code::BadPart, detail)
}
