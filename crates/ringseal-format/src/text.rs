//! Text as editors and shells save it: UTF-8 or UTF-16, with or without a byte-order mark.

use std::ops::Deref;

use ringseal_scheme::internal::Seed;
use zeroize::Zeroizing;

use crate::error::Error;

enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

/// The encoding, and what follows its byte-order mark.
fn detect(bytes: &[u8]) -> (Encoding, &[u8]) {
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => (Encoding::Utf8, rest),
        [0xff, 0xfe, rest @ ..] => (Encoding::Utf16(u16::from_le_bytes), rest),
        [0xfe, 0xff, rest @ ..] => (Encoding::Utf16(u16::from_be_bytes), rest),
        [_, 0, ..] => (Encoding::Utf16(u16::from_le_bytes), bytes),
        [0, _, ..] => (Encoding::Utf16(u16::from_be_bytes), bytes),
        _ => (Encoding::Utf8, bytes),
    }
}

/// Decoded text. A copy, where one had to be made, is wiped on drop.
pub enum Text<'a> {
    Borrowed(&'a str),
    Copied(Zeroizing<String>),
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Borrowed(text) => text,
            Self::Copied(text) => text,
        }
    }
}

pub fn decode(bytes: &[u8]) -> Result<Text<'_>, Error> {
    let fault = || Error::malformed("the text is neither UTF-8 nor UTF-16");
    match detect(bytes) {
        (Encoding::Utf8, rest) => str::from_utf8(rest)
            .map(Text::Borrowed)
            .map_err(|_| fault()),
        (Encoding::Utf16(unit), rest) => {
            let (pairs, []) = rest.as_chunks() else {
                return Err(fault());
            };
            let mut text = Zeroizing::new(String::new());
            text.try_reserve_exact(3 * pairs.len())?;
            for c in char::decode_utf16(pairs.iter().copied().map(unit)) {
                text.push(c.map_err(|_| fault())?);
            }
            Ok(Text::Copied(text))
        }
    }
}

/// The same, but a byte that is not UTF-8 becomes `%` and two hex digits.
pub(crate) fn decode_lossy(bytes: &[u8]) -> Result<Text<'_>, Error> {
    decode(bytes).or_else(|fault| {
        let (Encoding::Utf8, rest) = detect(bytes) else {
            return Err(fault);
        };
        let mut text = Zeroizing::new(String::new());
        text.try_reserve_exact(3 * rest.len())?;
        for chunk in rest.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02x}")));
        }
        Ok(Text::Copied(text))
    })
}

/// Whether `start`, which may end in the middle of a character, holds the ASCII `word`.
pub(crate) fn contains_ascii(start: &[u8], word: &str) -> bool {
    let word = match detect(start).0 {
        Encoding::Utf8 => word.into(),
        Encoding::Utf16(_) => word.as_bytes().chunks(1).collect::<Vec<_>>().join(&0),
    };
    start.windows(word.len()).any(|window| window == word)
}

pub(crate) fn without_white_space(text: &str) -> Zeroizing<Vec<u8>> {
    let mut kept = Zeroizing::new(Vec::with_capacity(text.len()));
    kept.extend(text.split_whitespace().flat_map(str::bytes));
    kept
}

/// Whether the first thing in `start` other than white space is the `{` of a JSON object.
pub(crate) fn could_be_json(start: &[u8]) -> bool {
    let (_, rest) = detect(start);
    rest.iter()
        .find(|byte| **byte != 0 && !byte.is_ascii_whitespace())
        == Some(&b'{')
}

/// Reads a seed file: 64 hex digits, with any white space around or among them.
pub fn parse_seed(bytes: &[u8]) -> Result<Seed, Error> {
    let digits = without_white_space(&decode(bytes)?);
    seed_from_hex(&digits).ok_or(Error::malformed("a seed file must hold 64 hex digits"))
}

/// Takes the same time for every valid seed.
pub(crate) fn seed_from_hex(digits: &[u8]) -> Option<Seed> {
    let mut seed = Zeroizing::new([0; 32]);
    let len = base16ct::mixed::decode(digits, &mut *seed).ok()?.len();
    (len == seed.len()).then(|| Seed::from_bytes(&seed))
}
