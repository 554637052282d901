//! A question's papers for a spreadsheet.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use crate::{count::methods::Outcome, names::on_one_line};

/// A spreadsheet takes a cell that starts with anything but a letter for a formula, a number or a date.
fn as_text(text: &str) -> String {
    match on_one_line(text) {
        line if line.is_empty() || line.starts_with(char::is_alphabetic) => line,
        line => format!("'{line}"),
    }
}

impl Outcome {
    /// One row for each counted paper, with its answer as it was cast and its weight. The rows are
    /// sorted, so those of two questions cannot be matched. An abstention is an empty answer.
    pub fn csv(&self) -> Vec<u8> {
        let answer = |((marks, weight), count): (&(Box<[u8]>, u64), &u64)| {
            (as_text(&self.asked.named(marks)), *weight, *count)
        };
        let mut rows: Vec<_> = self.cast.iter().map(answer).collect();
        rows.sort_unstable();
        // Without this mark Excel does not read UTF-8.
        let mut sheet = (WriterBuilder::new().quote_style(QuoteStyle::NonNumeric))
            .terminator(Terminator::CRLF)
            .from_writer(Vec::from("\u{feff}"));
        let mut write = |row: [&str; 2]| sheet.write_record(row).expect("memory takes any row");
        write(["answer", "weight"]);
        for (answer, weight, count) in rows {
            (0..count).for_each(|_| write([&answer, &weight.to_string()]));
        }
        sheet.into_inner().expect("memory takes any row")
    }
}
