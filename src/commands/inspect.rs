//! `ringseal inspect`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::{Facts, FileName, Form, Source, escape};
use serde_json::{Value, json};

use crate::{context::Context, ui::Exit};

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

impl Inspect {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let progress = cx.console.progress("reading", 0);
        let facts = cx.inputs.open(&self.file)?.read(describe)?;
        drop(progress);

        let file = FileName::new(&self.file);
        let mut json = Value::from_iter(facts.iter().cloned());
        json["file"] = json!(file);
        json["verified"] = false.into();
        cx.console.result(json, || {
            let lines = facts
                .iter()
                .filter(|(_, value)| !value.is_null())
                .map(|(name, value)| {
                    let value = value.as_str().map_or_else(|| value.to_string(), escape);
                    format!("  {name:<13} {value}\n")
                });
            format!(
                "{file}\n{}Nothing was verified: this is what the file says of itself.",
                lines.collect::<String>()
            )
        });
        Ok(Exit::Yes)
    }
}

fn describe(source: Source) -> Result<Facts> {
    let (mut facts, form) = if source.other_kind().is_some() {
        ringseal_election::facts(source)?
    } else if ringseal_falcon::is_falcon(&source) {
        (ringseal_falcon::facts(source)?, Form::Binary)
    } else {
        ringseal_core::facts(source)?
    };
    facts.insert(1, ("format", form.name().into()));
    Ok(facts)
}
