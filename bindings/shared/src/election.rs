//! Voting, closing, receipts and counting.

use std::{collections::BTreeMap, io::Read};

use ringseal_core::{Hash, SecretKey, Source, Warning};
use ringseal_election::{BallotBox, Complaint, Examiner, Outcome, Releases, Time};
use serde::Deserialize;
use serde_json::json;

use crate::{
    Described, Listener,
    failure::{Failure, Result},
    files::Files,
    keys::signer,
    options, to_json,
};

pub struct Election(pub(crate) ringseal_election::Election);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reading {
    digest: Option<Hash>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Voting {
    election_digest: Hash,
    revision: Option<u32>,
    /// In milliseconds since 1970, from the package: WebAssembly has no clock.
    now: u64,
    #[serde(default)]
    accept_terms: bool,
    #[serde(default)]
    lower_strength: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Closing {
    now: u64,
    #[serde(default)]
    early: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Checking {
    box_digest: Hash,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Following {
    box_digest: Hash,
    #[serde(default)]
    earlier_digests: Vec<Hash>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Counting {
    box_digest: Option<Hash>,
    earlier_digests: Vec<Hash>,
    lots: Vec<(String, String)>,
    withdrawn: Vec<(String, String)>,
}

pub(crate) fn announced(last: Hash, mut earlier: Vec<Hash>) -> Vec<Hash> {
    earlier.push(last);
    earlier
}

/// Reads each complaint, and warns of what `judge` finds in it.
pub(crate) fn hear(
    complaints: &Files,
    to: &impl Listener,
    mut judge: impl FnMut(&Complaint) -> ringseal_election::Result<Warning>,
) -> Result<()> {
    for file in complaints.sources() {
        let (name, source) = file?;
        let verdict = Complaint::read(source).and_then(|complaint| judge(&complaint));
        let verdict = verdict.map_err(|cause| Failure::from(cause).in_file(&name))?;
        to.warn(verdict.about(name));
    }
    Ok(())
}

impl Election {
    pub fn read(file: impl Read, options: &str, to: &impl Listener) -> Result<Self> {
        let asked: Reading = options::parse(options)?;
        let election = ringseal_election::Election::read(Source::reader(file)?)?;
        asked
            .digest
            .map(|digest| election.pin(digest))
            .transpose()?;
        (election.warnings().into_iter()).for_each(|warning| to.warn(warning));
        Ok(Self(election))
    }

    pub fn describe(&self) -> Result<String> {
        let (mut shown, terms) = (json!(self.0), self.0.unsafe_terms());
        shown["unsafe_terms"] = terms.into_iter().map(|term| term.detail).collect();
        to_json(&shown)
    }

    pub fn roll(&self) -> Result<String> {
        to_json(&self.0.roll()?)
    }

    pub fn ring_of(&self, key: &SecretKey) -> Result<usize> {
        Ok(self.0.ring_of(key)?)
    }

    pub fn vote(&self, key: &SecretKey, answers: &str, options: &str) -> Result<Described> {
        let asked: Voting = options::parse(options)?;
        self.0.pin(asked.election_digest)?;
        let given: Vec<(String, String)> = serde_json::from_str(answers)
            .map_err(|_| Failure::usage("a question's id and its answer must be texts"))?;
        let answers = (self.0).answers(given.iter().map(|(id, answer)| (&**id, &**answer)))?;
        let accepted = asked.accept_terms.then(|| self.0.clone().accept_terms());
        let election = accepted.as_ref().unwrap_or(&self.0);
        let key = signer(key, asked.lower_strength);
        let now = Time::from_millis(asked.now)?;
        let ballot = election.vote(&key, &answers, asked.revision, now)?;
        Described::new(ballot.to_bytes()?, &(ballot.receipt(), ballot.made()))
    }

    pub fn close(&self, files: Files, options: &str, to: &impl Listener) -> Result<Described> {
        let Closing { now, early } = options::parse(options)?;
        if !early {
            self.0.check_closed(Time::from_millis(now)?)?;
        }
        let ballots = files.into_ballots();
        let (closed, mut file) = (self.0.close(&ballots)?, Vec::new());
        closed.write(&ballots, &mut file)?;
        (closed.warnings().into_iter()).for_each(|warning| to.warn(warning));
        Described::new(file, &closed)
    }

    pub fn check_receipt(&self, file: impl Read, receipt: &str, options: &str) -> Result<String> {
        let (receipt, Checking { box_digest }) = (receipt.parse()?, options::parse(options)?);
        let ballot_box = BallotBox::read_for(&self.0, Source::reader(file)?)?;
        let standing = self.0.standing(&ballot_box, box_digest, receipt)?;
        to_json(&json!([standing, box_digest]))
    }

    /// The file is her complaint, and is empty unless one would be true.
    pub fn follow(&self, file: impl Read, key: &SecretKey, options: &str) -> Result<Described> {
        let asked: Following = options::parse(options)?;
        let announced = announced(asked.box_digest, asked.earlier_digests);
        let ballot_box = self.read_box(file, &announced)?;
        let followed = self.0.follow(&ballot_box, &announced, key)?;
        let complaint = followed.complaint().map(Complaint::to_bytes).transpose()?;
        Described::new(complaint.unwrap_or_default(), &followed)
    }

    pub(crate) fn read_box(&self, file: impl Read, announced: &[Hash]) -> Result<BallotBox> {
        let ballot_box = BallotBox::read_for(&self.0, Source::reader(file)?)?;
        ballot_box.pin_all(announced)?;
        Ok(ballot_box)
    }

    pub fn count(
        &self,
        file: impl Read,
        releases: &Files,
        complaints: &Files,
        options: &str,
        to: &impl Listener,
    ) -> Result<String> {
        let asked: Counting = options::parse(options)?;
        let ballot_box = BallotBox::read_for(&self.0, Source::reader(file)?)?;
        let announced = [asked.earlier_digests, Vec::from_iter(asked.box_digest)].concat();
        if !announced.is_empty() {
            ballot_box.pin_all(&announced)?;
        }
        let releases = Releases::read(&self.0, &ballot_box, releases.sources())?;
        let progress = |done, total| to.progress(done, total);
        let examiner = Examiner::new(&self.0).progress(&progress);
        let whole = examiner.ballot_box(&ballot_box, releases.as_ref());
        let mut count = ringseal_election::Results::merge(
            &self.0,
            [whole.map(|part| ("the box".into(), part))],
        )?;
        hear(complaints, to, |complaint| {
            count.hear(&ballot_box, complaint)
        })?;
        for (id, option) in &asked.withdrawn {
            count.withdraw(id, option)?;
        }
        for (id, option) in &asked.lots {
            count.draw(id, option)?;
        }
        let refused = releases.iter().flat_map(Releases::warnings).cloned();
        (refused.chain(count.warnings())).for_each(|warning| to.warn(warning));
        let sheet = |outcome: &Outcome| {
            let text = String::from_utf8_lossy(&outcome.csv()).into_owned();
            (outcome.question().id().to_owned(), text)
        };
        let sheets: BTreeMap<_, _> = count.outcomes().iter().map(sheet).collect();
        to_json(&(&count, count.to_string(), count.html(), sheets))
    }
}
