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
        for piece in text.split_inclusive(steers) {
            match piece.chars().next_back().filter(|last| steers(*last)) {
                Some(last) => write!(
                    out,
                    "{}\\u{:04x}",
                    piece.trim_end_matches(last),
                    last as u32
                )?,
                None => out.write_all(piece.as_bytes())?,
            }
        }
        Ok(())
    }
}

/// Writes `json` as one line that is safe to print.
pub fn write_json_line(out: &mut dyn Write, json: impl Serialize) -> io::Result<()> {
    json.serialize(&mut Serializer::with_formatter(&mut *out, Harmless))?;
    out.write_all(b"\n")
}
