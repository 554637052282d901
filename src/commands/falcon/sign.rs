//! `ringseal falcon sign`.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::Args;
use ringseal_core::FileName;
use ringseal_falcon::{SecretKey, Signature};
use serde_json::json;

use crate::{
    context::Context,
    files::{Named, ToSign},
    ui::{At, Exit},
};

/// Sign files with a Falcon-512 key (not anonymous)
///
/// Writes FILE.falcon.sig. Each file is held in memory while it is signed.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal falcon sign -k alice.falcon.key report.pdf")]
pub struct Sign {
    /// The files to sign, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Your secret key
    #[arg(short, long)]
    key: PathBuf,
    /// Where to write the signature of one FILE, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
}

impl Sign {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let named = Named::new(&self.files, Signature::SUFFIX);
        let files = named.to_sign(self.output.as_deref(), &cx.console)?;
        let key = cx
            .inputs
            .open(&self.key)?
            .read_secret(&cx.console, SecretKey::read)?;

        // All are read first, so that no signature can replace a file that is yet to be signed.
        let progress = cx.console.progress("signing", files.len() as u64);
        let signatures = files.iter().map(|job| sign(cx, &key, job.file));
        let signatures: Vec<_> = signatures.inspect(|_| progress.advance(1)).collect();
        drop(progress);

        let outcomes = files.iter().zip(signatures).map(|(job, signature)| {
            match signature.and_then(|signature| self.write(cx, job, &signature)) {
                Ok(()) => Exit::Yes,
                Err(error) => cx.console.fail(error),
            }
        });
        Ok(outcomes.fold(Exit::Yes, Exit::max))
    }

    fn write(&self, cx: &Context, job: &ToSign, signature: &Signature) -> Result<()> {
        let output = cx.output(job.target(self.force))?;
        output.stage_bytes(signature.as_bytes())?.commit()?;
        let (file, path) = (FileName::new(job.file), FileName::new(&job.output));
        let json = json!({"file": file, "signature": path});
        cx.console.result(json, || format!("wrote {path}"));
        Ok(())
    }
}

fn sign(cx: &Context, key: &SecretKey, file: &Path) -> Result<Signature> {
    // The signer cannot take its message in parts.
    let mut message = Vec::new();
    let read = cx
        .inputs
        .open(file)?
        .stream(|reader| match reader.read_to_end(&mut message) {
            Err(cause) if cause.kind() == ErrorKind::OutOfMemory => Err(cause)
                .hint("the whole file must fit in memory: sign a file that holds its checksum"),
            outcome => Ok(outcome?),
        });
    read.and_then(|_| Ok(key.sign(&message)?))
}
