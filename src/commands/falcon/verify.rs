//! `ringseal falcon verify`, of signatures or of an aggregate.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{FileName, Fingerprint, counted};
use ringseal_falcon::{Aggregate, HashedMessage, Invalid, PublicKey, Signature, Version};
use serde_json::json;

use super::{
    files::{self, SIGNATURE_SUFFIX, ensure_room, failure, parse_version, signature_of},
    list::List,
    signed_files,
};
use crate::{
    context::Context,
    files::{Named, is_dash},
    threads,
    ui::{At, Code, Exit, Failure},
};

/// Check Falcon-512 signatures, or an aggregate of them (unaudited, not anonymous)
///
/// With -p, reads FILE.falcon.sig. With --aggregate, the one FILE is the LIST that was aggregated:
/// its keys and files are read, in order, and its signatures are not needed. The answer is about the
/// keys that LIST names, so confirm them with their owners. A line may be repeated, so count signers
/// by the number of distinct keys.
///
/// Exits 0 if all is valid, 1 if something is invalid, and 2 if something could not be checked.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal falcon verify -p alice.falcon.pub report.pdf
  ringseal falcon verify --aggregate all.agg list.jsonl")]
pub struct Verify {
    /// The signed files, or with --aggregate the LIST; - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The signer's public key
    #[arg(short, long, value_name = "PUB", required_unless_present = "aggregate")]
    public_key: Option<PathBuf>,
    /// The signature of one FILE, if it is not FILE.falcon.sig
    #[arg(short, long, value_name = "SIG")]
    signature: Option<PathBuf>,
    /// Check this aggregate against LIST
    #[arg(long, value_name = "AGGREGATE", conflicts_with_all = ["public_key", "signature"])]
    aggregate: Option<PathBuf>,
    /// Refuse an aggregate of any other format. One of format 1 takes many times as long, even if it is junk
    #[arg(long, value_name = "N", requires = "aggregate", conflicts_with = "public_key", value_parser = parse_version)]
    format_version: Option<Version>,
}

impl Verify {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        match (&self.public_key, &self.aggregate, &self.files[..]) {
            (Some(key), ..) => self.verify_signatures(cx, key),
            (None, Some(aggregate), [list]) => {
                verify_aggregate(cx, aggregate, list, self.format_version)
            }
            _ => bail!(Failure::usage("--aggregate takes one LIST")),
        }
    }

    fn verify_signatures(&self, cx: &Context, key: &Path) -> Result<Exit> {
        let files = Named::new(&self.files, SIGNATURE_SUFFIX).to_verify();
        match (&self.signature, &files[..]) {
            (Some(_), [_, _, ..]) => {
                let failure = Failure::usage("-s takes one FILE");
                bail!(failure.hint("without it, each needs FILE.falcon.sig"));
            }
            (None, _) if files.iter().copied().any(is_dash) => {
                let failure = Failure::usage("standard input has no FILE.falcon.sig");
                bail!(failure.hint("name it with -s"));
            }
            _ => (),
        }
        let key = files::public_key(cx, key)?;
        let progress = cx.console.progress("verifying", files.len() as u64);
        let outcomes = files.iter().map(|file| {
            let signature = (self.signature.clone()).unwrap_or_else(|| signature_of(file));
            let verdict = check(cx, &key, file, &signature);
            progress.advance(1);
            match verdict {
                Ok(verdict) => report_signature(cx, &key, file, verdict.map(drop)),
                Err(error) => cx.console.fail(error),
            }
        });
        Ok(outcomes.fold(Exit::Yes, Exit::max))
    }
}

/// Reads a signature and its message, and returns them if it is valid.
pub fn check(
    cx: &Context,
    key: &PublicKey,
    file: &Path,
    signature: &Path,
) -> Result<Result<(HashedMessage, Signature), Invalid>> {
    let message = cx.inputs.open(file)?;
    let signature = match files::signature(cx, signature)? {
        Ok(signature) => signature,
        Err(cause) => return Ok(Err(cause)),
    };
    let message = files::hashed_message(&message, signature.salt())?;
    let verdict = key.verify_imported(&message, signature);
    Ok(verdict.map(|signature| (message, signature)))
}

/// The `reason` field of the JSON output. These names are a promise to scripts.
pub fn reason(cause: Invalid) -> &'static str {
    match cause {
        Invalid::Count => "other-count",
        Invalid::Proof | Invalid::ProofFormat => "bad-proof",
        _ => "bad-signature",
    }
}

fn report_signature(
    cx: &Context,
    key: &PublicKey,
    file: &Path,
    verdict: Result<(), Invalid>,
) -> Exit {
    let (file, key) = (FileName::new(file), Fingerprint::of(key.as_bytes()));
    match verdict {
        Ok(()) => cx.console.result(
            json!({"file": file, "valid": true, "fingerprint": key}),
            || format!("{file}: valid, by the key with fingerprint {key}"),
        ),
        Err(cause) => report_invalid(cx, &file, cause, ""),
    }
    verdict.is_ok().into()
}

fn report_invalid(cx: &Context, file: &FileName, cause: Invalid, detail: &str) {
    let json = json!({"file": file, "valid": false, "reason": reason(cause)});
    (cx.console).result(json, || format!("{file}: INVALID: {cause}{detail}"));
}

fn verify_aggregate(cx: &Context, path: &Path, list: &Path, only: Option<Version>) -> Result<Exit> {
    // What is cut off here would only have made a proof that is too long longer still.
    let mut bytes = Vec::new();
    cx.inputs.open(path)?.stream(|reader| {
        reader
            .take(Aggregate::MAX_LEN as u64)
            .read_to_end(&mut bytes)
    })?;
    let aggregate = Aggregate::from_bytes(&bytes).map_err(failure).at(path)?;
    if let Some(only) = only.filter(|&only| only != aggregate.version()) {
        let [found, only] = [aggregate.version(), only].map(u8::from);
        let detail =
            format!("the aggregate is of format {found}, and --format-version asks for {only}");
        bail!(Failure::new(Code::Unsupported, detail).at(path));
    }
    let list = List::read(cx, list)?;
    let (file, salts) = (FileName::new(path), aggregate.salts());
    if salts.len() != list.len() {
        let counts = format!(
            ": it holds {}, and the list has {}",
            salts.len(),
            list.len()
        );
        report_invalid(cx, &file, Invalid::Count, &counts);
        return Ok(Exit::No);
    }

    ensure_room(threads::pool().install(|| aggregate.memory_to_verify()))?;
    let signed = signed_files::read(cx, &list, salts)?;
    let verdict = {
        let _progress = cx.console.progress("verifying", 0);
        threads::pool().install(|| aggregate.verify(&signed))
    };
    match verdict {
        Ok(()) => {
            let (count, keys) = (salts.len(), signed.iter().map(|(key, _)| key));
            let keys = PublicKey::count_distinct(keys);
            let json =
                json!({"file": file, "valid": true, "signatures": count, "distinct_keys": keys});
            let (count, keys) = (counted(count, "signature"), counted(keys, "distinct key"));
            (cx.console).result(json, || format!("{file}: valid, {count} by {keys}"));
        }
        Err(cause) => report_invalid(cx, &file, cause, ""),
    }
    Ok(verdict.is_ok().into())
}
