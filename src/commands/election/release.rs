//! `ringseal election release`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{Error as CoreError, counted, quote};
use ringseal_election::{Error, StoredTrusteeKey};
use serde_json::json;

use super::{
    ask,
    flags::{BoxDigestFlag, ElectionFlags, OutputFlags, report},
};
use crate::{
    context::Context,
    files::{Lock, Target, is_dash, is_regular_file},
    flags::UnlockFlag,
    keys::passphrase_for,
    threads,
    ui::{At, Exit, Failure},
};

const MUST_RECORD: &str = "the key's file records its release, so it must be a file with one name, in a folder that you can write to";

/// As a trustee, let one closed box be opened
///
/// The release holds your share of the key to every ballot, in this box or not, and nothing takes it
/// back. So release only after the close, once voters have had time to check their receipts. Your
/// key's file records the box, and then refuses any other.
///
/// It needs --election-digest and --box-digest, or asks at a terminal.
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
        let _lock = Lock::on(&self.key).hint(MUST_RECORD)?;
        let mut key =
            (cx.inputs.open(&self.key)?).read_secret(&cx.console, StoredTrusteeKey::read)?;
        let election = self.election.open(cx)?;
        let ballot_box = self.digest.open(cx, &election, &self.ballot_box)?;
        // Refuse before asking for anything.
        key.check_may_release(&ballot_box).at(&self.key)?;
        let is_file = !is_dash(&self.key) && is_regular_file(&self.key)?;
        let key_file = is_file
            .then(|| cx.output(Target::in_place(&self.key)))
            .transpose()?;
        let Some(key_file) = key_file.filter(|file| file.other_links() == 0) else {
            bail!(Failure::usage(MUST_RECORD).at(&self.key));
        };
        cx.output(self.output.target())?;
        ask::confirm_digest(&self.election, &election)?;
        let digest = ask::box_digest(&self.digest)?;
        let passphrase = || passphrase_for(cx, &self.unlock, &(&self.key).into());
        let passphrase = key
            .is_encrypted()
            .then(passphrase)
            .transpose()
            .at(&self.key)?;
        let output = cx.output(self.output.target())?;

        let progress = cx.console.progress("verifying the box", 0);
        let pending = threads::pool()
            .install(|| key.release(&election, &ballot_box, digest, passphrase.as_ref()));
        let pending = match pending {
            Err(cause @ (Error::NotTrustee(_) | Error::Core(CoreError::WrongPassphrase))) => {
                Err(cause).at(&self.key)
            }
            other => other.at(&self.ballot_box),
        }?;
        drop(progress);
        // Only the main thread can hold back Ctrl-C, which would leave a copy of the key behind.
        let release = pending.record(|bytes| key_file.secret().stage_text(bytes)?.commit())?;
        output.stage_text(&release.to_bytes()?)?.commit()?;
        let json = json!({
            "election": election.digest(), "box": digest, "ballots": ballot_box.ballots(),
            "trustee": release.trustee(),
        });
        let (ballots, title) = (
            counted(ballot_box.ballots(), "ballot"),
            quote(election.title()),
        );
        let text = format!("released {ballots} of {title}\nbox digest {digest}");
        Ok(report(cx, self.output.name(), json, text))
    }
}
