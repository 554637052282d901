//! `ringseal open`.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{Error, FileName, Received, Reliance, Shelf, Signature, escape_lines};
use serde_json::json;

use super::verdict::describe;
use crate::{
    context::Context,
    files::{Target, is_dash, is_directory},
    flags::ScopeFlags,
    rings::{RingsFlags, verifying},
    ui::{At, Exit, Failure},
};

/// Verify a pasted, signed message, and give out the message
///
/// FILE is what `sign --attach` wrote, with any greeting, quoting or re-wrapping around it, or a saved
/// mail or a mailbox that holds such texts. Nothing is given out unless the signature is valid, and
/// never anything from outside the armoured block, such as a mail's header. At a terminal the message
/// is shown with its control characters escaped.
///
/// Exits 0 if every signed message is valid, 1 if one is invalid, and 2 if one could not be checked.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal open -r team.ring mail.txt
  ringseal open -r team.ring --scope audit-2027 mail.txt -o report.txt
  ringseal open -r team.ring inbox.mbox -o reports/")]
pub struct Open {
    /// The text, saved mail or mailbox that holds the signed message, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    rings: RingsFlags,
    #[command(flatten)]
    scope: ScopeFlags,
    /// The file to write the message to, or a directory for several [default: standard output, or with --json the field `text`]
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
        let directory = match path {
            Some(path) if !is_dash(path) && is_directory(path)? => Some(path),
            _ => None,
        };
        // In one file or pipe, nothing would show where one signer's words end.
        let takes_several = directory.is_some() || path.is_none_or(is_terminal);
        let (mut only, mut count, mut exit) = (None, 0, Exit::Yes);
        let take = |received| {
            let outcome = match received {
                Received::Signed(place, signature) if takes_several => {
                    count += 1;
                    let own = directory.map(|directory| directory.join(format!("message-{count}")));
                    self.open(cx, &mut shelf, &place, &signature, own.as_deref().or(path))
                }
                Received::Signed(..) if only.is_some() => bail!(
                    Failure::usage("it holds more than one signed message")
                        .hint("name a directory for them with -o, or add --json without -o")
                ),
                Received::Signed(place, signature) => {
                    only = Some((place, signature));
                    return Ok(());
                }
                Received::Skipped(warning) => {
                    cx.console.warn(warning);
                    return Ok(());
                }
                Received::Unread(cause) => Err(cause.into()),
            };
            exit = exit.max(outcome.unwrap_or_else(|error| cx.console.fail(error)));
            Ok(())
        };
        let file = FileName::new(&self.file);
        (cx.inputs.open(&self.file)?).read(|source| Received::for_each(&file, source, take))?;
        if let Some((place, signature)) = only {
            exit = exit.max(self.open(cx, &mut shelf, &place, &signature, path)?);
        }
        Ok(exit)
    }

    /// Without a `path`, the message goes into the JSON.
    fn open(
        &self,
        cx: &Context,
        shelf: &mut Shelf,
        place: &FileName,
        signature: &Signature,
        path: Option<&Path>,
    ) -> Result<Exit> {
        let (message, judged) = verifying(cx, shelf, |shelf| shelf.open(signature))?;
        let (mut json, text) = describe(place, &judged);
        match (message, path) {
            (Some(message), Some(path)) => {
                self.give_out(cx, message, path)?;
                json["output"] = json!(FileName::new(path));
            }
            (Some(message), None) => {
                let not_text = Error::Usage("the message is not UTF-8, so JSON cannot hold it");
                json["text"] = str::from_utf8(message)
                    .map_err(|_| not_text.in_file(place.clone()))
                    .hint("name a file or a directory with -o")?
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
        let shown = is_terminal(path).then(|| {
            // The verdict follows, and must start a line of its own.
            let text = escape_lines(message);
            format!("{}\n", text.strip_suffix('\n').unwrap_or(&text))
        });
        let bytes = shown.as_ref().map_or(message, String::as_bytes);
        output.stage_text(bytes)?.commit()
    }
}

fn is_terminal(path: &Path) -> bool {
    is_dash(path) && io::stdout().is_terminal()
}
