//! The count as a table for people.

use std::fmt::{self, Display, Formatter};

use super::count::{Ballot, Count, Message, Status};
use crate::ui::{count, quote};

impl Display for Count<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Ring     {}", self.ring)?;
        match self.scope {
            Some(text) => writeln!(f, "Scope    {}", quote(text))?,
            None => writeln!(f, "Link by  {}", self.link_by)?,
        }
        if !self.messages.is_empty() {
            writeln!(f, "\nSigners  {:64}  Message", "Digest")?;
            self.messages
                .iter()
                .try_for_each(|message| writeln!(f, "{message}"))?;
        }

        let mut left_out: Vec<_> = self
            .ballots
            .iter()
            .filter(|ballot| ballot.status != Status::Counted)
            .collect();
        // The ballots of one conflict stand together.
        left_out.sort_by_key(|ballot| (ballot.status as u8, ballot.finding.link_tag));
        if !left_out.is_empty() {
            let widths = left_out
                .iter()
                .map(|ballot| ballot.finding.file.to_string().chars().count());
            let width = widths.max().unwrap_or(0).clamp("Ballot".len(), MAX_COLUMN);
            writeln!(f, "\nLeft out  {:width$}  Why", "Ballot")?;
            left_out
                .iter()
                .try_for_each(|ballot| writeln!(f, "{}", row(ballot, width)))?;
        }

        let Self {
            valid,
            invalid,
            conflicts,
            counted,
            ..
        } = self;
        writeln!(
            f,
            "\n{}: {valid} valid, {invalid} invalid",
            count(self.ballots.len(), "ballot")
        )?;
        write!(
            f,
            "{}: {counted} counted, {conflicts} in conflict",
            count(self.signers, "signer")
        )?;
        match self.at_least.zip(self.met) {
            Some((least, true)) => write!(f, "\nThe threshold of {least} is met"),
            Some((least, false)) => write!(f, "\nThe threshold of {least} is NOT met"),
            None => Ok(()),
        }
    }
}

/// One long name must not widen every row.
const MAX_COLUMN: usize = 48;

impl Display for Message<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:7}  {}  ", self.signers, self.digest)?;
        match (self.text, self.file) {
            (Some(text), _) => f.write_str(&quote(text)),
            (None, Some(file)) => write!(f, "(the file {file})"),
            (None, None) => f.write_str("(too long to show, or not text)"),
        }
    }
}

fn row(Ballot { finding, status }: &Ballot, width: usize) -> String {
    let tag = finding.link_tag.map(String::from).unwrap_or_default();
    let (status, why) = match (finding.reason, status) {
        (Some(reason), _) => ("invalid", reason.to_string()),
        (None, Status::Conflict) => (
            "conflict",
            format!("signer {tag:.16} signed different messages"),
        ),
        (None, _) => ("copy", format!("signer {tag:.16} is counted once")),
    };
    format!("{status:8}  {:width$}  {why}", finding.file)
}
