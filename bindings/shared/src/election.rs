//! Voting, closing, receipts and counting.

use std::io::Read;

use ringseal_core::{
    Source,
    tally::{BallotSource, Fault},
};
use ringseal_election::{BallotBox, Examiner, Release, Releases, Results};
use serde::Deserialize;
use serde_json::json;

use crate::{
    Described, Listener,
    failure::{Failure, Result},
    files::Files,
    keys::SecretKey,
    options,
    ring::to_json,
};

pub struct Election(ringseal_election::Election);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Voting {
    election_digest: String,
    #[serde(default = "first_revision")]
    revision: u32,
}

fn first_revision() -> u32 {
    1
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Checking {
    box_digest: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Counting {
    box_digest: Option<String>,
    #[serde(default)]
    lots: Vec<(String, String)>,
}

impl Election {
    pub fn read(file: impl Read, options: &str, to: &impl Listener) -> Result<Self> {
        let announced = options::announced(options)?;
        let election = ringseal_election::Election::read(Source::reader(file)?)?;
        announced.map(|digest| election.pin(digest)).transpose()?;
        (election.warnings().into_iter()).for_each(|warning| to.warn(warning));
        Ok(Self(election))
    }

    pub fn describe(&self) -> Result<String> {
        to_json(&self.0)
    }

    pub fn ring_of(&self, key: &SecretKey) -> Result<usize> {
        Ok(self.0.ring_of(&key.0)?)
    }

    pub fn vote(&self, key: &SecretKey, answers: &str, options: &str) -> Result<Described> {
        let asked: Voting = options::parse(options)?;
        self.0.pin(asked.election_digest.parse()?)?;
        let given: Vec<(String, String)> = serde_json::from_str(answers)
            .map_err(|_| Failure::usage("a question's id and its answer must be texts"))?;
        let answers = (self.0).answers(given.iter().map(|(id, answer)| (&**id, &**answer)))?;
        let ballot = self.0.vote(&key.0, &answers, asked.revision)?;
        let (file, json) = (ballot.to_bytes()?, to_json(&ballot.receipt())?);
        Ok(Described { file, json })
    }

    pub fn close(&self, files: Files, to: &impl Listener) -> Result<Described> {
        let (closed, mut file) = (self.0.close(&files.ballots)?, Vec::new());
        closed.write(&files.ballots, &mut file)?;
        (closed.warnings().into_iter()).for_each(|warning| to.warn(warning));
        let json = to_json(&closed)?;
        Ok(Described { file, json })
    }

    pub fn check_receipt(&self, file: impl Read, receipt: &str, options: &str) -> Result<String> {
        let (receipt, asked) = (receipt.parse()?, options::parse::<Checking>(options)?);
        let ballot_box = ballot_box(file, asked.box_digest)?;
        let standing = self.0.standing(&ballot_box, receipt)?;
        to_json(&json!([standing, ballot_box.digest()]))
    }

    pub fn count(
        &self,
        file: impl Read,
        releases: Files,
        options: &str,
        to: &impl Listener,
    ) -> Result<String> {
        let asked: Counting = options::parse(options)?;
        let ballot_box = ballot_box(file, asked.box_digest)?;
        let releases = self.releases(&ballot_box, releases, to)?;
        let progress = |done, total| to.progress(done, total);
        let examiner = Examiner::new(&self.0).progress(&progress);
        let whole = examiner.ballot_box(&ballot_box, releases.as_ref());
        let mut count = Results::merge(&self.0, [whole.map(|part| ("the box".into(), part))])?;
        for (id, option) in &asked.lots {
            count.draw(id, option)?;
        }
        (count.warnings().into_iter()).for_each(|warning| to.warn(warning));
        to_json(&(&count, count.to_string(), count.html()))
    }

    fn releases(
        &self,
        of: &BallotBox,
        files: Files,
        to: &impl Listener,
    ) -> Result<Option<Releases>> {
        if self.0.threshold().is_none() && files.ballots.is_empty() {
            return Ok(None);
        }
        let read = |file: &ringseal_election::BallotFile| match file.signature() {
            Ok(source) => Ok(Release::read(source)?),
            Err(Fault::Machine(cause)) => Err(cause.into()),
            Err(Fault::Ballot(reason)) => Err(Failure::new("malformed", reason.meaning())),
        };
        let named = files.ballots.iter().map(|file| match read(file) {
            Ok(release) => Ok((file.name(), release)),
            Err(cause) => Err(cause.in_file(file.name())),
        });
        let releases = Releases::new(&self.0, of.digest(), named.collect::<Result<Vec<_>>>()?)?;
        (releases.warnings().iter()).for_each(|warning| to.warn(warning.clone()));
        Ok(Some(releases))
    }
}

fn ballot_box(file: impl Read, announced: Option<String>) -> Result<BallotBox> {
    let announced = announced.as_deref().map(str::parse).transpose()?;
    let ballot_box = BallotBox::read(Source::reader(file)?)?;
    announced.map(|digest| ballot_box.pin(digest)).transpose()?;
    Ok(ballot_box)
}
