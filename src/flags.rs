//! The flags that several commands share.

use std::path::PathBuf;

use anyhow::Result;
use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};
use ringseal_core::{Form, Hash, Pin, RingDigest, Scheme};

use crate::ui::At;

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
        let (link_by, scope) = (self.link_by.as_deref(), self.scope.as_deref());
        Pin::from_names(link_by, scope).hint(match scope {
            Some("") => "is a shell variable unset?",
            _ => "give --scope TEXT, or --link-by ring, key, message or none",
        })
    }
}

#[derive(Args)]
pub struct DigestFlag {
    /// Refuse a ring whose digest is not among those given (repeatable)
    #[arg(long, value_name = "HEX", value_parser = parse_ring_digest)]
    pub ring_digest: Vec<RingDigest>,
    /// Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)
    #[arg(long, value_name = "HEX")]
    pub prepared_digest: Vec<Hash>,
}

#[derive(Args)]
pub struct SeveralKeysFlag {
    /// Accept several keys under one name, though that person then counts once for each
    #[arg(long)]
    pub allow_several_keys: bool,
}

impl SeveralKeysFlag {
    pub fn check(&self, ring: &ringseal_core::Ring) -> Result<()> {
        match self.allow_several_keys {
            true => Ok(()),
            false => Ok(ring.check_one_key_each()?),
        }
    }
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

#[derive(Args)]
pub struct SignerFlags {
    #[command(flatten)]
    pub unlock: UnlockFlag,
    /// Sign with an ML-DSA-65 or -87 key, which lowers it to NIST category 1 for ever
    #[arg(long)]
    pub lower_strength: bool,
}

fn parse_ring_digest(text: &str) -> ringseal_core::Result<RingDigest> {
    text.parse::<Hash>().map(RingDigest::from)
}

pub fn form_parser() -> impl TypedValueParser<Value = Form> {
    let names = Form::ALL.iter().map(|form| form.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Form>())
}

/// The help lists no broken scheme.
pub fn scheme_parser() -> impl TypedValueParser<Value = Scheme> {
    let value = |scheme: Scheme| PossibleValue::new(scheme.name()).hide(scheme.flaw().is_some());
    PossibleValuesParser::new(Scheme::all().map(value)).try_map(|name| name.parse::<Scheme>())
}
