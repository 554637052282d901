//! `ringseal election trustee`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use ringseal_core::FileName;
use ringseal_election::TrusteeKey;
use serde_json::json;

use crate::{
    context::Context,
    files::{Staged, Target, check_key_name, with_suffix},
    keys::{ask_new_passphrase, read_passphrase},
    ui::Exit,
};

/// Make a trustee's keys for one election: NAME.trustee.key, which is secret, and NAME.trustee.pub
///
/// Trustees keep the answers sealed until the close. Her release gives a trustee's key away, so she
/// needs a new one for every election, even one with the same title.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal election trustee ann --title 'Board 2027' --passphrase")]
pub struct Trustee {
    /// The trustee's name, and the start of the files' names
    name: PathBuf,
    /// The election's title, as its description has it
    #[arg(long, value_name = "TEXT")]
    title: String,
    /// Ask for a passphrase, and encrypt the key with it
    #[arg(long, conflicts_with = "passphrase_file")]
    passphrase: bool,
    /// Encrypt the key with the passphrase in this file
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,
    /// Replace existing files
    #[arg(long)]
    force: bool,
}

impl Trustee {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        check_key_name(&self.name)?;
        let name = FileName::new(self.name.file_name().unwrap_or_default()).as_member_name();
        let key = TrusteeKey::generate(&name, &self.title)?;
        let from_file = |path: &Path| read_passphrase(cx, path, None);
        let mut passphrase = self.passphrase_file.as_deref().map(from_file).transpose()?;
        let paths = [".trustee.key", ".trustee.pub"].map(|end| with_suffix(&self.name, end));
        let output = |path| {
            cx.output(Target {
                derived: true,
                ..Target::new(path, self.force)
            })
        };
        let (secret_output, public_output) = (output(&paths[0])?, output(&paths[1])?);
        if self.passphrase {
            passphrase = Some(ask_new_passphrase("give it with --passphrase-file")?);
        }

        let public = key.public_key();
        Staged::commit_pair(
            secret_output.stage_bytes(&key.to_bytes(passphrase.as_ref())?, true)?,
            public_output.stage_bytes(&public.to_bytes()?, false)?,
        )?;
        let ([secret_file, public_file], fingerprint) =
            (paths.map(FileName::new), public.fingerprint());
        let json = json!({
            "secret_key": secret_file, "public_key": public_file, "name": public.name(),
            "title": public.title(), "fingerprint": fingerprint, "encrypted": passphrase.is_some(),
        });
        cx.console.result(json, || {
            format!("wrote {secret_file} and {public_file}, fingerprint {fingerprint}")
        });
        Ok(Exit::Yes)
    }
}
