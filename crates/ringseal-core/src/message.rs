//! A message as a verifier knows it, and the ways in which saving a text changes it.

use std::io::Read;

use ringseal_scheme::MessageDigest;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// A message's digest and, if the message is short enough to keep, its bytes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    digest: MessageDigest,
    content: Option<Vec<u8>>,
}

impl Message {
    /// The most bytes that are kept, which is also the most that can be attached to a signature.
    pub const MAX_KEPT_LEN: usize = 4 << 20;

    /// Hashes all that `reader` yields, in bounded memory. `len` is its length, if that is known.
    pub fn read(mut reader: impl Read, len: Option<u64>) -> Result<Self> {
        let (mut start, most) = (Vec::new(), Self::MAX_KEPT_LEN as u64);
        if len.is_none_or(|len| len <= most) {
            start.try_reserve_exact(len.unwrap_or(0) as usize + 1)?;
            if reader.by_ref().take(most + 1).read_to_end(&mut start)? as u64 <= most {
                return Ok(start.into());
            }
        }
        Ok(MessageDigest::of_reader(start.chain(reader))?.into())
    }

    /// Fails if a message of `len` bytes is too long to attach to a signature.
    pub fn check_attachable(len: usize) -> Result<()> {
        let refusal = Error::Limit("an attached message may have at most the limit of 4 MiB");
        (len <= Self::MAX_KEPT_LEN).then_some(()).ok_or(refusal)
    }

    /// Its BLAKE3 hash, which is what gets signed.
    pub fn digest(&self) -> MessageDigest {
        self.digest
    }

    /// Its bytes, if they were kept.
    pub fn content(&self) -> Option<&[u8]> {
        self.content.as_deref()
    }

    /// How it compares with the message whose digest is `signed`.
    pub fn likeness(&self, signed: MessageDigest) -> Likeness {
        if self.digest == signed {
            return Likeness::Same;
        }
        let variant = self.variants().find(|(digest, _)| *digest == signed);
        variant.map_or(Likeness::Other, |(_, how)| Likeness::SameButFor(how))
    }

    /// The digests of this text with other line ends, with and without a last one.
    pub(crate) fn variants(&self) -> impl Iterator<Item = (MessageDigest, LineEnds)> + use<> {
        let mut variants = Vec::new();
        if let Some(text) = self.content() {
            let unended = strip_line_end(text);
            let body = unended.unwrap_or(text);
            let endings = [
                (None, LineEnds::FinalNewline),
                (Some(&b"\n"[..]), LineEnds::Crlf),
                (Some(&b"\r\n"[..]), LineEnds::Crlf),
            ];
            for (line_end, how) in endings {
                let mut hasher = blake3::Hasher::new();
                hash_with_line_ends(&mut hasher, body, line_end);
                for last in [&b""[..], b"\n", b"\r\n"] {
                    let digest = hasher.clone().update(last).finalize();
                    let both_ended = unended.is_some() && !last.is_empty();
                    let how = if both_ended { LineEnds::Crlf } else { how };
                    variants.push((MessageDigest::from_bytes(digest.into()), how));
                }
            }
            let extra = blake3::Hasher::new().update(text).update(b"\n").finalize();
            variants.push((
                MessageDigest::from_bytes(extra.into()),
                LineEnds::FinalNewline,
            ));
        }
        variants.retain(|(digest, _)| *digest != self.digest);
        variants.into_iter()
    }
}

fn strip_line_end(text: &[u8]) -> Option<&[u8]> {
    let line = text.strip_suffix(b"\n")?;
    Some(line.strip_suffix(b"\r").unwrap_or(line))
}

fn hash_with_line_ends(hasher: &mut blake3::Hasher, text: &[u8], line_end: Option<&[u8]>) {
    let Some(line_end) = line_end else {
        hasher.update(text);
        return;
    };
    // BLAKE3 is many times slower on one line at a time.
    let mut buffer = Vec::new();
    for line in text.split_inclusive(|byte| *byte == b'\n') {
        match strip_line_end(line) {
            Some(line) => [line, line_end]
                .iter()
                .for_each(|part| buffer.extend(*part)),
            None => buffer.extend(line),
        }
        if buffer.len() >= 1 << 15 {
            hasher.update(&buffer);
            buffer.clear();
        }
    }
    hasher.update(&buffer);
}

impl From<Vec<u8>> for Message {
    fn from(content: Vec<u8>) -> Self {
        Self {
            digest: MessageDigest::of(&content),
            content: Some(content).filter(|content| content.len() <= Self::MAX_KEPT_LEN),
        }
    }
}

impl From<&[u8]> for Message {
    fn from(content: &[u8]) -> Self {
        Self {
            digest: MessageDigest::of(content),
            content: (content.len() <= Self::MAX_KEPT_LEN).then(|| content.to_vec()),
        }
    }
}

impl From<MessageDigest> for Message {
    fn from(digest: MessageDigest) -> Self {
        let content = None;
        Self { digest, content }
    }
}

/// How a verifier's message compares with the one that a signature names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    /// It is that message.
    Same,
    /// It differs only as saved texts do.
    SameButFor(LineEnds),
    /// It is another.
    Other,
}

/// How a text differs from the one that was signed. The signature is invalid all the same.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LineEnds {
    /// One has LF where the other has CRLF.
    #[strum(to_string = "it differs from the signed text only in its line ends, LF or CRLF")]
    Crlf,
    /// One has a line end at its very end that the other lacks.
    #[strum(to_string = "it differs from the signed text only in a final newline")]
    FinalNewline,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_line_ends_and_a_final_newline_are_told_apart() {
        use LineEnds::*;
        for (signed, found, how) in [
            ("a\nb\n", "a\r\nb\r\n", Some(Crlf)),
            ("a\r\nb", "a\nb", Some(Crlf)),
            ("a\n", "a\r\n", Some(Crlf)),
            ("a\nb", "a\r\nb\r\n", Some(Crlf)),
            ("a\nb", "a\nb\n", Some(FinalNewline)),
            ("a\r\n", "a", Some(FinalNewline)),
            ("a\n\n", "a\n", Some(FinalNewline)),
            ("a\n", "a\n", None),
            ("a\nb", "ab", None),
            ("a \n", "a\n", None),
        ] {
            let signed = MessageDigest::of(signed.as_bytes());
            let message = Message::from(found.as_bytes());
            let told = match message.likeness(signed) {
                Likeness::SameButFor(how) => Some(how),
                _ => None,
            };
            assert_eq!(told, how, "{found:?}");
        }
    }
}
