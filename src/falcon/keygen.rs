//! `ringseal falcon keygen`.

use std::path::{self, PathBuf};

use clap::Args;
use ringseal_falcon::SecretKey;
use serde_json::json;

use crate::{
    context::Context,
    files::{Target, is_dash, with_suffix},
    rings::fingerprint,
    ui::{Exit, Failure, PathText, Result},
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
        if is_dash(name)
            || name.file_name().is_none()
            || name.to_string_lossy().ends_with(path::is_separator)
        {
            return Err(Failure::usage("NAME must name the two files to write")
                .hint("`keys/alice` gives keys/alice.falcon.key and keys/alice.falcon.pub"));
        }
        let paths = [".falcon.key", ".falcon.pub"].map(|suffix| with_suffix(name, suffix));
        let [secret, public] = paths.each_ref().map(|path| {
            let target = Target {
                derived: true,
                ..Target::new(path, self.force)
            };
            target.claim(cx)
        });
        let (secret, public) = (secret?, public?);

        // Both are written before either is put in place, so that a full disk leaves no half pair.
        let key = SecretKey::generate()?;
        let secret = secret.stage_bytes(key.as_bytes(), true)?;
        let public = public.stage_bytes(key.public_key().as_bytes(), false)?;
        secret.commit()?;
        public.commit()?;

        let [secret, public] = paths.map(|path| PathText::new(&path));
        let fingerprint = fingerprint(key.public_key().as_bytes());
        cx.console.result(
            json!({"secret_key": secret, "public_key": public, "fingerprint": fingerprint}),
            || format!("wrote {secret} and {public}, fingerprint {fingerprint}"),
        );
        Ok(Exit::Yes)
    }
}
