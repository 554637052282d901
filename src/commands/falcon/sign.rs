//! `ringseal falcon sign`.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::FileName;
use ringseal_falcon::{SecretKey, Signature};
use serde_json::json;

use super::files::{self, SIGNATURE_SUFFIX, failure, signature_of};
use crate::{
    context::Context,
    files::{Named, Target, is_dash},
    ui::{At, Exit, Failure},
};

/// Sign files with a Falcon-512 key (not anonymous)
///
/// Writes FILE.falcon.sig, replacing an earlier Falcon signature. Each file is held in memory while it
/// is signed.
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
    /// Replace an existing file that is not a Falcon signature
    #[arg(long)]
    force: bool,
}

impl Sign {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let files = Named::new(&self.files, SIGNATURE_SUFFIX).to_sign(&cx.console);
        if self.output.is_some() && files.len() > 1 {
            let failure = Failure::usage("-o takes one FILE");
            bail!(failure.hint("without it, each gets FILE.falcon.sig"));
        }
        if files.iter().any(|file| is_dash(&self.output_for(file))) {
            cx.console.yield_stdout()?;
        }
        let key = files::secret_key(cx, &self.key)?;

        // All are read first, so that no signature can replace a file that is yet to be signed.
        let progress = cx.console.progress("signing", files.len() as u64);
        let signatures = files.iter().map(|file| sign(cx, &key, file));
        let signatures: Vec<_> = signatures.inspect(|_| progress.advance(1)).collect();
        drop(progress);

        let outcomes = files.iter().zip(signatures).map(|(file, signature)| {
            match signature.and_then(|signature| self.write(cx, file, &signature)) {
                Ok(()) => Exit::Yes,
                Err(error) => cx.console.fail(error),
            }
        });
        Ok(outcomes.fold(Exit::Yes, Exit::max))
    }

    fn output_for(&self, file: &Path) -> PathBuf {
        let derived = || match is_dash(file) {
            true => file.into(),
            false => signature_of(file),
        };
        self.output.clone().unwrap_or_else(derived)
    }

    fn write(&self, cx: &Context, file: &Path, signature: &Signature) -> Result<()> {
        let path = self.output_for(file);
        let mut target = Target {
            derived: self.output.is_none(),
            ..Target::new(&path, self.force)
        };
        target.force |=
            target.existing(|old| Ok(Signature::from_bytes(old.start()).is_ok()))? == Some(true);
        cx.output(target)?
            .stage_bytes(signature.as_bytes(), false)?
            .commit()?;
        let (file, path) = (FileName::new(file), FileName::new(&path));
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
    read.and_then(|_| Ok(key.sign(&message).map_err(failure)?))
}
