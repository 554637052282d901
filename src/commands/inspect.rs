//! `ringseal inspect`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::{
    Document, Error, FileName, Form, Kind, Source, escape, scope_field,
    tally::{Count, Part},
};
use serde_json::{Map, Value, json};

use super::falcon;
use crate::{context::Context, ui::Exit};

/// No aggregate is larger.
const MAX_AGGREGATE_LEN: u64 = 4 << 20;

/// Show what a key, ring, signature, claim, tally or election file says of itself
///
/// It needs no passphrase, shows no secret and verifies no proof.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal inspect report.pdf.sig")]
pub struct Inspect {
    /// Any of ringseal's files
    file: PathBuf,
}

type Facts = Vec<(&'static str, Value)>;

impl Inspect {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let progress = cx.console.progress("reading", 0);
        let facts = cx.inputs.open(&self.file)?.read(describe)?;
        drop(progress);

        let file = FileName::new(&self.file);
        let mut json: Map<_, _> = facts
            .iter()
            .map(|(name, value)| (name.to_string(), value.clone()))
            .collect();
        json.extend([
            ("file".into(), json!(file)),
            ("verified".into(), false.into()),
        ]);
        cx.console.result(json, || {
            let lines = facts
                .iter()
                .filter(|(_, value)| !value.is_null())
                .map(|(name, value)| {
                    let value = value.as_str().map_or_else(|| value.to_string(), escape);
                    format!("  {name:<13} {value}\n")
                });
            format!(
                "{file}\n{}Nothing was verified: this is what the file claims.",
                lines.collect::<String>()
            )
        });
        Ok(Exit::Yes)
    }
}

fn describe(source: Source) -> Result<Facts> {
    let (mut facts, form) = if source.election_file().is_some() {
        ringseal_election::facts(source)?
    } else if falcon::starts_aggregate(source.start()) {
        let bytes = source.at_most(MAX_AGGREGATE_LEN)?;
        let facts = falcon::describe(&bytes.ok_or(Error::Limit("no aggregate is this large"))?);
        (
            facts.ok_or(Error::Malformed("the aggregate is damaged".into()))?,
            Form::Binary,
        )
    } else if let Some(facts) = falcon::describe(source.start()) {
        (facts, Form::Binary)
    } else {
        match source.tally_file() {
            Some(kind @ Kind::TallyPart) => (typed(kind, Part::read(source)?.facts()), Form::Json),
            Some(kind) => (typed(kind, Count::facts_of_report(source)?), Form::Json),
            None => Document::read(source).map(|(document, form)| (facts(&document), form))?,
        }
    };
    facts.insert(1, ("format", form.name().into()));
    Ok(facts)
}

fn typed(kind: Kind, facts: Facts) -> Facts {
    [("type", kind.name().into())]
        .into_iter()
        .chain(facts)
        .collect()
}

fn facts(document: &Document) -> Facts {
    let (key_type, own): (_, Facts) = match document {
        Document::PublicKey(key) => (
            Some(key.key_type()),
            vec![("fingerprint", json!(key.fingerprint()))],
        ),
        Document::SecretKey(key) => {
            let costs = key.costs().into_iter().flat_map(|costs| {
                [
                    ("memory_kib", costs.memory_kib()),
                    ("passes", costs.passes()),
                    ("lanes", costs.lanes()),
                ]
            });
            let costs = costs.map(|(name, cost)| (name, cost.into()));
            (
                key.key_type(),
                [("encrypted", key.is_encrypted().into())]
                    .into_iter()
                    .chain(costs)
                    .collect(),
            )
        }
        Document::Ring(ring) => (
            Some(ring.key_type()),
            vec![
                ("members", ring.members().into()),
                ("digest", ring.digest().to_string().into()),
                ("prepared", ring.is_prepared().into()),
            ],
        ),
        Document::Signature(signature) => {
            let mut facts = vec![
                ("ring", signature.ring().to_string().into()),
                ("message", signature.message().to_string().into()),
                ("link_by", signature.scope().link_by().name().into()),
                ("scope", scope_field(signature.scope()).into()),
                ("proof_bytes", signature.proof_len().into()),
            ];
            facts.extend(
                signature
                    .attached_len()
                    .map(|len| ("message_bytes", len.into())),
            );
            (None, facts)
        }
        Document::Claim(claim) => (None, vec![("statement", claim.statement().into())]),
        _ => (None, Vec::new()),
    };
    let scheme = document.scheme().expect("our own files have a scheme");
    let shared = [
        ("scheme", scheme.name().into()),
        (
            "dimension",
            key_type.and_then(|key_type| key_type.dimension()).into(),
        ),
        ("post_quantum", scheme.is_post_quantum().into()),
        ("flaw", scheme.flaw().into()),
    ];
    typed(document.kind(), shared.into_iter().chain(own).collect())
}
