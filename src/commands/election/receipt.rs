//! `ringseal election receipt`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_election::{Hash, Standing};
use serde_json::json;

use super::{
    ask,
    flags::{BoxDigestFlag, ElectionFlags},
};
use crate::{
    context::Context,
    threads,
    ui::{At, Exit},
};

/// Check that your ballot is in the box, and is the one that counts
///
/// Exits 0 if it stands, and 1 if it is missing, superseded, in conflict or spoiled. It needs no key
/// and no release. It needs --box-digest, or asks for it, since only the announced box is counted.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal election receipt -e board.election board.box --box-digest HEX RECEIPT")]
pub struct Receipt {
    /// The closed box
    #[arg(value_name = "BOX")]
    ballot_box: PathBuf,
    /// What `vote` printed, which `inspect` shows again
    receipt: Hash,
    #[command(flatten)]
    election: ElectionFlags,
    #[command(flatten)]
    digest: BoxDigestFlag,
}

impl Receipt {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let election = self.election.open(cx)?;
        let ballot_box = self.digest.open(cx, &election, &self.ballot_box)?;
        let digest = ask::box_digest(&self.digest)?;
        let progress = cx.console.progress("reading the box", 0);
        let standing =
            threads::pool().install(|| election.standing(&ballot_box, digest, self.receipt));
        let standing = standing.at(&self.ballot_box)?;
        drop(progress);
        let stands = standing == Standing::Stands;
        let json = json!({
            "election": election.digest(), "box": digest, "receipt": self.receipt,
            "stands": stands, "status": standing,
        });
        cx.console
            .result(json, || format!("box digest {digest}\n{standing}"));
        Ok(stands.into())
    }
}
