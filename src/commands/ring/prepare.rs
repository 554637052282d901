//! `ringseal ring prepare`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::{
    context::Context,
    flags::DigestFlag,
    rings::{RingOutput, open_checked},
    ui::At,
};

/// Do a ring's preprocessing once, in a scheme that has any
///
/// OUT holds the keys too and serves wherever -r does. The prepared data decides who can sign, so
/// it is used only under --prepared-digest, with the digest that this command prints. Without that
/// flag, every command works from the keys.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal ring prepare team.ring -o team-prepared.ring
  ringseal verify -r team-prepared.ring --prepared-digest HEX report.pdf")]
pub struct Prepare {
    /// The ring to prepare
    ring: PathBuf,
    #[command(flatten)]
    digests: DigestFlag,
    #[command(flatten)]
    output: RingOutput,
}

impl Prepare {
    pub fn run(self, cx: &Context) -> Result<()> {
        let _lock = self.output.lock()?;
        let ring = open_checked(cx, &self.ring, &self.digests)?;
        self.output.write(cx, ring, None, true, None).at(&self.ring)
    }
}
