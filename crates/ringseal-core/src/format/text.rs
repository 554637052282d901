//! Text as editors and shells save it: UTF-8, or what a byte-order mark says.

use std::{borrow::Cow, ops::Deref};

use encoding_rs::{Encoding, UTF_8};
use zeroize::{Zeroize, Zeroizing};

use crate::error::{Error, Result};

/// A text file's content. A copy, where one had to be made, is wiped on drop.
pub struct Text<'a>(Cow<'a, str>);

impl<'a> Text<'a> {
    /// Takes UTF-8, with or without a byte-order mark, or UTF-16 with one.
    pub fn decode(bytes: &'a [u8]) -> Result<Self> {
        match Self::decode_replacing(bytes)? {
            (text, false) if memchr::memchr(0, text.as_bytes()).is_none() => Ok(text),
            _ => Err(Error::malformed(
                "the text is neither UTF-8 nor UTF-16 with a byte-order mark",
            )),
        }
    }

    /// The same, but what cannot be decoded becomes U+FFFD.
    pub(crate) fn decode_lossy(bytes: &'a [u8]) -> Result<Self> {
        Ok(Self::decode_replacing(bytes)?.0)
    }

    /// The text, and whether anything was replaced.
    fn decode_replacing(bytes: &'a [u8]) -> Result<(Self, bool)> {
        if let Some(Ok(text)) = as_utf8(bytes).map(str::from_utf8) {
            return Ok((Self(text.into()), false));
        }
        // `Encoding::decode` would grow its buffer, and leave a copy of a secret behind.
        let (mut decoder, mut text) = (UTF_8.new_decoder(), String::new());
        let len = decoder.max_utf8_buffer_length(bytes.len());
        text.try_reserve_exact(len.ok_or(Error::Memory)?)?;
        let (_, _, replaced) = decoder.decode_to_string(bytes, &mut text, true);
        Ok((Self(text.into()), replaced))
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Drop for Text<'_> {
    fn drop(&mut self) {
        if let Cow::Owned(copy) = &mut self.0 {
            copy.as_mut_str().zeroize();
        }
    }
}

/// The content after any byte-order mark, unless that says UTF-16.
pub fn as_utf8(bytes: &[u8]) -> Option<&[u8]> {
    let (encoding, mark_len) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    (encoding == UTF_8).then(|| &bytes[mark_len..])
}

/// The ASCII of any text, even a damaged or cut one. Any dash becomes `-`, and any other character
/// that is not ASCII a space.
pub fn ascii_of(bytes: &[u8]) -> Result<Zeroizing<Vec<u8>>> {
    let mut ascii = Zeroizing::new(Vec::new());
    ascii.try_reserve_exact(bytes.len())?;
    if bytes.is_ascii() {
        ascii.extend(bytes);
        return Ok(ascii);
    }
    ascii.extend(Text::decode_lossy(bytes)?.chars().map(|c| match c {
        '\0'..='\x7f' => c as u8,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => b'-',
        _ => b' ',
    }));
    Ok(ascii)
}

/// White space, and the marks that quote a line.
fn is_noise(byte: u8) -> bool {
    (byte <= b' ') | (byte == b'>') | (byte == b'|') | (byte == b'`')
}

/// [`ascii_of`], without what pasting puts into base64: white space, the marks that quote a line,
/// and `\n` written out. No branch here tells one digit of base64 from another.
pub fn squeezed(bytes: &[u8]) -> Result<Zeroizing<Vec<u8>>> {
    let mut ascii = ascii_of(bytes)?;
    let (text, mut len, mut escaped) = (&mut ascii[..], 0, false);
    for at in 0..text.len() {
        let byte = text[at];
        let is_escape = (byte == b'\\') | escaped & ((byte == b'n') | (byte == b'r'));
        escaped = byte == b'\\';
        text[len] = byte;
        len += usize::from(!(is_noise(byte) | is_escape));
    }
    ascii.truncate(len);
    Ok(ascii)
}

pub fn holds(bytes: &[u8], word: impl AsRef<[u8]>) -> bool {
    memchr::memmem::find(bytes, word.as_ref()).is_some()
}

/// Whether `word` is there, even broken over lines. Other bytes are passed over at `memchr`'s speed.
pub fn mentions(bytes: &[u8], word: &str) -> bool {
    let is_kept = |byte: &u8| byte.is_ascii() && !is_noise(*byte) && *byte != b'\\';
    memchr::memchr_iter(word.as_bytes()[0], bytes).any(|at| {
        let found = bytes[at..].iter().copied().filter(is_kept);
        found.take(word.len()).eq(word.bytes())
    })
}

/// Whether the first thing in `start` other than white space is the `{` of a JSON object.
pub fn could_be_json(start: &[u8]) -> bool {
    let mark_len = Encoding::for_bom(start).map_or(0, |(_, len)| len);
    let is_blank = |byte: &u8| *byte == 0 || byte.is_ascii_whitespace();
    start[mark_len..].iter().find(|byte| !is_blank(byte)) == Some(&b'{')
}
