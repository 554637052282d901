//! `ringseal election release`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::{Warning, WarningCode, counted, quote};
use ringseal_election::{Error, StoredTrusteeKey};
use serde_json::json;

use super::{
    ask,
    flags::{BoxDigestFlag, ElectionFlags, OutputFlags, report, warn_of},
};
use crate::{
    context::Context,
    flags::UnlockFlag,
    keys::passphrase_for,
    threads,
    ui::{At, Exit},
};

/// As a trustee, let one closed box be opened
///
/// The release holds your share of the key to every ballot, in this box or not, and nothing takes it
/// back. So release one box only, after the close, once voters have had time to check their receipts.
///
/// It needs --election-digest, or asks you to confirm the digests. Give --box-digest too.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal election release -k ann.trustee.key -e board.election --election-digest HEX board.box --box-digest HEX -o ann.release")]
pub struct Release {
    /// The closed box
    #[arg(value_name = "BOX")]
    ballot_box: PathBuf,
    /// Your trustee's secret key
    #[arg(short, long)]
    key: PathBuf,
    #[command(flatten)]
    election: ElectionFlags,
    #[command(flatten)]
    digest: BoxDigestFlag,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    unlock: UnlockFlag,
}

impl Release {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        self.output.reserve(cx)?;
        let key = (cx.inputs.open(&self.key)?).read_secret(&cx.console, StoredTrusteeKey::read)?;
        let election = self.election.open(cx)?;
        let ballot_box = self.digest.open(cx, &self.ballot_box)?;
        cx.output(self.output.target())?;
        let (digest, ballots) = (ballot_box.digest(), counted(ballot_box.ballots(), "ballot"));
        let shown = format!("box digest      {digest}, with {ballots}\n");
        ask::confirm_digest(&self.election, &election, &shown)?;
        let key = key
            .unlock(|| passphrase_for(cx, &self.unlock, &(&self.key).into()))
            .at(&self.key)?;

        let progress = cx.console.progress("verifying the box", 0);
        let release = match key.release(&election, &ballot_box) {
            outsider @ Err(Error::NotTrustee(_)) => outsider.at(&self.key),
            other => other.at(&self.ballot_box),
        }?;
        let padding = threads::pool().install(|| election.padding(&ballot_box));
        let padding = padding.at(&self.ballot_box)?;
        drop(progress);
        warn_of(cx, padding.map(|warning| warning.about(&self.ballot_box)));
        // Without the election's digest, she has confirmed both at the terminal.
        if self.election.digest.election_digest.is_some() && self.digest.box_digest.is_none() {
            let detail = "there was no --box-digest: publish this release only if the box's digest is the one that was announced to everyone";
            cx.console
                .warn(Warning::new(WarningCode::UnpinnedBox, detail));
        }
        let output = cx.output(self.output.target())?;
        output.stage_text(&release.to_bytes()?)?.commit()?;
        let json = json!({
            "election": election.digest(), "box": digest, "ballots": ballot_box.ballots(),
            "trustee": release.trustee(),
        });
        let text = format!(
            "released {ballots} of {}\nbox digest {digest}",
            quote(election.title())
        );
        Ok(report(cx, self.output.name(), json, text))
    }
}
