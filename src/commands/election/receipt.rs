//! `ringseal election receipt`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use ringseal_election::{BallotBox, Election, Error, Hash, Standing};
use serde_json::json;

use super::{
    ask,
    flags::{BoxDigestFlag, ElectionFlags},
};
use crate::{
    context::Context,
    files::Target,
    flags::SignerFlags,
    keys::{KeyFile, SIGNING_KEY},
    threads,
    ui::{At, Exit},
};

/// Check that your ballot is in the box, and is the one that counts
///
/// With your key it finds your latest ballot, says when you made it, and follows it through the
/// shuffles. Check after the last shuffle, in the time that was announced for it. With a receipt it
/// needs no key, and says only whether that ballot stood when the box was closed.
///
/// Exits 0 if all is well, and 1 if not. It needs --box-digest, or asks for it, since only the
/// announced box is counted.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal election receipt -e board.election 3.box --box-digest HEX -k me.key
  ringseal election receipt -e board.election 0.box --box-digest HEX RECEIPT")]
pub struct Receipt {
    /// The box
    #[arg(value_name = "BOX")]
    ballot_box: PathBuf,
    /// What `vote` printed, which `inspect` shows again
    #[arg(required_unless_present = "key", conflicts_with_all = ["key", "complaint"])]
    receipt: Option<Hash>,
    /// Your secret key
    #[arg(short, long)]
    key: Option<PathBuf>,
    /// If a trustee has lost your paper, write the proof of it, to send to the others before they release
    #[arg(long, value_name = "FILE")]
    complaint: Option<PathBuf>,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    election: ElectionFlags,
    #[command(flatten)]
    digest: BoxDigestFlag,
    #[command(flatten)]
    signer: SignerFlags,
}

impl Receipt {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let election = self.election.open(cx)?;
        let ballot_box = self.digest.open(cx, &election, &self.ballot_box)?;
        match &self.key {
            Some(key) => self.follow(cx, &election, &ballot_box, key),
            None => self.look_up(cx, &election, &ballot_box),
        }
    }

    fn follow(
        &self,
        cx: &Context,
        election: &Election,
        ballot_box: &BallotBox,
        key: &Path,
    ) -> Result<Exit> {
        let key = KeyFile::read_for_signing(cx, key)?;
        let output = (self.complaint.as_ref()).map(|path| cx.output(Target::new(path, self.force)));
        let (output, announced) = (output.transpose()?, ask::box_digest(&self.digest)?);
        let key = key.unlock_for(cx, &self.signer, election.key_type())?;
        let progress = cx.console.progress("reading the box", 0);
        let followed =
            match threads::pool().install(|| election.follow(ballot_box, &announced, &key)) {
                outsider @ Err(Error::NotVoter) => outsider.at(SIGNING_KEY),
                other => other.at(&self.ballot_box),
            }?;
        drop(progress);
        let advice = match (followed.complaint(), output) {
            (Some(complaint), Some(output)) => {
                output
                    .undated()
                    .stage_text(&complaint.to_bytes()?)?
                    .commit()?;
                "\nThe complaint is written: send it to every other trustee."
            }
            (Some(_), None) => "\nTo write the complaint, run this again with --complaint FILE.",
            (None, Some(_)) => "\nNo complaint would be true, so none was written.",
            (None, None) => "",
        };
        let digest = ballot_box.digest();
        cx.console.result(&followed, || {
            format!("box digest {digest}\n{followed}{advice}")
        });
        Ok(followed.stands().into())
    }

    fn look_up(&self, cx: &Context, election: &Election, ballot_box: &BallotBox) -> Result<Exit> {
        let receipt = self.receipt.expect("it is required without a key");
        let digest = ballot_box.digest();
        (ballot_box.pin_all(&ask::box_digest(&self.digest)?)).at(&self.ballot_box)?;
        let progress = cx.console.progress("reading the box", 0);
        let standing = threads::pool().install(|| election.standing(ballot_box, digest, receipt));
        let standing = standing.at(&self.ballot_box)?;
        drop(progress);
        let stands = standing == Standing::Stands;
        let json = json!({
            "election": election.digest(), "box": digest, "receipt": receipt,
            "stands": stands, "status": standing,
        });
        cx.console
            .result(json, || format!("box digest {digest}\n{standing}"));
        if stands && election.is_shuffled() {
            cx.console.advise(
                "The shuffles were not checked. To follow it through them, give your key with -k.",
            );
        }
        Ok(stands.into())
    }
}
