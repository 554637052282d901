//! What is known of one ballot, or of one message.

use serde::{Deserialize, Serialize};

use crate::{hash::Hash, message::LineEnds, reason::Reason, shown::FileName};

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
