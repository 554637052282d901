//! `ringseal falcon keygen`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::Fingerprint;
use ringseal_falcon::SecretKey;

use crate::{context::Context, keys::PairFiles, ui::Exit};

/// Make a Falcon-512 key pair: NAME.falcon.key, which is secret, and NAME.falcon.pub
///
/// The secret key is not encrypted, so that other implementations can read it.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal falcon keygen alice")]
pub struct Keygen {
    /// The files' name, without an extension
    name: PathBuf,
    /// Replace existing files
    #[arg(long)]
    force: bool,
}

impl Keygen {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let files = PairFiles::new(&self.name, ".falcon", self.force)?;
        let key = SecretKey::generate()?;
        let public = key.public_key().as_bytes();
        files.write(cx, key.as_bytes(), public)?;
        let (json, text) = files.report(Fingerprint::of(public), false);
        cx.console.result(json, || text);
        cx.console.advise(files.advice(false));
        Ok(Exit::Yes)
    }
}
