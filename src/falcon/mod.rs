//! `ringseal falcon`: ordinary Falcon-512 signatures, and their aggregation.

mod aggregate;
mod describe;
mod input;
mod keygen;
mod list;
mod sign;
mod verify;

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use clap::Subcommand;
pub use describe::{describe, starts_aggregate};
pub use list::parse_list;
use ringseal_falcon::Error;

use crate::{
    context::Context,
    files::with_suffix,
    ui::{Code, Exit, Failure, Result},
};

const SIGNATURE_SUFFIX: &str = ".falcon.sig";

/// Make and aggregate Falcon-512 signatures (unaudited, not anonymous)
///
/// These are ordinary post-quantum signatures, not ring signatures: each names its signer. Keys and
/// signatures are the raw bytes of round-3 Falcon-512, which other implementations read and write.
#[derive(Subcommand)]
#[command(after_help = "\
Example:
  ringseal falcon keygen alice
  ringseal falcon sign -k alice.falcon.key report.pdf
  ringseal falcon verify -p alice.falcon.pub report.pdf
  ringseal falcon aggregate list.jsonl -o all.agg
  ringseal falcon verify --aggregate all.agg list.jsonl")]
pub enum FalconCommand {
    Keygen(keygen::Keygen),
    Sign(sign::Sign),
    Verify(verify::Verify),
    Aggregate(aggregate::Aggregate),
}

impl FalconCommand {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        match self {
            Self::Keygen(command) => command.run(cx),
            Self::Sign(command) => command.run(cx),
            Self::Verify(command) => command.run(cx),
            Self::Aggregate(command) => command.run(cx),
        }
    }
}

fn signature_of(file: &Path) -> PathBuf {
    with_suffix(file, SIGNATURE_SUFFIX)
}

/// `files` without the signature of any of them, so that a glob can be used twice.
fn without_signatures(files: &[PathBuf]) -> Vec<&Path> {
    let signatures: HashSet<_> = files
        .iter()
        .map(|file| Path::new(".").join(signature_of(file)))
        .collect();
    let is_message = |file: &&Path| !signatures.contains(&Path::new(".").join(file));
    files.iter().map(AsRef::as_ref).filter(is_message).collect()
}

impl From<Error> for Failure {
    fn from(cause: Error) -> Self {
        let with = |code| Self::new(code, cause.to_string());
        match cause {
            Error::BadPublicKey | Error::BadSecretKey | Error::Truncated | Error::Count(0) => {
                with(Code::Malformed)
            }
            Error::NotAggregate => with(Code::Malformed).hint("check the order of the arguments"),
            Error::Version(_) => with(Code::Unsupported).hint("a newer ringseal may read it"),
            Error::Count(_) => with(Code::Limit),
            _ => with(Code::System),
        }
    }
}
