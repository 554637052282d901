//! One JSON object a line, written as it is made.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Serializer, ser::Formatter};

/// JSON lets through some characters that steer a terminal or end a line, so these are escaped too.
struct Harmless;

impl Formatter for Harmless {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let steers = |c| matches!(c, '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let mut written = 0;
        for (at, character) in text.char_indices().filter(|(_, c)| steers(*c)) {
            write!(out, "{}\\u{:04x}", &text[written..at], character as u32)?;
            written = at + character.len_utf8();
        }
        out.write_all(&text.as_bytes()[written..])
    }
}

/// Writes `json` as one line that is safe to print.
pub fn write_json_line(out: &mut dyn Write, json: impl Serialize) -> io::Result<()> {
    json.serialize(&mut Serializer::with_formatter(&mut *out, Harmless))?;
    out.write_all(b"\n")
}
