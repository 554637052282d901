//! `ringseal falcon sign`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::Args;
use ringseal_falcon::{SecretKey, Signature};
use serde_json::json;

use super::{input, signature_of, without_signatures};
use crate::{
    context::Context,
    files::{Target, is_dash},
    ui::{Code, Exit, Failure, PathText, Result},
};

/// The signer takes its message from memory.
const MAX_MESSAGE_LEN: usize = 1 << 30;

/// Sign files with a Falcon-512 key (not anonymous)
///
/// Writes FILE.falcon.sig, replacing an earlier Falcon signature. A file may be up to 1 GiB.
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
        let files = without_signatures(&self.files);
        if self.output.is_some() && files.len() > 1 {
            let failure = Failure::usage("-o takes one FILE");
            return Err(failure.hint("without it, each gets FILE.falcon.sig"));
        }
        if files.iter().any(|file| is_dash(&self.output_for(file))) {
            cx.console.yield_stdout()?;
        }
        let key = input::secret_key(cx, &self.key)?;

        // All are read first, so that no signature can replace a file that is yet to be signed.
        let progress = cx.console.progress("signing", files.len() as u64);
        let signatures = files.iter().map(|file| sign(cx, &key, file));
        let signatures: Vec<_> = signatures.inspect(|_| progress.advance(1)).collect();
        drop(progress);

        let outcomes = files.iter().zip(signatures).map(|(file, signature)| {
            match signature.and_then(|signature| self.write(cx, file, &signature)) {
                Ok(()) => Exit::Yes,
                Err(failure) => cx.console.fail(&failure),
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
        let target = Target {
            derived: self.output.is_none(),
            ..Target::new(&path, self.force || holds_signature(&path))
        };
        target
            .claim(cx)?
            .stage_bytes(signature.as_bytes(), false)?
            .commit()?;
        let (file, path) = (PathText::new(file), PathText::new(&path));
        let json = json!({"file": file, "signature": path});
        cx.console.result(json, || format!("wrote {path}"));
        Ok(())
    }
}

fn sign(cx: &Context, key: &SecretKey, file: &Path) -> Result<Signature> {
    let message = input::whole(cx, file, MAX_MESSAGE_LEN)?.ok_or_else(|| {
        Failure::new(Code::Limit, "the file is larger than the limit of 1 GiB")
            .hint("sign a file that holds its checksum")
            .at(file)
    })?;
    Ok(key.sign(&message)?)
}

fn holds_signature(path: &Path) -> bool {
    let could_be = |file: fs::Metadata| file.is_file() && file.len() <= Signature::MAX_LEN as u64;
    path.metadata().is_ok_and(could_be)
        && fs::read(path).is_ok_and(|bytes| Signature::from_bytes(&bytes).is_ok())
}
