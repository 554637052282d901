//! Text as editors and shells save it: UTF-8 or UTF-16, with or without a byte-order mark.

use std::ops::Deref;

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

/// A text file's content, in whichever of those encodings it was saved.
///
/// A copy, where one had to be made, is wiped on drop.
///
/// Internal to ringseal: this may change in any release.
#[doc(hidden)]
pub struct Text<'a>(Stored<'a>);

enum Stored<'a> {
    Borrowed(&'a str),
    Copied(Zeroizing<String>),
}

impl<'a> Text<'a> {
    /// Takes UTF-8 or UTF-16, with or without a byte-order mark.
    pub fn decode(bytes: &'a [u8]) -> Result<Self, Error> {
        decode(bytes).map(Self)
    }

    /// The same, but a byte that is not UTF-8 becomes `%` and two hex digits.
    #[cfg(feature = "foreign-keys")]
    pub(crate) fn decode_lossy(bytes: &'a [u8]) -> Result<Self, Error> {
        decode_lossy(bytes).map(Self)
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match &self.0 {
            Stored::Borrowed(text) => text,
            Stored::Copied(text) => text,
        }
    }
}

fn decode(bytes: &[u8]) -> Result<Stored<'_>, Error> {
    let fault = || Error::malformed("the text is neither UTF-8 nor UTF-16");
    match detect(bytes) {
        (Encoding::Utf8, rest) => str::from_utf8(rest)
            .map(Stored::Borrowed)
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
            Ok(Stored::Copied(text))
        }
    }
}

#[cfg(feature = "foreign-keys")]
fn decode_lossy(bytes: &[u8]) -> Result<Stored<'_>, Error> {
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
        Ok(Stored::Copied(text))
    })
}

/// The content after any byte-order mark, unless it is UTF-16.
pub fn as_utf8(bytes: &[u8]) -> Option<&[u8]> {
    match detect(bytes) {
        (Encoding::Utf8, rest) => Some(rest),
        _ => None,
    }
}

/// The ASCII of any text, even a damaged or cut one. Any dash becomes `-`, and any other character
/// that is not ASCII a space.
pub fn ascii_of(bytes: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
    let mut ascii = Zeroizing::new(Vec::new());
    ascii.try_reserve_exact(bytes.len())?;
    match detect(bytes) {
        (Encoding::Utf8, rest) if rest.is_ascii() => ascii.extend(rest),
        (Encoding::Utf8, rest) => ascii.extend((0..rest.len()).map(|at| match rest[at..] {
            [byte @ 0..0x80, ..] => byte,
            [0xe2, 0x80, 0x90..=0x95, ..] | [0xe2, 0x88, 0x92, ..] => b'-',
            _ => b' ',
        })),
        (Encoding::Utf16(unit), rest) => {
            ascii.extend(rest.as_chunks().0.iter().map(|pair| match unit(*pair) {
                unit @ 0..0x80 => unit as u8,
                0x2010..=0x2015 | 0x2212 => b'-',
                _ => b' ',
            }));
        }
    }
    Ok(ascii)
}

/// [`ascii_of`], without what pasting puts into base64: white space, the marks that quote a line,
/// and `\n` written out. No branch here tells one digit of base64 from another.
pub fn squeezed(bytes: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
    let mut ascii = ascii_of(bytes)?;
    let (mut len, mut escaped) = (0, false);
    for at in 0..ascii.len() {
        let byte = ascii[at];
        let is_noise = (byte <= b' ') | (byte == b'>') | (byte == b'|') | (byte == b'`');
        let is_escape = (byte == b'\\') | escaped & ((byte == b'n') | (byte == b'r'));
        escaped = byte == b'\\';
        ascii[len] = byte;
        len += usize::from(!(is_noise | is_escape));
    }
    ascii.truncate(len);
    Ok(ascii)
}

/// Whether the first thing in `start` other than white space is the `{` of a JSON object.
pub fn could_be_json(start: &[u8]) -> bool {
    let (_, rest) = detect(start);
    rest.iter()
        .find(|byte| **byte != 0 && !byte.is_ascii_whitespace())
        == Some(&b'{')
}
