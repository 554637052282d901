//! `ringseal convert`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::{Document, FileName, Form};
use serde_json::json;

use crate::{context::Context, files::Target, flags::form_parser, ui::Exit};

/// Rewrite a key, ring, signature or claim as JSON, binary or armoured text
///
/// Nothing is lost in any form, and an encrypted key needs no passphrase.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal convert team.ring --format json -o team.json")]
pub struct Convert {
    /// The file to read
    file: PathBuf,
    /// The form to write
    #[arg(long, value_name = "FORM", value_parser = form_parser())]
    format: Form,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
}

impl Convert {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let progress = cx.console.progress("converting", 0);
        let (document, _) = cx.inputs.open(&self.file)?.read(Document::read)?;
        let replaces = match &document {
            Document::Ring(ring) => Some(ring.digest()),
            _ => None,
        };
        let target = Target {
            replaces,
            ..Target::new(&self.output, self.force)
        };
        cx.output(target)?.write(&document, Some(self.format))?;
        drop(progress);

        let (file, kind, form) = (
            FileName::new(&self.output),
            document.kind(),
            self.format.name(),
        );
        let json = json!({"file": file, "type": kind.name(), "format": form});
        cx.report(
            document.scheme().expect("our own files have a scheme"),
            json,
            || format!("{file}: {kind}, as {form}"),
        );
        Ok(Exit::Yes)
    }
}
