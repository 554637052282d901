//! `ringseal falcon aggregate`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::{FileName, Warning, WarningCode, counted, ensure_room};
use ringseal_falcon::{Entry, LineFault};
use serde_json::json;

use super::list;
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

impl Aggregate {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        if is_dash(&self.output) {
            cx.console.yield_stdout()?;
        }
        let (list, pool) = (list::read(cx, &self.list)?, threads::pool());
        let count = list.entries().len();
        ensure_room(pool.install(|| ringseal_falcon::Aggregate::memory_to_prove(count)))?;
        let progress = cx.console.progress("reading", count as u64);
        let signed = match pool.install(|| list.signed(&|done| progress.advance(done))) {
            Ok(signed) => signed,
            Err(bad) => return Ok(self.report_bad(cx, bad, count)),
        };
        drop(progress);
        if self.force {
            list.paths().try_for_each(|path| cx.inputs.include(&path))?;
        }
        let output = cx.output(Target::new(&self.output, self.force))?;
        let progress = cx.console.progress("proving", 0);
        let aggregate = pool.install(|| ringseal_falcon::Aggregate::prove(&signed))?;
        drop(progress);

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

    fn report_bad(&self, cx: &Context, bad: Vec<(&Entry, LineFault)>, count: usize) -> Exit {
        let (mut exit, all) = (Exit::No, counted(count, "line"));
        let summary = format!("nothing was written: mend or remove {} of {all}", bad.len());
        for (entry, fault) in bad {
            let cause = match fault {
                LineFault::Invalid(cause) => cause,
                LineFault::File(unusable) => {
                    exit = cx.console.fail(list::failure(entry, unusable));
                    continue;
                }
            };
            let (line, signature) = (entry.line, FileName::new(entry.signature()));
            let json = json!({
                "line": line, "file": FileName::new(&entry.file), "signature": signature,
                "valid": false, "reason": cause.reason(),
            });
            let text = format!("line {line}: {signature}: INVALID: {cause}");
            match is_dash(&self.output) {
                true => (cx.console).warn(Warning::new(WarningCode::InvalidSignature, text)),
                false => cx.console.result(json, || text),
            }
        }
        (cx.console).warn(Warning::new(WarningCode::NothingWritten, summary));
        exit
    }
}
