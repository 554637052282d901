//! `ringseal falcon aggregate`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::{FileName, Warning, WarningCode, counted};
use ringseal_falcon::{HashedMessage, PublicKey, Signature};
use serde_json::json;

use super::{
    files::{self, ensure_room, failure, signature_of},
    list::{Entry, List},
    verify::{check, reason},
};
use crate::{
    context::Context,
    files::{Target, is_dash},
    threads,
    ui::Exit,
};

/// Replace up to 65,536 signatures with one proof (unaudited, not anonymous)
///
/// LIST has one line for each signature: {"key": PATH, "file": PATH, "signature": PATH}. Paths are
/// relative to LIST, and "signature" is FILE.falcon.sig if it is left out. If any signature is
/// invalid, every such line is named, nothing is written, and the exit code is 1.
///
/// The proof system has had no audit. An aggregate names every signer and does not hide the
/// signatures. It takes 40 bytes for each and a proof of up to 89 KB, so it saves space from about
/// 80 signatures on.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal falcon aggregate list.jsonl -o all.agg
  ringseal falcon verify --aggregate all.agg list.jsonl")]
pub struct Aggregate {
    /// JSON Lines of keys, files and signatures, or - for standard input
    list: PathBuf,
    /// Where to write the aggregate, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
}

type Signed = (PublicKey, HashedMessage, Signature);

impl Aggregate {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        if is_dash(&self.output) {
            cx.console.yield_stdout()?;
        }
        let list = List::read(cx, &self.list)?;
        let memory = || ringseal_falcon::Aggregate::memory_to_prove(list.len());
        ensure_room(threads::pool().install(memory))?;
        let signed = match read_signed(cx, &list, is_dash(&self.output)) {
            Ok(signed) => signed,
            Err(exit) => return Ok(exit),
        };
        let output = cx.output(Target::new(&self.output, self.force))?;
        let aggregate = {
            let _progress = cx.console.progress("proving", 0);
            threads::pool()
                .install(|| ringseal_falcon::Aggregate::prove(&signed))
                .map_err(failure)?
        };

        let (file, len) = (FileName::new(&self.output), aggregate.total_len());
        let input_len: usize = signed.iter().map(|(.., sig)| sig.as_bytes().len()).sum();
        if len > input_len {
            let detail = format!(
                "the aggregate is larger than its signatures, {len} bytes against {input_len}: \
                 it saves space from about 80 on"
            );
            cx.console
                .warn(Warning::new(WarningCode::LargerThanInputs, detail));
            cx.console.heed_warnings()?;
        }
        output.stage_bytes(&aggregate.to_bytes())?.commit()?;
        let json = json!({
            "file": file, "signatures": signed.len(), "bytes": len,
            "input_bytes": input_len, "larger_than_inputs": len > input_len,
        });
        cx.console.result(json, || {
            let signatures = counted(signed.len(), "signature");
            format!("wrote {file}: {signatures} of {input_len} bytes in {len}, salts included")
        });
        Ok(Exit::Yes)
    }
}

/// Every entry, or else the exit code once all that is wrong with any has been printed.
fn read_signed(cx: &Context, list: &List, stdout_taken: bool) -> Result<Vec<Signed>, Exit> {
    let read = |entry: &Entry| {
        let key = files::public_key(cx, &list.resolve(&entry.key)?)?;
        let (file, signature) = (list.resolve(&entry.file)?, signature_named_by(entry));
        let verdict = check(cx, &key, &file, &list.resolve(&signature)?)?;
        Ok(verdict.map(|(message, signature)| (key, message, signature)))
    };
    let outcomes = list.map(cx, |_, entries| entries.iter().map(read).collect());
    let (mut signed, mut exit) = (Vec::with_capacity(list.len()), Exit::Yes);
    for (entry, outcome) in list.entries().iter().zip(outcomes) {
        match outcome {
            Ok(Ok(valid)) => signed.push(valid),
            Ok(Err(cause)) => {
                let (line, file) = (entry.line, FileName::new(&entry.file));
                let signature = FileName::new(signature_named_by(entry));
                let json = json!({
                    "line": line, "file": file, "signature": signature,
                    "valid": false, "reason": reason(cause),
                });
                let text = format!("line {line}: {signature}: INVALID: {cause}");
                match stdout_taken {
                    true => cx
                        .console
                        .warn(Warning::new(WarningCode::InvalidSignature, text)),
                    false => cx.console.result(json, || text),
                }
                exit = exit.max(Exit::No);
            }
            Err(error) => exit = cx.console.fail(error),
        }
    }
    if exit == Exit::Yes {
        return Ok(signed);
    }
    let (bad, all) = (list.len() - signed.len(), counted(list.len(), "line"));
    let detail = format!("nothing was written: mend or remove {bad} of {all}");
    cx.console
        .warn(Warning::new(WarningCode::NothingWritten, detail));
    Err(exit)
}

fn signature_named_by(entry: &Entry) -> PathBuf {
    (entry.signature.clone()).unwrap_or_else(|| signature_of(&entry.file))
}
