//! `ringseal falcon keygen`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::{FileName, Fingerprint};
use ringseal_falcon::SecretKey;
use serde_json::json;

use super::files::failure;
use crate::{
    context::Context,
    files::{Staged, Target, check_key_name, with_suffix},
    ui::Exit,
};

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
        let name = &self.name;
        check_key_name(name)?;
        let paths = [".falcon.key", ".falcon.pub"].map(|suffix| with_suffix(name, suffix));
        let [secret, public] = paths.each_ref().map(|path| {
            let target = Target {
                derived: true,
                ..Target::new(path, self.force)
            };
            cx.output(target)
        });
        let (secret, public) = (secret?, public?);

        // Both are written before either is put in place, so that a full disk leaves no half pair.
        let key = SecretKey::generate().map_err(failure)?;
        let secret = secret.stage_bytes(key.as_bytes(), true)?;
        let public = public.stage_bytes(key.public_key().as_bytes(), false)?;
        Staged::commit_pair(secret, public)?;

        let [secret, public] = paths.map(|path| FileName::new(&path));
        let fingerprint = Fingerprint::of(key.public_key().as_bytes());
        cx.console.result(
            json!({"secret_key": secret, "public_key": public, "fingerprint": fingerprint}),
            || format!("wrote {secret} and {public}, fingerprint {fingerprint}"),
        );
        Ok(Exit::Yes)
    }
}
