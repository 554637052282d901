//! `ringseal convert`.

use std::path::PathBuf;

use clap::Args;
use ringseal_format::internal::{Document, Form, Kind};
use serde_json::json;

use crate::{
    args::form_parser,
    context::Context,
    files::{Replaces, Target},
    ui::{Exit, PathText, Result},
};

/// Rewrite a key, ring or signature as JSON or binary
///
/// Nothing is lost either way, and an encrypted key needs no passphrase.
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
        let (document, _) = cx.inputs.open(&self.file)?.document(Kind::Ring)?;
        let replaces = match &document {
            Document::Ring(named) => Replaces::Ring(named.ring.header().digest),
            _ => Replaces::Nothing,
        };
        let target = Target {
            replaces,
            ..Target::new(&self.output, self.force)
        };
        target.claim(cx)?.write(&document, Some(self.format))?;
        drop(progress);

        let (file, kind, form) = (
            PathText::new(&self.output),
            document.kind(),
            self.format.name(),
        );
        let json = json!({"file": file, "type": kind.name(), "format": form});
        cx.report(document.key_type().scheme.info(), json, || {
            format!("{file}: {kind}, as {form}")
        });
        Ok(Exit::Yes)
    }
}
