//! One reader for all that is handed in: a plain file, a pasted text, a saved mail or a mailbox.
//!
//! ```
#![doc = include_str!("../doc/mail.rs")]
//! ```
//!
//! Without the feature `mail`, a mail is read as a pasted text.

use std::io::Write;

use serde::{Deserialize, Serialize};

pub use crate::format::Found;
use crate::{
    document::Document,
    error::{Error, Result},
    format::{Lines, MAX_FILES, Search, Source, search_file, search_mail},
    kind::Form,
    shown::FileName,
};

/// Where an item lies in its file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    /// It is the whole file, which may be one saved mail.
    File,
    /// It is one mail of a mailbox.
    Mail {
        /// From 1.
        number: u64,
        /// Where it starts, in bytes.
        offset: u64,
    },
}

impl Place {
    /// What a report calls it, such as `inbox.mbox: mail 17`. It shows nothing that the mail says.
    pub fn name(self, file: &FileName) -> FileName {
        match self {
            Self::File => file.clone(),
            Self::Mail { number, .. } => format!("{}: mail {number}", file.as_str()).into(),
        }
    }
}

/// A file or a mail, and what it holds. With no file and no fault, it holds nothing of ringseal's.
#[derive(Debug)]
#[non_exhaustive]
pub struct Item {
    /// Where it lies.
    pub place: Place,
    /// The address that a mail says it is from, in lower case. Never show it beside what is anonymous.
    pub sender: Option<String>,
    /// Every distinct one of ringseal's files, in order. A file that is there in two forms is one.
    pub files: Vec<Found>,
    /// The texts and attachments that hold another tool's key, or an SSH signature, if
    /// [they are wanted](Inbox::with_other_keys). One key may be in several.
    pub others: Vec<Found>,
    /// Set if a file in it is damaged or cut off, which does not hide the whole ones beside it, or if
    /// it is over a limit.
    pub fault: Option<Error>,
}

/// Reads what is handed in. Nothing that a file holds is an error here, but only an [`Item::fault`].
#[derive(Debug, Clone, Copy)]
pub struct Inbox {
    max_file_len: u64,
    max_files: usize,
    wants_other_keys: bool,
}

impl Default for Inbox {
    fn default() -> Self {
        Self {
            max_file_len: 16 << 20,
            max_files: MAX_FILES,
            wants_other_keys: false,
        }
    }
}

impl Inbox {
    /// Takes a plain file of up to 16 MiB, and up to 16 distinct files in one item.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the most bytes of a file that is not a mail. Mails have limits of their own.
    pub fn max_file_len(mut self, bytes: u64) -> Self {
        self.max_file_len = bytes;
        self
    }

    /// Sets the most distinct files in one item. An item with more has a fault, and no files.
    pub fn max_files(mut self, files: usize) -> Self {
        self.max_files = files;
        self
    }

    /// Has [`Item::others`] filled too.
    pub fn with_other_keys(mut self) -> Self {
        self.wants_other_keys = true;
        self
    }

    /// Each mail of a mailbox in turn, or else the file as one item. An error ends them.
    pub fn items<'a>(self, source: Source<'a>) -> Box<dyn Iterator<Item = Result<Item>> + 'a> {
        match source.is_mailbox() {
            true => Box::new(mails(source, move |lines, place| self.mail(lines, place))),
            false => Box::new(std::iter::once(self.item_at(source, Place::File))),
        }
    }

    /// The places of a file's items. It decodes nothing, and reads on only in a mailbox.
    pub fn places(source: Source) -> Result<Vec<Place>> {
        match source.is_mailbox() {
            true => mails(source, |_, place| Ok(place)).collect(),
            false => Ok(vec![Place::File]),
        }
    }

    /// One item again. In a regular file or in memory, what lies before it is not read.
    pub fn item_at(self, source: Source, place: Place) -> Result<Item> {
        let offset = match place {
            Place::Mail { offset, .. } => offset,
            Place::File if source.is_mail() => 0,
            Place::File => return self.plain_file(source),
        };
        let mut lines = source.into_lines(offset)?;
        lines.enter_mail()?;
        self.mail(&mut lines, place)
    }

    fn mail(self, lines: &mut Lines, place: Place) -> Result<Item> {
        self.item(place, |search| search_mail(lines, search))
    }

    fn plain_file(self, source: Source) -> Result<Item> {
        self.item(Place::File, |search| {
            let refusal = Error::Limit("the file is larger than any that is expected here");
            search_file(&source.at_most(self.max_file_len)?.ok_or(refusal)?, search)?;
            Ok(None)
        })
    }

    /// `fill` searches it, and gives its sender.
    fn item(
        self,
        place: Place,
        fill: impl FnOnce(&mut Search) -> Result<Option<String>>,
    ) -> Result<Item> {
        let mut search = Search::new(binary_of);
        search.max_files = self.max_files;
        search.others = self.wants_other_keys.then(Vec::new);
        let (sender, fault) = match fill(&mut search) {
            Ok(sender) => (sender, search.take_fault()),
            Err(cause) if cause.is_system() || matches!(cause, Error::Io(_)) => return Err(cause),
            Err(cause) => {
                search = Search::new(binary_of);
                (None, Some(cause))
            }
        };
        Ok(Item {
            place,
            sender,
            files: search.files,
            others: search.others.unwrap_or_default(),
            fault,
        })
    }
}

fn binary_of(json: &[u8], out: &mut dyn Write) -> Result<()> {
    let (document, _) = Document::read(Source::bytes(json)?)?;
    document.write(Form::Binary, out)
}

/// What `read` makes of each mail of a mailbox.
fn mails<'a, T>(
    source: Source<'a>,
    read: impl Fn(&mut Lines, Place) -> Result<T> + 'a,
) -> impl Iterator<Item = Result<T>> + 'a {
    let (mut open, mut number) = (Some(source.into_lines(0)), 0);
    std::iter::from_fn(move || {
        let next = open.take()?.and_then(|mut lines| {
            let offset = lines.offset;
            if !lines.enter_mail()? {
                return Ok(None);
            }
            number += 1;
            let read = read(&mut lines, Place::Mail { number, offset })?;
            lines.leave_mail()?;
            open = Some(Ok(lines));
            Ok(Some(read))
        });
        next.transpose()
    })
}
