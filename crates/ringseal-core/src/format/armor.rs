//! The armoured form: a binary file and a checksum, in base64, between two marker lines.
//!
//! Reading first drops all that pasting may add, line ends included, so it does not matter where
//! the lines were broken.

use std::io::{self, Write};

use base64ct::{Base64, Base64Unpadded, Encoding};
use memchr::memmem;
use zeroize::Zeroizing;

use super::{
    base64::decode_public,
    binary::{Code, Cursor},
    bytes::Bytes,
    text::{holds, mentions, squeezed},
};
use crate::{
    error::{Error, Result},
    kind::Kind,
    memory::zeroed,
};

const CHECKSUM_CONTEXT: &str = "ringseal-1 armor checksum";
const CHECKSUM_LEN: usize = 8;
/// The bytes in a line of 64 digits.
const LINE_BYTES: usize = 48;
const LINES_AT_ONCE: usize = 512;
const MAX_LABEL_LEN: usize = 32;

pub(crate) fn label(kind: Kind) -> String {
    kind.name().to_uppercase().replace('-', " ")
}

/// Writes the armoured form of `binary`, a whole file of a known kind. No unwiped copy is left.
pub fn write_armored(binary: &[u8], out: &mut dyn Write) -> Result<()> {
    let kind = Cursor(binary).code()?.kind();
    write(kind, out, |out| Ok(out.write_all(binary)?))
}

/// Armours the binary file that `content` writes. Nothing unwiped is left of it.
pub fn write(
    kind: Kind,
    out: &mut dyn Write,
    content: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let label = label(kind);
    out.write_all(format!("-----BEGIN RINGSEAL {label}-----\n").as_bytes())?;
    let mut lines = Lines {
        out,
        hasher: Zeroizing::new(blake3::Hasher::new_derive_key(CHECKSUM_CONTEXT)),
        waiting: Zeroizing::new(Vec::with_capacity(LINES_AT_ONCE * LINE_BYTES)),
    };
    content(&mut lines)?;
    let checksum = lines.hasher.finalize();
    lines.write_all(&checksum.as_bytes()[..CHECKSUM_LEN])?;
    lines.send()?;
    Ok(out.write_all(format!("-----END RINGSEAL {label}-----\n").as_bytes())?)
}

struct Lines<'a> {
    out: &'a mut dyn Write,
    hasher: Zeroizing<blake3::Hasher>,
    waiting: Zeroizing<Vec<u8>>,
}

impl Lines<'_> {
    fn send(&mut self) -> io::Result<()> {
        let lines = self.waiting.chunks(LINE_BYTES);
        let mut text = Zeroizing::new(Vec::with_capacity(65 * lines.len()));
        let mut digits = Zeroizing::new([0; 64]);
        for line in lines {
            text.extend(
                Base64::encode(line, &mut *digits)
                    .expect("a line fits")
                    .bytes(),
            );
            text.push(b'\n');
        }
        self.waiting.clear();
        self.out.write_all(&text)
    }
}

impl Write for Lines<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.waiting.len() == LINES_AT_ONCE * LINE_BYTES {
            self.send()?;
        }
        let room = LINES_AT_ONCE * LINE_BYTES - self.waiting.len();
        let taken = &bytes[..bytes.len().min(room)];
        self.hasher.update(taken);
        self.waiting.extend(taken);
        Ok(taken.len())
    }

    /// A short line may stand only at the end, so nothing is sent early.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A begin or end line, in squeezed text.
struct Marker<'a> {
    is_begin: bool,
    label: &'a [u8],
    start: usize,
    end: usize,
}

fn markers(text: &[u8]) -> impl Iterator<Item = Marker<'_>> {
    memmem::find_iter(text, b"RINGSEAL").filter_map(|at| {
        let (before, after) = (&text[..at], &text[at + "RINGSEAL".len()..]);
        let begun = before.strip_suffix(b"-BEGIN");
        let start = begun.or(before.strip_suffix(b"-END"))?.len();
        let letters = after.iter().take(MAX_LABEL_LEN);
        let (label, rest) = after.split_at(letters.take_while(|c| c.is_ascii_uppercase()).count());
        (!label.is_empty() && rest.starts_with(b"-")).then_some(Marker {
            is_begin: begun.is_some(),
            label,
            start,
            end: text.len() - rest.len(),
        })
    })
}

/// `false` for nearly all bytes that have no marker line, and far quicker to tell.
pub(super) fn may_be_in(bytes: &[u8]) -> bool {
    mentions(bytes, "RINGSEAL")
}

/// Gives `take` the binary file in each whole block, and returns the fault of the first other.
pub(super) fn read_all(
    bytes: &[u8],
    mut take: impl FnMut(Bytes) -> Result<()>,
) -> Result<Option<Error>> {
    if !may_be_in(bytes) {
        return Ok(None);
    }
    let text = squeezed(bytes)?;
    let (mut markers, mut fault) = (markers(&text).peekable(), None);
    while let Some(first) = markers.next() {
        let block = match markers.next_if(|next| first.is_begin && !next.is_begin) {
            Some(end) => block(&text, &first, &end)?,
            None if first.is_begin => Err("is cut off: its END line is missing"),
            None => Err("is cut off: its BEGIN line is missing"),
        };
        match block {
            Ok(binary) => take(binary)?,
            Err(cause) => fault = fault.or(Some(cause)),
        }
    }
    Ok(fault.map(|cause| Error::Malformed(format!("the armoured block {cause}"))))
}

/// The binary file between two marker lines, or what is wrong with the block.
fn block(text: &[u8], begin: &Marker, end: &Marker) -> Result<Result<Bytes, &'static str>> {
    let digits = text.get(begin.end..end.start).unwrap_or_default();
    let Some(binary) = decode(digits, holds(begin.label, "SECRET"))? else {
        return Ok(Err("is damaged: copy all of it again"));
    };
    // An unknown kind is left to the binary reader, which says that it is newer.
    let label = Code::peek(&binary).map(|code| label(code.kind()).replace(' ', ""));
    let is_labelled = |label: String| [begin.label, end.label] == [label.as_bytes(); 2];
    Ok(match label.is_none_or(is_labelled) {
        true => Ok(binary),
        false => Err("holds something other than its BEGIN and END lines say"),
    })
}

/// `None` unless the digits are base64 and their checksum holds.
fn decode(mut digits: &[u8], is_secret: bool) -> Result<Option<Bytes>> {
    while let [b'-', rest @ ..] | [rest @ .., b'-' | b'='] = digits {
        digits = rest;
    }
    let mut bytes = Bytes(Vec::new());
    let len = if is_secret {
        // This decoder indexes no table, and is several times slower.
        bytes.0 = zeroed(digits.len() * 3 / 4)?;
        Base64Unpadded::decode(digits, &mut bytes.0).map_or(0, <[u8]>::len)
    } else {
        bytes.0 = decode_public(digits)?.unwrap_or_default();
        bytes.len()
    };
    let Some(len) = len.checked_sub(CHECKSUM_LEN) else {
        return Ok(None);
    };
    let mut hasher = Zeroizing::new(blake3::Hasher::new_derive_key(CHECKSUM_CONTEXT));
    let checksum = hasher.update(&bytes[..len]).finalize();
    let is_whole = checksum.as_bytes()[..CHECKSUM_LEN] == bytes[len..len + CHECKSUM_LEN];
    bytes.0.truncate(if is_whole { len } else { bytes.len() });
    Ok(is_whole.then_some(bytes))
}
