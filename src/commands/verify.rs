//! `ringseal verify`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use ringseal_core::{FileName, Likeness, Reliance, Shelf, Signature, Source};

use super::verdict::describe;
use crate::{
    context::Context,
    files::{Named, SIGNATURE_SUFFIX, is_regular_file, metadata_at, signature_of, signed_by},
    flags::ScopeFlags,
    process::keep_freed_memory,
    rings::{RingsFlags, verifying},
    ui::{At, Exit},
};

/// The bytes after which no more signatures are read into a batch.
const BATCH_BYTES: usize = 8 << 20;

/// Check that a member of the ring signed each file
///
/// Reads FILE.sig. Exits 0 if every signature is valid, 1 if one is invalid, and 2 if one could not
/// be checked. With --scope or --link-by, a signature made in another scope is invalid.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal verify -r team.ring report.pdf
  ringseal verify -r rings/ --json dist/*")]
pub struct Verify {
    /// The signed files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rings: RingsFlags,
    /// The signature of one FILE, if it is not FILE.sig
    #[arg(short, long, value_name = "SIG")]
    signature: Option<PathBuf>,
    #[command(flatten)]
    scope: ScopeFlags,
}

impl Verify {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let files =
            Named::new(&self.files, SIGNATURE_SUFFIX).to_verify(self.signature.as_deref())?;
        let pin = self.scope.pin()?;
        let mut shelf = self.rings.open(cx, Reliance::Signatures, pin)?;
        let progress =
            (files.len() > 1).then(|| cx.console.progress("verifying", files.len() as u64));
        keep_freed_memory();
        let (mut files, mut exit) = (files.into_iter().peekable(), Exit::Yes);
        while files.peek().is_some() {
            let batch = self.read_batch(cx, &mut files);
            let read = batch.iter().filter_map(|(_, signed)| signed.as_ref().ok());
            let read: Vec<_> = read
                .map(|(signature, likeness)| (signature, *likeness))
                .collect();
            let mut outcomes = verifying(cx, &mut shelf, |shelf| shelf.judge(&read))?.into_iter();
            progress.iter().for_each(|bar| bar.advance(batch.len()));
            for (file, signed) in batch {
                let reported = signed.and_then(|_| {
                    let judged = outcomes.next().expect("one outcome for each")?;
                    let (json, text) = describe(&FileName::new(file), &judged);
                    cx.report(judged.scheme, json, || text);
                    Ok(judged.verdict.is_ok().into())
                });
                exit = exit.max(reported.unwrap_or_else(|error| cx.console.fail(error)));
            }
        }
        Ok(exit)
    }

    fn read_batch<'a>(
        &self,
        cx: &Context,
        files: &mut impl Iterator<Item = &'a Path>,
    ) -> Vec<(&'a Path, Result<(Signature, Likeness)>)> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while batch.len() < Shelf::BATCH_LEN
            && bytes < BATCH_BYTES
            && let Some(file) = files.next()
        {
            let signed = self.read(cx, file);
            if let Ok((signature, _)) = &signed {
                bytes += signature.proof_len() + signature.attached_len().unwrap_or(0);
            }
            batch.push((file, signed));
        }
        batch
    }

    fn read(&self, cx: &Context, file: &Path) -> Result<(Signature, Likeness)> {
        let message = cx.inputs.open(file)?;
        let signature = match &self.signature {
            Some(path) => cx.inputs.open(path),
            None => (cx.inputs.open(&signature_of(file)))
                .or_else(|error| Err(error).hint(what_was_meant(file)?)),
        };
        let signature = signature?.read(Signature::read)?;
        let likeness = message.message(&cx.console)?.likeness(signature.message());
        Ok((signature, likeness))
    }
}

/// The advice for a `file` that has no signature beside it.
fn what_was_meant(file: &Path) -> Result<String> {
    let itself = is_regular_file(file)?.then(|| Source::open(file).and_then(Signature::read));
    let Some(Ok(signature)) = itself else {
        return Ok(
            "name the signed FILE, with FILE.sig beside it or its signature after -s".into(),
        );
    };
    let name = FileName::new(file);
    let start = format!("{name} is itself a signature: name the file that it signs");
    Ok(match signed_by(file) {
        _ if signature.attached_len().is_some() => {
            format!("{name} holds a message and its signature: give it to `ringseal open`")
        }
        Some(signed) if metadata_at(&signed)?.is_some() => {
            format!("{start}, {}", FileName::new(signed))
        }
        _ => format!("{start}, and add -s {name}"),
    })
}
