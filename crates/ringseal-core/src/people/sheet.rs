//! The people in a spreadsheet's rows.

use std::collections::BTreeSet;

use csv::StringRecord;
use encoding_rs::WINDOWS_1252;

use super::{
    columns::Column,
    person::{Origin, Person},
    table::{Table, second_header},
    weight,
};
use crate::{
    error::{Error, Result},
    memory::push,
    shown::{FileName, quote},
};

/// What a spreadsheet calls the row that adds up the others.
const TOTALS: [&str; 7] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "summe",
    "gesamt",
    "totaal",
];

/// A longer cell, such as a key, is not compared with the headings.
const MAX_HEADING_LEN: usize = 200;

#[derive(Default)]
pub struct Sheet {
    pub persons: Vec<Person>,
    /// Each `key` cell that is not empty, and whose it is.
    pub key_cells: Vec<(usize, String)>,
    pub faults: Vec<Error>,
}

impl Sheet {
    pub fn read(file: &FileName, bytes: &[u8]) -> Result<Self> {
        let (table, mut sheet) = (Table::read(bytes)?, Self::default());
        let columns = columns_of(&table.header)?;
        // Joining two exports repeats the header.
        for (number, cells) in table.rows().filter(|(_, cells)| *cells != table.header) {
            let origin = Origin::at(file, "row", number as u64);
            let row = Row {
                cells: &cells,
                columns: &columns,
            };
            let person = match row.as_header() {
                Some(again) if again.starts_with(&columns) => Ok(None),
                Some(_) => Err(second_header(table.header_row)),
                None => row.person(&origin, table.is_windows_1252),
            };
            match person {
                Ok(None) => {}
                Ok(Some(person)) => {
                    if let Some(key) = row.cell(Column::Key) {
                        push(&mut sheet.key_cells, (sheet.persons.len(), key.into()))?;
                    }
                    push(&mut sheet.persons, person)?;
                }
                Err(cause) => push(&mut sheet.faults, origin.blame(cause))?,
            }
        }
        Ok(sheet)
    }
}

/// Only addresses may have several columns.
fn columns_of(header: &StringRecord) -> Result<Vec<Option<Column>>> {
    let columns: Vec<_> = header.iter().map(Column::named).collect();
    for (at, column) in columns.iter().enumerate() {
        if column.is_some_and(|column| column != Column::Email)
            && let Some(first) = columns[..at].iter().position(|other| other == column)
        {
            let (first, second) = (quote(&header[first]), quote(&header[at]));
            return Err(Error::Malformed(format!(
                "the columns {first} and {second} mean the same: rename the one that is not meant"
            )));
        }
    }
    Ok(columns)
}

struct Row<'a> {
    cells: &'a StringRecord,
    columns: &'a [Option<Column>],
}

impl Row<'_> {
    /// Its columns, if it has several headings, all of the header's among them, and one in a column
    /// that is read. Less is no proof: a person may be called "Key", and be a "Member".
    fn as_header(&self) -> Option<Vec<Option<Column>>> {
        let named = |cell: &str| match cell.len() <= MAX_HEADING_LEN {
            true => Column::named(cell),
            false => None,
        };
        let mut cells = self.columns.iter().zip(self.cells);
        if !cells.any(|(column, cell)| column.is_some() && named(cell).is_some()) {
            return None;
        }
        let columns: Vec<_> = self.cells.iter().map(named).collect();
        let has_all = (self.columns.iter().flatten()).all(|known| columns.contains(&Some(*known)));
        (has_all && columns.iter().flatten().count() > 1).then_some(columns)
    }

    /// `None` for a row that is about nobody, such as an empty one or a total.
    fn person(&self, origin: &Origin, is_windows_1252: bool) -> Result<Option<Person>> {
        if (self.cells.iter().skip(self.columns.len())).any(|cell| !cell.is_empty()) {
            return Err(Error::malformed(
                "it has more cells than the header: put a text that holds the separator in quotation marks",
            ));
        }
        let (name, addresses) = (self.name(), self.addresses());
        let is_total = TOTALS.contains(&name.to_lowercase().trim_end_matches(':'));
        let is_nameless = is_total || !name.contains(char::is_alphanumeric);
        if is_nameless && addresses.is_empty() && self.cell(Column::Key).is_none() {
            return Ok(None);
        }
        if is_windows_1252 && !is_western(&name) {
            return Err(Error::malformed(
                "the file is not UTF-8, and this name is not Windows-1252: save the sheet as \"CSV UTF-8\"",
            ));
        }
        let mut person = Person::new(&name, origin.clone())?;
        person.addresses = addresses;
        if self.has(Column::Weight) {
            person.weight = weight::parse(self.cell(Column::Weight).unwrap_or_default())?;
        }
        Ok(Some(person))
    }

    fn has(&self, column: Column) -> bool {
        self.columns.contains(&Some(column))
    }

    fn cells_of(&self, wanted: Column) -> impl Iterator<Item = &str> {
        let cells = self.columns.iter().zip(self.cells);
        cells.filter_map(move |(column, cell)| (*column == Some(wanted)).then_some(cell))
    }

    fn cell(&self, column: Column) -> Option<&str> {
        self.cells_of(column).find(|cell| !cell.is_empty())
    }

    fn name(&self) -> String {
        let [name, first, last] = [Column::Name, Column::FirstName, Column::LastName]
            .map(|column| self.cell(column).unwrap_or_default());
        let has_first = || {
            let words: BTreeSet<_> = name.split([' ', ',']).collect();
            first.split_whitespace().all(|word| words.contains(word))
        };
        match name {
            "" => format!("{first} {last}"),
            // Beside "Vorname" or "Prénom", "Name" and "Nom" are the last name.
            _ if !self.has(Column::LastName) && !has_first() => format!("{first} {name}"),
            _ => name.into(),
        }
        .trim()
        .into()
    }

    /// A cell may hold several, each perhaps as `Ann Lee <ann@example.org>` or as a link.
    fn addresses(&self) -> Vec<String> {
        let ends_word = |c: char| c.is_whitespace() || ",;:<>()[]\"".contains(c);
        let words = (self.cells_of(Column::Email)).flat_map(|cell| cell.split(ends_word));
        let words = words.map(|word| word.trim_matches(['\'', '.']));
        words
            .filter(|word| word.contains('@'))
            .map(String::from)
            .collect()
    }
}

/// Whether a name could be meant as it reads in Windows-1252. Another code page comes out as symbols,
/// or as accented letters in a row. In a file that was joined from two, it may be UTF-8.
fn is_western(name: &str) -> bool {
    let is_written = |c: char| c.is_alphabetic() || "\u{a0}‘’´“”–".contains(c);
    let is_utf8 = |run| str::from_utf8(&WINDOWS_1252.encode(run).0).is_ok();
    let mut runs = name
        .split(|c: char| c.is_ascii())
        .filter(|run| !run.is_empty());
    runs.all(|run| run.chars().count() <= 3 && run.chars().all(is_written) && !is_utf8(run))
}
