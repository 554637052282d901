//! The top of the command line.

use clap::Parser;

use crate::{commands::Command, ui::OutputFlags};

const AFTER_HELP: &str = "\
Example:
  ringseal keygen alice
  ringseal ring build keys/ -o team.ring
  ringseal sign -k alice.key -r team.ring report.pdf
  ringseal verify -r team.ring report.pdf

Exit codes:
  0  yes: done, valid, linked, threshold met
  1  no: invalid, not linked, threshold not met
  2  could not answer: usage, a missing or malformed file, a refusal

Environment:
  RINGSEAL_SIMD      portable, aesni or avx2: the highest vector path to use
  RAYON_NUM_THREADS  how many threads to use (default: one for each core)
  NO_COLOR           turns colour off";

/// Linkable ring signatures: sign as one of a group, and catch whoever signs twice
#[derive(Parser)]
#[command(name = "ringseal", bin_name = "ringseal", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub output: OutputFlags,
    /// Use a scheme in a way that a known attack defeats
    #[arg(long, global = true, help_heading = "Global options")]
    pub allow_broken: bool,
}
