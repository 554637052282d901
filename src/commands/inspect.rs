//! `ringseal inspect`.

use std::path::PathBuf;

use clap::Args;
use ringseal_format::internal::{Document, Error, Form, Secret, scope_text};
use serde_json::{Map, Value, json};

use crate::{
    context::Context,
    falcon,
    files::Contents,
    rings::fingerprint,
    schemes::SCHEMES,
    tally::Part,
    ui::{At, Exit, PathText, Result, escape},
};

/// Show what a key, ring, signature or tally part says of itself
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
        let contents = cx.inputs.open(&self.file)?.any_contents()?;
        let mut form = contents.form();
        let mut facts = match contents {
            Contents::Bytes(bytes) => match Document::parse(&bytes, SCHEMES) {
                Err(Error::TallyPart) => Part::parse(&bytes).at(&self.file)?.facts(),
                Err(cause) => {
                    form = Form::Binary;
                    falcon::describe(&bytes).ok_or(cause).at(&self.file)?
                }
                Ok(document) => facts(&document),
            },
            ring => facts(&ring.parse().at(&self.file)?),
        };
        facts.insert(1, ("format", form.name().into()));
        drop(progress);

        let file = PathText::new(&self.file);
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

fn facts(document: &Document) -> Facts {
    let key_type = document.key_type();
    let info = key_type.scheme.info();
    let mut facts: Facts = vec![
        ("type", document.kind().name().into()),
        ("scheme", info.name.into()),
        ("dimension", key_type.parameters.dimension().into()),
        ("post_quantum", info.post_quantum.into()),
        ("flaw", info.flaw.map(|flaw| flaw.attack).into()),
    ];
    match document {
        Document::PublicKey(public) => facts.push(("fingerprint", fingerprint(&public.key).into())),
        Document::SecretKey(key) => match &key.secret {
            Secret::Plain(_) => facts.push(("encrypted", false.into())),
            Secret::Sealed(sealed) => facts.extend([
                ("encrypted", true.into()),
                ("memory_kib", sealed.costs.memory_kib().into()),
                ("passes", sealed.costs.passes().into()),
                ("lanes", sealed.costs.lanes().into()),
            ]),
        },
        Document::Ring(named) => facts.extend([
            ("members", named.names.len().into()),
            ("digest", named.ring.header().digest.to_string().into()),
            ("prepared", named.ring.prepared().is_some().into()),
        ]),
        Document::Signature(signature) => facts.extend([
            ("ring", signature.ring.to_string().into()),
            ("message", signature.statement.message.to_string().into()),
            ("link_by", signature.statement.scope.link_by().name().into()),
            ("scope", scope_text(&signature.statement.scope).into()),
            ("proof_bytes", signature.proof.len().into()),
        ]),
    }
    facts
}
