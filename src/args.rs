//! The top of the command line, and the flags that several commands share.

use std::path::PathBuf;

use clap::{
    Args, Parser,
    builder::{PossibleValuesParser, TypedValueParser},
};
use ringseal_format::internal::{Form, scope_from_fields};
use ringseal_scheme::{RingDigest, Scope, internal::Scheme};

use crate::{
    check::Pin,
    commands::Command,
    schemes::SCHEMES,
    ui::{Failure, Result},
};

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
  RINGSEAL_SIMD      portable or avx2: the highest vector path to use
  RAYON_NUM_THREADS  how many threads to use (default: one for each core)
  NO_COLOR           turns colour off";

/// Linkable ring signatures: sign as one of a group, and catch whoever signs twice
#[derive(Parser)]
#[command(name = "ringseal", bin_name = "ringseal", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print every outcome as one JSON object a line
    #[arg(long, global = true, help_heading = "Global options")]
    pub json: bool,
    /// Print nothing but errors
    #[arg(short, long, global = true, help_heading = "Global options")]
    pub quiet: bool,
    /// Use a scheme in a way that a known attack defeats
    #[arg(long, global = true, help_heading = "Global options")]
    pub allow_broken: bool,
}

#[derive(Args)]
pub struct ScopeFlags {
    /// Link within this election, topic or day
    #[arg(long, value_name = "TEXT")]
    scope: Option<String>,
    /// Link within the ring, by key for ever, on one message, or not at all
    #[arg(long, value_name = "KIND", value_parser = ["ring", "scope", "key", "message", "none"])]
    link_by: Option<String>,
}

impl ScopeFlags {
    pub fn pin(&self) -> Result<Pin> {
        let scope = match (self.link_by.as_deref(), self.scope.as_deref()) {
            (None, None) => return Ok(Pin::Any),
            (Some("none"), None) => return Ok(Pin::Unlinkable),
            (_, Some("")) => {
                return Err(Failure::usage("--scope is empty").hint("is a shell variable unset?"));
            }
            (None | Some("scope"), Some(text)) => Scope::text(text)?,
            (Some("scope"), None) => return Err(Failure::usage("--link-by scope needs --scope")),
            (Some(kind), None) => scope_from_fields(kind, None)?,
            (Some(kind), Some(_)) => {
                return Err(Failure::usage(format!(
                    "--scope cannot be used with --link-by {kind}"
                )));
            }
        };
        Ok(Pin::To(scope))
    }
}

#[derive(Args)]
pub struct DigestFlag {
    /// Refuse a ring whose digest is not among those given (repeatable)
    #[arg(long, value_name = "HEX", value_parser = parse_digest)]
    pub ring_digest: Vec<RingDigest>,
}

#[derive(Args)]
pub struct WriteFlags {
    /// The form of the file written [default: json, but binary for a ring not named *.json]
    #[arg(long, value_name = "FORM", value_parser = form_parser())]
    pub format: Option<Form>,
    /// Replace an existing file
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct UnlockFlag {
    /// Read the key's passphrase from this file instead of asking for it
    #[arg(long, value_name = "FILE")]
    pub passphrase_file: Option<PathBuf>,
}

fn parse_digest(text: &str) -> Result<RingDigest, &'static str> {
    let bytes = hex::FromHex::from_hex(text.trim_ascii());
    bytes
        .map(RingDigest::from_bytes)
        .map_err(|_| "a digest is 64 hex digits")
}

pub fn form_parser() -> impl TypedValueParser<Value = Form> {
    one_of(&[Form::Json, Form::Binary], |form| form.name())
}

pub fn scheme_parser() -> impl TypedValueParser<Value = &'static dyn Scheme> {
    one_of(SCHEMES, |scheme| scheme.info().name)
}

fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(&T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(name)).try_map(move |given| {
        values
            .iter()
            .find(|value| name(value) == given)
            .copied()
            .ok_or("unknown value")
    })
}
