//! `ringseal vote`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use ringseal_core::{SignOptions, quote};
use ringseal_election::{Answers, Election, Error, SignedBallot};
use serde_json::json;

use super::{
    ask,
    flags::{ElectionFlags, OutputFlags, report, warn_of},
};
use crate::{
    context::Context,
    flags::SignerFlags,
    keys::{KeyFile, SIGNING_KEY},
    ui::{At, Exit, Failure, Progress},
};

/// Vote in an election: write a ballot, and print its receipt
///
/// It needs --election-digest, or asks you to confirm the digest. With no --answer it asks each
/// question, which keeps your answers out of the shell's history. It sends the ballot nowhere.
///
/// To change your vote, vote again with a higher --revision. Two different ballots with your highest
/// revision cancel each other.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal vote -k me.key -e board.election -o mine.ballot
  ringseal vote -k me.key -e board.election --election-digest HEX --answer 'board=Bo>Cy>Di' -o mine.ballot")]
pub struct Vote {
    /// Your secret key
    #[arg(short, long)]
    key: PathBuf,
    #[command(flatten)]
    election: ElectionFlags,
    /// One question's answer, in quotes: 'chair=Ada', 'board=Bo>Cy' or 'site=#1,#3' (repeatable)
    #[arg(long, value_name = "ID=ANSWER")]
    answer: Vec<String>,
    /// Cast a blank ballot
    #[arg(long, conflicts_with = "answer")]
    abstain: bool,
    /// Of your ballots, the one with the highest revision counts
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    revision: u32,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    signer: SignerFlags,
}

impl Vote {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        self.output.reserve(cx)?;
        let key = KeyFile::read_for_signing(cx, &self.key)?;
        let election = self.election.open(cx)?;
        let given = self.given_answers(&election)?;
        // Refuse before asking for anything.
        let earlier = self
            .output
            .target()
            .existing(|source| match SignedBallot::read(source) {
                Err(Error::Core(cause)) => Err(cause),
                read => Ok(read.ok()),
            })?;
        let earlier = earlier
            .flatten()
            .filter(|ballot| ballot.election() == election.digest());
        cx.console.heed_warnings()?;
        match (cx.output(self.output.target()), &earlier) {
            (refused, Some(ballot)) if !self.output.force => refused.hint(format!(
                "to change a vote that you have sent, add --force and --revision {}",
                u64::from(ballot.revision()) + 1
            )),
            (permitted, _) => permitted,
        }?;
        ask::confirm_digest(&self.election, &election, &secrecy(&election))?;
        let key = key.unlock_for(cx, &self.signer, election.key_type())?;
        let at = match election.ring_of(&key) {
            outsider @ Err(Error::NotVoter) => outsider.at(SIGNING_KEY),
            other => Ok(other?),
        }?;
        let ring = &election.rings()[at];
        warn_of(cx, ring.warning(at + 1));
        let answers = given.map_or_else(|| ask::answers(&election), Ok)?;

        let progress = cx.console.progress("signing", Progress::SHARES);
        let advance = |done, total| progress.set_share(done, total);
        let options = SignOptions::default().progress(&advance);
        let ballot = election.vote_in(at, &key, &answers, self.revision, options)?;
        drop(progress);
        warn_of(
            cx,
            earlier.and_then(|earlier| ballot.warning_after(&earlier)),
        );
        let output = cx.output(self.output.target())?.undated();
        output.stage_text(&ballot.to_bytes()?)?.commit()?;

        let (receipt, revision, members) = (ballot.receipt(), ballot.revision(), ring.members());
        let json = json!({
            "election": election.digest(), "receipt": receipt, "revision": revision,
            "ring": at + 1, "members": members, "weight": ring.weight(),
            "sealed": election.threshold().is_some(),
        });
        let sealing = if election.threshold().is_some() {
            "sealed"
        } else {
            "open"
        };
        let text = format!(
            "Your ballot for {} is {sealing}, and you hide among {members} members.\n\
             This is revision {revision}. To change it, vote again with --revision {}.\n\
             receipt {receipt}",
            quote(election.title()),
            u64::from(revision) + 1
        );
        Ok(report(cx, self.output.name(), json, text))
    }

    /// `None` if the voter is to be asked.
    fn given_answers(&self, election: &Election) -> Result<Option<Answers>> {
        let mut given = Vec::new();
        for answer in &self.answer {
            let Some(pair) = answer.split_once('=') else {
                let example = format!("{}=#1", election.questions()[0].id());
                let refusal = Failure::usage("an answer starts with its question's id and =");
                bail!(refusal.hint(format!("such as --answer {}", quote(&example))));
            };
            given.push(pair);
        }
        let is_given = self.abstain || !given.is_empty();
        Ok(is_given.then(|| election.answers(given)).transpose()?)
    }
}

/// Who can read her ballot, for the voter to see before she answers.
fn secrecy(election: &Election) -> String {
    let Some(least) = election.threshold() else {
        return "The ballots are open.\n".into();
    };
    let names: Vec<_> = (election.trustees().iter())
        .map(|each| quote(each.name()))
        .collect();
    format!(
        "The ballots are sealed, and any {least} of these can open them: {}.\n",
        names.join(", ")
    )
}
