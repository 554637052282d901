//! `ringseal election show`.

use std::{fmt, path::PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{Source, escape};
use ringseal_election::{BallotBox, Election, Voter, kinds};
use serde::Serialize;

use super::flags::ElectionDigestFlag;
use crate::{
    context::Context,
    ui::{At, Exit, Failure},
};

/// Show an election's digest, voters, trustees and questions, or how far a box has come
///
/// Of a box it shows what the file says of itself, and verifies no ballot and no step.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal election show board.election --voters
  ringseal election show 2.box")]
pub struct Show {
    /// The election's file, or a box
    file: PathBuf,
    /// List the roll: each voter's ring, her key's fingerprint and her name
    #[arg(long)]
    voters: bool,
    /// With a box: refuse it unless it is this election's
    #[arg(short, long, value_name = "FILE")]
    election: Option<PathBuf>,
    #[command(flatten)]
    digest: ElectionDigestFlag,
}

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    election: &'a Election,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    roll: Vec<Voter<'a>>,
}

impl Show {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let given = self
            .election
            .as_ref()
            .map(|path| self.digest.open(cx, path));
        let given = given.transpose()?;
        cx.inputs.open(&self.file)?.read(|file| {
            match given.is_some() || file.other_kind() == Some(kinds::BALLOT_BOX) {
                true => self.ballot_box(cx, file, given.as_ref()),
                false => self.election(cx, file),
            }
        })?;
        Ok(Exit::Yes)
    }

    fn election(&self, cx: &Context, file: Source) -> Result<()> {
        let election = &self.digest.read(cx, file)?;
        cx.console.warn_all(election.warnings());
        let roll = self.voters.then(|| election.roll()).transpose()?;
        let roll = roll.unwrap_or_default();
        let shown = Shown { election, roll };
        cx.console.result(&shown, || &shown);
        Ok(())
    }

    fn ballot_box(&self, cx: &Context, file: Source, election: Option<&Election>) -> Result<()> {
        if self.voters {
            bail!(Failure::usage("a box has no roll").hint("name the election's file"));
        }
        let ballot_box = match election {
            Some(election) => BallotBox::read_for(election, file),
            None => BallotBox::read(file),
        }?;
        if let Some(digest) = self.digest.election_digest {
            ballot_box.pin_election(digest).at(&self.file)?;
        }
        cx.console.result(&ballot_box, || &ballot_box);
        Ok(())
    }
}

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.election)?;
        if !self.roll.is_empty() {
            write!(f, "\n\nThe roll")?;
        }
        self.roll.iter().try_for_each(|voter| {
            let name = escape(voter.name.unwrap_or_default());
            write!(f, "\n  ring {}  {}  {name}", voter.ring, voter.fingerprint)
        })
    }
}
