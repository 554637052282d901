//! A CSV file as spreadsheets and form tools save it: its encoding, separator and header row.

use std::io::Cursor;

use csv::{ReaderBuilder, StringRecord};
use encoding_rs::{Encoding, WINDOWS_1252};

use super::columns::Column;
use crate::{
    error::{Error, Result},
    format::Text,
};

/// The last wins a tie, so that a list of one column may have commas in its names.
const SEPARATORS: [u8; 4] = *b",;|\t";
/// The header is looked for in this many bytes and rows.
const MAX_PREAMBLE_LEN: usize = 1 << 16;
const MAX_HEADER_ROW: usize = 30;

pub struct Table {
    pub header: StringRecord,
    /// Nothing in the file says its encoding, and it is not UTF-8.
    pub is_windows_1252: bool,
    /// Counted from 1, as a spreadsheet shows it.
    pub header_row: usize,
    separator: u8,
    text: String,
}

impl Table {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Error::malformed(
                "this is a workbook or an archive: save the sheet as CSV",
            ));
        }
        if Encoding::for_bom(bytes).is_none() && bytes.contains(&0) {
            return Err(Error::malformed(
                "it holds a zero byte: save the sheet as \"CSV UTF-8\"",
            ));
        }
        // That is what Excel's plain "CSV" is in western Europe and the Americas.
        let is_windows_1252 = Encoding::for_bom(bytes).is_none() && str::from_utf8(bytes).is_err();
        let text = match is_windows_1252 {
            true => WINDOWS_1252.decode(bytes).0.replace("\r\n", "\n"),
            false => Text::decode(bytes)?.replace("\r\n", "\n"),
        };
        let text = text.replace('\r', "\n");
        let (separator, header_row, header) = find_header(&text)?;
        let (text, open_quote) = tidied(&text, separator);
        if let Some(row) = open_quote {
            let fault = Error::malformed("a quotation mark opens a cell, and none closes it");
            return Err(fault.within(format!("row {row}")));
        }
        Ok(Self {
            header,
            is_windows_1252,
            header_row,
            separator,
            text,
        })
    }

    /// The rows below the header, each with its number.
    pub fn rows(&self) -> impl Iterator<Item = (usize, StringRecord)> {
        rows(&self.text, self.separator).skip(self.header_row)
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(Cursor::new(text));
    let records = reader.into_records();
    (1..).zip(records.map(|row| row.expect("it is UTF-8 in memory, and rows may be of any length")))
}

/// The separator and row that give the most known columns, one of them a name.
fn find_header(text: &str) -> Result<(u8, usize, StringRecord)> {
    let start = &text[..text.floor_char_boundary(MAX_PREAMBLE_LEN)];
    let mut candidates = Vec::new();
    for separator in SEPARATORS {
        let (start, _) = tidied(start, separator);
        for (number, row) in rows(&start, separator).take(MAX_HEADER_ROW) {
            let known: Vec<_> = row.iter().filter_map(Column::named).collect();
            if known.iter().any(|column| column.is_name()) {
                let rank = (known.len(), row.len(), std::cmp::Reverse(number));
                candidates.push((rank, (separator, number, row)));
            }
        }
    }
    let best = candidates.iter().max_by_key(|(rank, _)| *rank).cloned();
    let ((known, ..), (separator, number, header)) = best.ok_or_else(|| {
        Error::malformed(
            "no column is headed \"name\", or \"first name\" and \"last name\", in its first 30 rows",
        )
    })?;
    // The people under an earlier header would be taken for a preamble.
    for ((other_known, ..), (other_separator, other, _)) in candidates {
        if other_separator == separator && other + 1 < number && other_known >= known.min(2) {
            return Err(second_header(other).within(format!("row {number}")));
        }
    }
    Ok((separator, number, header))
}

/// The fault of a row that heads other columns than the row `first` does.
pub fn second_header(first: usize) -> Error {
    Error::Malformed(format!(
        "it looks like a header, and so does row {first}: keep one, with the same columns in every row"
    ))
}

/// Mends what the `csv` crate would misread in silence: it takes a quotation mark after a space for
/// text, and leaves empty lines uncounted. Also gives the row of a quotation mark that is never
/// closed, which would swallow the rows below it.
fn tidied(text: &str, separator: u8) -> (String, Option<usize>) {
    #[derive(Clone, Copy, PartialEq)]
    enum At {
        Start,
        Plain,
        Quoted,
        Closed,
    }
    let (mut tidied, separator) = (String::with_capacity(text.len()), char::from(separator));
    let (mut at, mut row, mut spans_lines) = (At::Start, 1, false);
    for c in text.chars() {
        if c == '\n' && at == At::Start && tidied.chars().next_back().is_none_or(|last| last == c) {
            tidied.push(separator);
        }
        at = match (at, c) {
            (At::Start | At::Closed, '"') => At::Quoted,
            (At::Quoted, '"') => At::Closed,
            (At::Quoted, _) => At::Quoted,
            (At::Start, ' ') => continue,
            _ if c == '\n' || c == separator => At::Start,
            // What closed the cell is the mark that opens another, rows below.
            (At::Closed, _) if spans_lines && c != ' ' => return (tidied, Some(row)),
            _ => At::Plain,
        };
        spans_lines = at != At::Start && (spans_lines || c == '\n');
        row += usize::from(at == At::Start && c == '\n');
        tidied.push(c);
    }
    (tidied, (at == At::Quoted).then_some(row))
}
