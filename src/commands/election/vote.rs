//! `ringseal vote`.

use std::{fs, path::PathBuf};

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use ringseal_core::{SignOptions, Source, quote};
use ringseal_election::{Answers, Election, Error, SignedBallot, revision_notice};
use serde_json::json;

use super::{
    ask,
    flags::{ElectionFlags, OutputFlags, now, report},
    record::RecordFile,
};
use crate::{
    context::Context,
    files::is_regular_file,
    flags::SignerFlags,
    keys::{KeyFile, SIGNING_KEY},
    ui::{At, Exit, Failure, Progress},
};

/// Vote in an election: write a ballot, and print its receipt
///
/// It needs --election-digest, or asks you to confirm the digest. Without answers it asks each
/// question. At a terminal it shows your answers before it signs, unless -q or --json is given. It
/// sends the ballot nowhere.
///
/// To change your vote, vote again. Where the ballots are shuffled, your latest counts, by your clock.
///
/// Elsewhere ballots are numbered, and KEY.votes, beside your key, keeps the revision that makes the
/// later one count. Without that file, as on another machine, give a higher --revision yourself:
/// two different ballots with your highest revision cancel each other.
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
    /// One for each question, in quotes: 'chair=Ada', 'board=Bo>Cy', 'site=#1,#3', or 'dues=' to abstain
    #[arg(long, value_name = "ID=ANSWER", group = "given")]
    answer: Vec<String>,
    /// A file with one ID=ANSWER a line, which keeps the answers out of the shell's history
    #[arg(long, value_name = "FILE", group = "given")]
    answers: Option<PathBuf>,
    /// Cast a blank ballot
    #[arg(long, group = "given")]
    abstain: bool,
    /// Unless the ballots are shuffled: of yours, the one with the highest revision counts [default: one above your last]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    revision: Option<u32>,
    /// Vote although a minority of trustees can open the ballots, or names cannot be told apart
    #[arg(long)]
    accept_terms: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    signer: SignerFlags,
}

impl Vote {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        self.output.reserve(cx)?;
        // Refuse before asking for anything.
        let election = self.election.open(cx)?;
        let given = self.given_answers(cx, &election)?;
        let key = KeyFile::read_for_signing(cx, &self.key)?;
        election.check_open(now()?)?;
        let mut kept = match election.is_shuffled() {
            true => election.revision(self.revision, now()?).map(|_| None)?,
            false => Some(RecordFile::open(cx, &self.key, self.revision)?),
        };
        cx.output(self.output.target())?;
        ask::confirm_digest(&self.election, &election)?;
        let election = ask::terms(election, self.accept_terms)?;
        let key = key.unlock_for(cx, &self.signer, election.key_type())?;
        let at = match election.ring_of(&key) {
            outsider @ Err(Error::NotVoter) => outsider.at(SIGNING_KEY),
            other => Ok(other?),
        }?;
        let ring = &election.rings()[at];
        cx.console.warn_all(ring.warning(at + 1));
        if let (Some(kept), Some(replaced)) = (&mut kept, self.replaced_ballot()?) {
            kept.record.add(&election, &key, &replaced)?;
        }
        let revision = (kept.as_ref()).map(|kept| kept.record.next(&election, &key, self.revision));
        let revision = revision.transpose()?;
        let is_watched = given.is_none() || ask::is_watched(cx);
        let answers = given.map_or_else(|| ask::answers(&election), Ok)?;
        if is_watched {
            let (shown, notice) = (election.read_back(&answers)?, revision_notice(revision));
            ask::confirm_watched(&format!("\nYour ballot:\n{}{notice}\nSign it?", *shown))?;
        }

        let progress = cx.console.progress("signing", Progress::SHARES);
        let advance = |done, total| progress.set_share(done, total);
        let options = SignOptions::default().progress(&advance);
        let ballot = election.vote_in(at, &key, &answers, revision, now()?, options)?;
        drop(progress);
        // The record comes first: a skipped revision loses no vote, and a repeated one does.
        let output = cx.output(self.output.target())?.undated();
        if let Some(kept) = &mut kept {
            kept.record.add(&election, &key, &ballot)?;
            kept.save(cx)?;
        }
        output.stage_text(&ballot.to_bytes()?)?.commit()?;

        let json = json!({
            "election": election.digest(), "receipt": ballot.receipt(), "revision": ballot.revision(),
            "ring": at + 1, "members": ring.members(), "weight": ring.weight(),
            "sealed": election.threshold().is_some(), "made": ballot.made(),
        });
        Ok(report(
            cx,
            &self.output.output,
            json,
            election.summary(&ballot),
        ))
    }

    /// `None` if the voter is to be asked.
    fn given_answers(&self, cx: &Context, election: &Election) -> Result<Option<Answers>> {
        if let Some(path) = &self.answers {
            let input = cx.inputs.open_as(path, Some("the file of answers"))?;
            return input.read(|file| election.read_answers(file)).map(Some);
        }
        if self.answer.is_empty() {
            return Ok(self.abstain.then(|| election.abstention()));
        }
        let answers = election.parse_answers(&self.answer)?;
        check_uncut(election, &answers).map(|()| Some(answers))
    }

    /// One at the output's place may be newer than the record, which may have been lost.
    fn replaced_ballot(&self) -> Result<Option<SignedBallot>> {
        let read = |source: Source| match SignedBallot::read(source) {
            Err(Error::Core(cause)) => Err(cause),
            read => Ok(read.ok()),
        };
        Ok(self.output.target().existing(read)?.flatten())
    }
}

/// Of an unquoted `board=Bo>Cy>Di` a shell passes on `board=Bo`, and makes `Cy` and `Di` empty files.
fn check_uncut(election: &Election, answers: &Answers) -> Result<()> {
    let unlisted = "without a look at this folder a cut --answer would go unseen: use --answers";
    for entry in fs::read_dir(".").at(".").hint(unlisted)? {
        let name = entry.at(".")?.file_name();
        if let Some(question) = election.could_continue(answers, &name.to_string_lossy())?
            && is_regular_file(name.as_ref())?
            && fs::metadata(&name).at(&name)?.len() == 0
        {
            let id = quote(question.id());
            let detail = format!(
                "this empty file is named after an option, so the shell seems to have cut the answer to {id} at a >"
            );
            let hint = "put the whole of ID=ANSWER in quotes, and delete the empty file";
            bail!(Failure::usage(detail).hint(hint).at(&name));
        }
    }
    Ok(())
}
