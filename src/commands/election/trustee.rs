//! `ringseal election trustee`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::FileName;
use ringseal_election::{Time, TrusteeKey};

use crate::{
    context::Context,
    keys::{NewPassphraseFlags, PairFiles},
    ui::Exit,
};

/// Make a trustee's keys for one election: NAME.trustee.key, which is secret, and NAME.trustee.pub
///
/// Trustees shuffle the ballots, and keep the answers sealed until the count. A key serves once, in
/// the election that has this title and this closing time.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal election trustee ann --title 'Board 2027' --closes 2027-03-01T18:00:00Z")]
pub struct Trustee {
    /// The trustee's name, and the start of the files' names
    name: PathBuf,
    /// The election's title, as its description has it
    #[arg(long, value_name = "TEXT")]
    title: String,
    /// The election's closing time, as its description has it, such as 2027-03-01T18:00:00Z
    #[arg(long, value_name = "TIME")]
    closes: Time,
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
        let key = TrusteeKey::generate(&name, &self.title, self.closes)?;
        files.outputs(cx)?;
        let passphrase = self.passphrase.get(cx, true)?;

        let public = key.public_key();
        files.write(cx, &key.to_bytes(passphrase.as_ref())?, &public.to_bytes()?)?;
        let (mut json, text) = files.report(public.fingerprint(), passphrase.is_some());
        json["name"] = public.name().into();
        json["title"] = public.title().into();
        json["closes"] = self.closes.to_string().into();
        cx.console.result(json, || text);
        cx.console.advise(files.advice(passphrase.is_some()));
        Ok(Exit::Yes)
    }
}
