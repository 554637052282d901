//! The count as JSON, and as a table for people. Neither is built in memory.

use std::{
    fmt::{self, Display, Formatter},
    num::NonZeroUsize,
};

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{
    count::{Count, Status, Total},
    finding::Finding,
};
use crate::{
    ballots::MERGED,
    error::Result,
    format::{Fields, Source, Text, read_json},
    hash::Hash,
    kind::Kind,
    pin::scope_from_fields,
    shown::{counted, quote},
};

/// One long name must not widen every row.
const MAX_COLUMN: usize = 48;

#[derive(Serialize)]
struct Report<'a> {
    ring: Hash,
    link_by: &'a str,
    scope: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    merged: bool,
    valid: usize,
    invalid: usize,
    signers: usize,
    conflicts: usize,
    counted: usize,
    #[serde(flatten)]
    threshold: Option<Threshold>,
    messages: &'a [Total],
    #[serde(serialize_with = "rows")]
    ballots: &'a Count,
}

#[derive(Serialize)]
struct Threshold {
    at_least: NonZeroUsize,
    met: bool,
    met_by: Vec<Hash>,
}

fn rows<S: Serializer>(count: &Count, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Row<'a> {
        #[serde(flatten)]
        finding: &'a Finding,
        status: Status,
    }
    serializer.collect_seq(
        count
            .ballots()
            .map(|(finding, status)| Row { finding, status }),
    )
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let question = &self.part.0.question;
        let threshold = self
            .at_least
            .zip(self.met_by())
            .map(|(at_least, met_by)| Threshold {
                at_least,
                met: !met_by.is_empty(),
                met_by: met_by.iter().map(|message| message.digest).collect(),
            });
        let report = Report {
            ring: question.ring,
            link_by: &question.link_by,
            scope: question.scope.as_deref(),
            merged: self.is_merged(),
            valid: self.valid(),
            invalid: self.invalid(),
            signers: self.signers(),
            conflicts: self.conflicts(),
            counted: self.counted(),
            threshold,
            messages: self.messages(),
            ballots: self,
        };
        report.serialize(serializer)
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let question = &self.part.0.question;
        writeln!(f, "Ring     {}", question.ring)?;
        match &question.scope {
            Some(text) => writeln!(f, "Scope    {}", quote(text))?,
            None => writeln!(f, "Link by  {}", question.link_by)?,
        }
        if self.is_merged() {
            writeln!(f, "{MERGED}")?;
        }
        if !self.messages().is_empty() {
            writeln!(f, "\nSigners  {:64}  Message", "Digest")?;
            for message in self.messages() {
                writeln!(
                    f,
                    "{:7}  {}  {}",
                    message.signers,
                    message.digest,
                    caption(message)
                )?;
            }
        }
        self.write_left_out(f)?;

        let ballots = counted(self.ballots().len(), "ballot");
        writeln!(
            f,
            "\n{ballots}: {} valid, {} invalid",
            self.valid(),
            self.invalid()
        )?;
        let signers = counted(self.signers(), "signer");
        write!(
            f,
            "{signers}: {} counted, {} in conflict",
            self.counted(),
            self.conflicts()
        )?;
        match self.at_least.zip(self.met_by()) {
            Some((least, [])) => write!(f, "\nThe threshold of {least} is NOT met"),
            Some((least, messages)) => {
                let captions: Vec<_> = messages.iter().map(caption).collect();
                write!(
                    f,
                    "\nThe threshold of {least} is met\nMet by {}",
                    captions.join(" and ")
                )
            }
            None => Ok(()),
        }
    }
}

impl Count {
    /// What a JSON report says of itself, by the names that `ringseal inspect` uses.
    ///
    /// Internal to ringseal: this may change in any release.
    #[doc(hidden)]
    pub fn facts_of_report(source: Source) -> Result<Vec<(&'static str, Value)>> {
        let bytes = read_json(source, Kind::TallyReport)?;
        let text = Text::decode(&bytes)?;
        let mut fields = Fields::parse(&text)?;
        let mut facts = vec![("ring", Hash(fields.hex("ring")?).to_string().into())];
        let (link_by, scope) = (fields.string("link_by")?, fields.optional_string("scope")?);
        scope_from_fields(&link_by, scope.as_deref())?;
        facts.extend([("link_by", link_by.into()), ("scope", scope.into())]);
        for name in ["valid", "invalid", "signers", "conflicts", "counted"] {
            facts.push((name, fields.number(name)?.into()));
        }
        Ok(facts)
    }

    fn write_left_out(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let left_out = self
            .ballots()
            .filter(|(_, status)| *status != Status::Counted);
        let mut left_out: Vec<_> = left_out.collect();
        // The ballots of one conflict stand together.
        left_out.sort_unstable_by_key(|(finding, status)| (*status, &finding.link_tag, *finding));
        let widths = left_out
            .iter()
            .map(|(finding, _)| finding.file.to_string().chars().count());
        let Some(width) = widths
            .max()
            .map(|most| most.clamp("Ballot".len(), MAX_COLUMN))
        else {
            return Ok(());
        };
        writeln!(f, "\nLeft out  {:width$}  Why", "Ballot")?;
        for (finding, status) in left_out {
            let tag = finding
                .link_tag
                .map(|tag| tag.to_string())
                .unwrap_or_default();
            let (status, why) = match (finding.reason, finding.line_ends, status) {
                (Some(reason), Some(how), _) => ("invalid", format!("{reason}: {how}")),
                (Some(reason), ..) => ("invalid", reason.to_string()),
                (.., Status::Conflict) => (
                    "conflict",
                    format!("signer {tag:.16} signed different messages"),
                ),
                _ => ("copy", format!("signer {tag:.16} is counted once")),
            };
            writeln!(f, "{status:8}  {:width$}  {why}", finding.file)?;
        }
        Ok(())
    }
}

fn caption(message: &Total) -> String {
    match (&message.text, &message.file) {
        (Some(text), _) => quote(text),
        (None, Some(file)) => format!("(the file {file})"),
        (None, None) => "(too long to show, or not text)".into(),
    }
}
