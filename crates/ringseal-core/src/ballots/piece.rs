//! The ballots in one file, or in one mail of a mailbox.

use std::ops::Deref;

use super::source::{BallotSource, Fault};
use crate::{
    error::Result,
    format::{Code, Source, armor, text::mentions},
    kind::Kind,
    mail::{Found, Inbox, Place},
    reason::Reason,
    shown::FileName,
};

/// The most of ringseal's files in one piece. That is room for a reply that quotes earlier ballots.
const MAX_FILES: usize = 8;

/// A file, or one mail of a mailbox.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Piece<F> {
    pub file: F,
    pub place: Place,
}

/// Why a piece, or something in it, is no ballot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    /// It may have been one, but is damaged, too large or not readable.
    Lost(Reason),
    /// It shows no sign of one.
    Junk(Reason),
    /// It holds only other kinds of ringseal's files.
    OtherKind,
}

impl From<Flaw> for Reason {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::Lost(reason) | Flaw::Junk(reason) => reason,
            Flaw::OtherKind => Self::Malformed,
        }
    }
}

impl<F: Deref<Target: BallotSource>> Piece<F> {
    /// What a report calls it.
    pub fn name(&self) -> FileName {
        self.place.name(&self.file.name())
    }

    /// What `parse` makes of each distinct file of these `kinds` in it, and any flaws: never nothing.
    /// Unless it is a mail, it may have `most` bytes. An error is the machine's.
    pub fn read<T>(
        &self,
        kinds: &[Kind],
        most: u64,
        parse: impl Fn(&Found) -> Result<T>,
    ) -> Result<Vec<Result<T, Flaw>>> {
        let flaw_of = |fault| match fault {
            Fault::Ballot(reason) => Ok(Err(Flaw::Lost(reason))),
            Fault::Machine(cause) => Err(cause.in_file(self.name())),
        };
        let source = match self.file.signature() {
            Ok(source) => source,
            Err(fault) => return Ok(vec![flaw_of(fault)?]),
        };
        let is_mail = source.is_mail();
        if !is_mail && source.is_longer_than(most) {
            return Ok(vec![Err(oversized(&source, kinds))]);
        }
        let inbox = Inbox::new().max_file_len(most).max_files(MAX_FILES);
        let item =
            (inbox.item_at(source, self.place)).map_err(|cause| cause.in_file(self.name()))?;
        let is_wanted = |file: &&Found| file.kind().is_none_or(|kind| kinds.contains(&kind));
        let parsed = item.files.iter().filter(is_wanted).map(parse);
        let outcomes = parsed.chain(item.fault.map(Err)).map(|each| match each {
            Ok(ballot) => Ok(Ok(ballot)),
            Err(cause) => flaw_of(cause.into()),
        });
        let outcomes = outcomes.collect::<Result<Vec<_>>>()?;
        Ok(match item.files.is_empty() {
            _ if !outcomes.is_empty() => outcomes,
            true if is_mail => vec![Err(Flaw::Junk(Reason::NoBallot))],
            true => vec![Err(Flaw::Junk(Reason::Malformed))],
            false => vec![Err(Flaw::OtherKind)],
        })
    }
}

/// Judges a file that is too large to be read by its start.
fn oversized(source: &Source, kinds: &[Kind]) -> Flaw {
    let start = source.start();
    let is_named = |kind: &Kind| {
        let label = armor::label(*kind).replace(' ', "");
        mentions(start, &format!("RINGSEAL{label}"))
            || mentions(start, &format!("\"type\":\"{}\"", kind.name()))
    };
    match Code::peek(start) {
        Some(code) if !kinds.contains(&code.kind()) => Flaw::OtherKind,
        None if !kinds.iter().any(is_named) => Flaw::Junk(Reason::TooLarge),
        _ => Flaw::Lost(Reason::TooLarge),
    }
}
