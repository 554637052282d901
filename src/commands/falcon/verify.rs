//! `ringseal falcon verify`, of signatures or of an aggregate.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{FileName, Fingerprint, counted, ensure_room};
use ringseal_falcon::{Aggregate, HashedMessage, Invalid, PublicKey, Signature, Version};
use serde_json::json;

use super::list;
use crate::{
    context::Context,
    files::{Named, with_suffix},
    threads,
    ui::{Code, Exit, Failure},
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

fn parse_version(text: &str) -> Result<Version, &'static str> {
    let number = text.parse::<u8>().ok();
    (number.and_then(Version::from_repr)).ok_or("the versions are 1 and 2")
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
        let files =
            Named::new(&self.files, Signature::SUFFIX).to_verify(self.signature.as_deref())?;
        let key = cx.inputs.open(key)?.read(PublicKey::read)?;
        let progress = cx.console.progress("verifying", files.len() as u64);
        let outcomes = files.iter().map(|file| {
            let signature = self.signature.clone();
            let signature = signature.unwrap_or_else(|| with_suffix(file, Signature::SUFFIX));
            let exit = verify_signature(cx, &key, file, &signature);
            progress.advance(1);
            exit.unwrap_or_else(|error| cx.console.fail(error))
        });
        Ok(outcomes.fold(Exit::Yes, Exit::max))
    }
}

fn verify_signature(cx: &Context, key: &PublicKey, path: &Path, signature: &Path) -> Result<Exit> {
    let (message, file) = (cx.inputs.open(path)?, FileName::new(path));
    let signature = match cx.inputs.open(signature)?.read(Signature::read)? {
        Ok(signature) => signature,
        Err(cause) => return Ok(invalid(cx, &file, cause, "")),
    };
    let message = message.stream(|reader| HashedMessage::from_reader(signature.salt(), reader))?;
    if let Err(cause) = key.verify_imported(&message, signature) {
        return Ok(invalid(cx, &file, cause, ""));
    }
    let key = Fingerprint::of(key.as_bytes());
    let json = json!({"file": file, "valid": true, "fingerprint": key});
    (cx.console).result(json, || {
        format!("{file}: valid, by the key with fingerprint {key}")
    });
    Ok(Exit::Yes)
}

fn invalid(cx: &Context, file: &FileName, cause: Invalid, detail: &str) -> Exit {
    let json = json!({"file": file, "valid": false, "reason": cause.reason()});
    (cx.console).result(json, || format!("{file}: INVALID: {cause}{detail}"));
    Exit::No
}

fn verify_aggregate(cx: &Context, path: &Path, list: &Path, only: Option<Version>) -> Result<Exit> {
    let aggregate = cx.inputs.open(path)?.stream(|file| Aggregate::read(file))?;
    if let Some(only) = only.filter(|&only| only != aggregate.version()) {
        let [found, only] = [aggregate.version(), only].map(|version| version as u8);
        let detail =
            format!("the aggregate is of format {found}, and --format-version asks for {only}");
        bail!(Failure::new(Code::Unsupported, detail).at(path));
    }
    let (list, file) = (list::read(cx, list)?, FileName::new(path));
    let (count, listed) = (aggregate.salts().len(), list.entries().len());
    if count != listed {
        let counts = format!(": it holds {count}, and the list has {listed}");
        return Ok(invalid(cx, &file, Invalid::Count, &counts));
    }

    let pool = threads::pool();
    ensure_room(pool.install(|| aggregate.memory_to_verify()))?;
    let progress = cx.console.progress("reading", count as u64);
    let hashed = pool.install(|| list.hashed(aggregate.salts(), &|done| progress.advance(done)));
    let hashed = match hashed {
        Ok(hashed) => hashed,
        Err(bad) => {
            for (entry, unusable) in bad {
                cx.console.fail(list::failure(entry, unusable));
            }
            return Ok(Exit::Failed);
        }
    };
    drop(progress);
    let _progress = cx.console.progress("verifying", 0);
    if let Err(cause) = pool.install(|| aggregate.verify(&hashed)) {
        return Ok(invalid(cx, &file, cause, ""));
    }
    let keys = PublicKey::count_distinct(hashed.iter().map(|(key, _)| key));
    let json = json!({"file": file, "valid": true, "signatures": count, "distinct_keys": keys});
    let (count, keys) = (counted(count, "signature"), counted(keys, "distinct key"));
    (cx.console).result(json, || format!("{file}: valid, {count} by {keys}"));
    Ok(Exit::Yes)
}
