//! `ringseal election trustee`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::FileName;
use ringseal_election::TrusteeKey;

use crate::{
    context::Context,
    keys::{NewPassphraseFlags, PairFiles},
    ui::Exit,
};

/// Make a trustee's keys for one election: NAME.trustee.key, which is secret, and NAME.trustee.pub
///
/// Trustees keep the answers sealed until the close. Her release gives a trustee's key away, so she
/// needs a new one for every election, even one with the same title.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal election trustee ann --title 'Board 2027'")]
pub struct Trustee {
    /// The trustee's name, and the start of the files' names
    name: PathBuf,
    /// The election's title, as its description has it
    #[arg(long, value_name = "TEXT")]
    title: String,
    #[command(flatten)]
    passphrase: NewPassphraseFlags,
    /// Replace existing files
    #[arg(long)]
    force: bool,
}

impl Trustee {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let files = PairFiles::new(&self.name, ".trustee", self.force)?;
        let name = FileName::new(self.name.file_name().unwrap_or_default()).as_member_name();
        let key = TrusteeKey::generate(&name, &self.title)?;
        files.outputs(cx)?;
        let passphrase = self.passphrase.get(cx, true)?;

        let public = key.public_key();
        files.write(cx, &key.to_bytes(passphrase.as_ref())?, &public.to_bytes()?)?;
        let (mut json, text) = files.report(public.fingerprint(), passphrase.is_some());
        json["name"] = public.name().into();
        json["title"] = public.title().into();
        cx.console.result(json, || text);
        cx.console.advise(files.advice(passphrase.is_some()));
        Ok(Exit::Yes)
    }
}
