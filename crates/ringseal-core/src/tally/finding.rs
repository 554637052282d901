//! What is known of one ballot, or of one message.

use std::{borrow::Cow, fmt, str::FromStr};

use ringseal_scheme::{LinkTag, MessageDigest, RingDigest};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{error::Error, message::LineEnds, reason::Reason, shown::FileName};

/// A digest or a link tag in a report. A merged tally takes its tags on trust, so they are no
/// [`LinkTag`]s: compare with `Hash::from(tag)`. `Display` writes it in hex.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&hex::encode(self.0))
    }
}

impl FromStr for Hash {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bytes = hex::FromHex::from_hex(text.trim_ascii());
        (bytes.map(Self)).map_err(|_| Error::Usage("a digest is 64 hex digits"))
    }
}

impl Serialize for Hash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&hex::encode(self.0))
    }
}

impl<'de> Deserialize<'de> for Hash {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = hex::FromHex::from_hex(&*Cow::<str>::deserialize(deserializer)?);
        (bytes.map(Self)).map_err(|_| de::Error::custom("expected 64 hex digits"))
    }
}

/// One ballot: valid, with a link tag and a message, or invalid, with a reason.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Finding {
    /// Its name.
    pub file: FileName,
    /// The digest that it says it signs, unless it could not be read.
    pub message: Option<Hash>,
    /// Its signer's tag, if it is valid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link_tag: Option<Hash>,
    /// Why it is invalid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// Set if nothing but its message's line ends makes it invalid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line_ends: Option<LineEnds>,
}

/// What a report can show of a message besides its digest.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Caption {
    pub digest: Hash,
    /// The whole message.
    pub text: Option<String>,
    /// The name of the choice that it is.
    pub file: Option<FileName>,
}

/// The longest message that a report shows.
const MAX_SHOWN_LEN: usize = 256;

pub(super) fn shown_text(content: Option<&[u8]>) -> Option<String> {
    let short = content.filter(|content| content.len() <= MAX_SHOWN_LEN)?;
    str::from_utf8(short).ok().map(String::from)
}
