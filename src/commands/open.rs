//! `ringseal open`.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::Args;
use ringseal_core::{Error, FileName, Reliance, Signature, escape_lines};
use serde_json::json;

use super::verdict::describe;
use crate::{
    context::Context,
    files::{Target, is_dash},
    flags::ScopeFlags,
    rings::{RingsFlags, verifying},
    ui::{At, Exit},
};

/// Verify a pasted, signed message, and give out the message
///
/// FILE is what `sign --attach` wrote, with any greeting, quoting or re-wrapping around it. Nothing
/// is given out unless the signature is valid, and never anything from outside the armoured block.
/// At a terminal the message is shown with its control characters escaped.
///
/// Exits 0 if it is valid, 1 if it is invalid, and 2 if it could not be checked.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal open -r team.ring mail.txt
  ringseal open -r team.ring --scope audit-2027 mail.txt -o report.txt")]
pub struct Open {
    /// The text that holds the signed message, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    rings: RingsFlags,
    #[command(flatten)]
    scope: ScopeFlags,
    /// Where to write the message [default: standard output, or with --json the field `text`]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
}

impl Open {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let path = (self.output.as_deref()).or((!cx.console.is_json()).then_some(Path::new("-")));
        if path.is_some_and(is_dash) {
            cx.console.yield_stdout()?;
        }
        let pin = self.scope.pin()?;
        let mut shelf = self.rings.open(cx, Reliance::Signatures, pin)?;
        let signature = cx.inputs.open(&self.file)?.read(Signature::read_attached)?;
        let (message, judged) = verifying(cx, &mut shelf, |shelf| shelf.open(&signature))?;
        let (mut json, text) = describe(&FileName::new(&self.file), &judged);
        match (message, path) {
            (Some(message), Some(path)) => {
                self.give_out(cx, message, path)?;
                json["output"] = json!(FileName::new(path));
            }
            (Some(message), None) => {
                let not_text = Error::Usage("the message is not UTF-8, so JSON cannot hold it");
                json["text"] = str::from_utf8(message)
                    .map_err(|_| not_text)
                    .hint("name a file with -o")?
                    .into();
            }
            (None, _) => {}
        }
        cx.console.remark(&text);
        match message.is_some() && path.is_none() {
            true => cx.console.json_delivery(cx.marked(judged.scheme, json))?,
            false => cx.report(judged.scheme, json, || text),
        }
        Ok(message.is_some().into())
    }

    fn give_out(&self, cx: &Context, message: &[u8], path: &Path) -> Result<()> {
        let output = cx.output(Target::new(path, self.force))?;
        let shown = (is_dash(path) && io::stdout().is_terminal()).then(|| {
            // The verdict follows, and must start a line of its own.
            let text = escape_lines(message);
            format!("{}\n", text.strip_suffix('\n').unwrap_or(&text))
        });
        let bytes = shown.as_ref().map_or(message, String::as_bytes);
        output.stage_text(bytes)?.commit()
    }
}
