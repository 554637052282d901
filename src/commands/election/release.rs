//! `ringseal election release`.

use anyhow::Result;
use clap::Args;
use ringseal_core::{counted, quote};
use ringseal_election::Act;
use serde_json::json;

use super::{
    ask,
    duty::DutyFlags,
    flags::{ComplaintFlag, report},
};
use crate::{context::Context, ui::Exit};

/// As a trustee, let one box be opened
///
/// The release holds your share of the key to all answers, in this box or not, and nothing takes it
/// back. So release only after the last shuffle, once voters have had time to check their ballots.
/// Your key's file records the box, and then refuses any other.
///
/// It needs --election-digest and --box-digest, or asks at a terminal.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal election release -k ann.trustee.key -e board.election --election-digest HEX 3.box --box-digest HEX -o ann.release")]
pub struct Release {
    #[command(flatten)]
    duty: DutyFlags,
    /// Release although exactly this many ballots gave no valid paper
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    missing: usize,
    #[command(flatten)]
    complaints: ComplaintFlag,
}

impl Release {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        self.duty.run(cx, Act::Release, |duty, mut checked| {
            self.complaints
                .hear(cx, |complaint| checked.hear(complaint))?;
            self.duty.named(checked.check_release(self.missing))?;
            ask::confirm_act(cx, Act::Release, &checked)?;
            let (release, output) =
                duty.perform(|key, options| key.release(&checked, self.missing, options))?;
            output.stage_text(&release.to_bytes()?)?.commit()?;

            let (ballots, digest) = (checked.ballot_box().ballots(), release.ballot_box());
            let json = json!({
                "election": release.election(), "box": digest, "ballots": ballots,
                "trustee": release.trustee(), "turnout": checked.turnout(), "missing": self.missing,
            });
            let (ballots, title) = (
                counted(ballots, "ballot"),
                quote(checked.election().title()),
            );
            let mut text = format!("{checked}\nreleased {ballots} of {title}\nbox digest {digest}");
            text += "\nPublish the release. Once enough trustees have, anyone can count the box.";
            Ok(report(cx, &self.duty.output.output, json, text))
        })
    }
}
