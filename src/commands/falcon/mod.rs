//! `ringseal falcon`: ordinary Falcon-512 signatures, and their aggregation.

mod aggregate;
mod keygen;
mod list;
mod sign;
mod verify;

use anyhow::Result;
use clap::Subcommand;

use crate::{context::Context, ui::Exit};

/// Make and aggregate Falcon-512 signatures (unaudited, not anonymous)
///
/// These are ordinary post-quantum signatures, not ring signatures: each names its signer. Keys and
/// signatures are the raw bytes of round-3 Falcon-512, which other implementations read and write.
#[derive(Subcommand)]
#[command(
    defer = true,
    after_help = "\
Example:
  ringseal falcon keygen alice
  ringseal falcon sign -k alice.falcon.key report.pdf
  ringseal falcon verify -p alice.falcon.pub report.pdf
  ringseal falcon aggregate list.jsonl -o all.agg
  ringseal falcon verify --aggregate all.agg list.jsonl"
)]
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
