//! Telling a saved mail or an mbox mailbox by its start, and reading either a line at a time.

use std::io::{BufRead, BufReader, Read};

use super::text::as_utf8;
use crate::error::Result;

/// A longer line comes in pieces.
const MAX_LINE_LEN: usize = 1 << 16;

/// The name of the header field that `line` starts.
pub fn field_name(line: &[u8]) -> Option<&[u8]> {
    let name = &line[..memchr::memchr(b':', line)?];
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
    (name.first()?.is_ascii_alphabetic() && name.iter().all(is_plain)).then_some(name)
}

/// Whether `line` stands before a mail in a mailbox. Not every program escapes a sentence that
/// starts with "From", so it needs a time and a year too, unless it has nothing else.
fn is_separator(line: &[u8]) -> bool {
    let Some(rest) = line.strip_prefix(b"From ") else {
        return false;
    };
    let words = || rest.split(u8::is_ascii_whitespace);
    let is_time = |word: &[u8]| matches!(word, [b'0'..=b'2', _, b':', b'0'..=b'5', ..]);
    let is_year = |word: &[u8]| word.len() == 4 && word.iter().all(u8::is_ascii_digit);
    rest.trim_ascii().is_empty() || words().any(is_time) && words().any(is_year)
}

fn without_mark(line: &[u8]) -> &[u8] {
    as_utf8(line).unwrap_or(line)
}

/// Whether a file's first line comes before its header: a separator, or Apple Mail's count of bytes.
fn is_preface(line: &[u8]) -> bool {
    let count = line.trim_ascii();
    is_separator(line) || !count.is_empty() && count.iter().all(u8::is_ascii_digit)
}

/// Whether a file starts with a mail's header, as a mailbox does too.
pub fn is_mail(start: &[u8]) -> bool {
    let mut rest = without_mark(start);
    // A ring may be built from a million files of JSON, so those are told at once.
    if rest.starts_with(b"{") {
        return false;
    }
    let lines = std::iter::from_fn(|| rest.split_off(..=memchr::memchr(b'\n', rest)?));
    let mut lines = lines.peekable();
    lines.next_if(|line| is_preface(line));
    let fields = lines.filter(|line| !matches!(line, [b' ' | b'\t', ..]));
    let is_telling = |name: &[u8]| {
        let names = [&b"From"[..], b"MIME-Version", b"Content-Type", b"Received"];
        names.iter().any(|known| known.eq_ignore_ascii_case(name))
    };
    cfg!(feature = "mail") && fields.map_while(field_name).any(is_telling)
}

pub fn is_mailbox(start: &[u8]) -> bool {
    let first = &start[..memchr::memchr(b'\n', start).unwrap_or(0)];
    is_separator(without_mark(first)) && is_mail(start)
}

/// A mail or a mailbox, standing at one of its lines.
pub struct Lines<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    is_mailbox: bool,
    /// With its line end. It is empty at the end of the file.
    pub line: Vec<u8>,
    /// Not set for the later pieces of a long line.
    pub starts_line: bool,
    /// Where `line` starts in the file.
    pub offset: u64,
}

impl<'a> Lines<'a> {
    /// `reader` stands at `offset`, which is the start of the file or of one of its mails.
    pub fn new(reader: Box<dyn Read + 'a>, offset: u64) -> Result<Self> {
        let mut lines = Self {
            reader: BufReader::with_capacity(MAX_LINE_LEN, reader),
            is_mailbox: false,
            line: Vec::new(),
            starts_line: true,
            offset,
        };
        lines.advance()?;
        let mark_len = lines.line.len() - without_mark(&lines.line).len();
        lines.line.drain(..mark_len);
        lines.offset += mark_len as u64;
        lines.is_mailbox = is_separator(&lines.line);
        Ok(lines)
    }

    pub fn advance(&mut self) -> Result<()> {
        self.offset += self.line.len() as u64;
        self.starts_line = self.line.last().is_none_or(|byte| *byte == b'\n');
        self.line.clear();
        let mut piece = (&mut self.reader).take(MAX_LINE_LEN as u64);
        piece.read_until(b'\n', &mut self.line)?;
        Ok(())
    }

    /// Goes from the start of a mail to its header. `false` if the file has ended.
    pub fn enter_mail(&mut self) -> Result<bool> {
        let is_there = !self.line.is_empty();
        if is_preface(&self.line) {
            self.advance()?;
        }
        Ok(is_there)
    }

    pub fn mail_has_ended(&self) -> bool {
        self.line.is_empty() || self.is_mailbox && self.starts_line && is_separator(&self.line)
    }

    /// Goes to the start of the next mail. A file with one mail is not read further.
    pub fn leave_mail(&mut self) -> Result<()> {
        if !self.is_mailbox {
            self.line.clear();
        }
        while !self.mail_has_ended() {
            self.advance()?;
        }
        Ok(())
    }
}
