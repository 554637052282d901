//! From examined ballots to a result.

use ringseal_core::{FileName, Hash, Warning, ballots::BallotSource};

use crate::{
    ballot_box::{BallotBox, pin},
    close::start_of,
    count::methods::{Outcome, Papers},
    election::Election,
    error::{Error, Result, usage},
    examine::{
        examiner::Examiner,
        finding::{LeftOut, invalid_among, warnings_of},
        part::{ElectionPart, Findings, Origin, bad_part},
        standing::{Standing, standings},
    },
    release::Releases,
};

/// An election's result. `Display` gives the report as text, and `Serialize` as JSON.
#[derive(Debug, Clone)]
pub struct Results {
    pub(crate) election: Election,
    ballot_box: Hash,
    is_of_files: bool,
    is_merged: bool,
    /// How many ballots were counted in each ring.
    pub(crate) turnout: Vec<usize>,
    conflicts: usize,
    /// The valid ballots that were not counted, with their receipts.
    pub(crate) set_aside: Vec<(Standing, Hash)>,
    left_out: Vec<LeftOut>,
    outcomes: Vec<Outcome>,
}

impl Election {
    /// Verifies every ballot in the box again, and counts, so it is also the audit. Sealed ballots
    /// need `releases`.
    pub fn count(&self, ballot_box: &BallotBox, releases: Option<&Releases>) -> Result<Results> {
        Results::new(
            self,
            Examiner::new(self).ballot_box(ballot_box, releases)?.0,
        )
    }

    /// Counts open ballots as they were received, with the result that their box would give.
    pub fn count_files(&self, files: &[impl BallotSource]) -> Result<Results> {
        self.check_counts_files()?;
        Results::new(self, Examiner::new(self).files(files)?.0)
    }

    /// Fails if its ballots are sealed, since those are counted only from a box that was released.
    pub fn check_counts_files(&self) -> Result<()> {
        let refusal = usage(
            "sealed ballots are counted from their box: close it, and have the trustees release it",
        );
        self.threshold().is_none().then_some(()).ok_or(refusal)
    }
}

impl Results {
    /// The count that a single run would have made, from each part and its name. It verifies no
    /// proof: it trusts the parts. It refuses a missing, repeated or foreign one.
    pub fn merge<E: From<Error>>(
        election: &Election,
        parts: impl IntoIterator<Item = Result<(FileName, ElectionPart), E>>,
    ) -> Result<Self, E> {
        Ok(Self::new(election, Findings::merge(election, parts)?)?)
    }

    fn new(election: &Election, whole: Findings) -> Result<Self> {
        let mut part = whole.without_copies();
        let ballot_box = match part.job.origin {
            Origin::Box(digest) => digest,
            Origin::Files(_) => election.check_counts_files().map(|()| start_of(&part).1)?,
        };
        let mut papers = vec![Papers::new(); election.questions().len()];
        let mut turnout = vec![0; election.rings().len()];
        let (mut set_aside, mut in_conflict) = (Vec::new(), Vec::new());
        for (ballot, standing) in standings(election, &mut part.valid, true) {
            if standing != Standing::Stands {
                set_aside.push((standing, ballot.receipt));
                in_conflict.extend((standing == Standing::Conflict).then_some(ballot.link_tag));
                continue;
            }
            let weight = election.rings()[ballot.ring].weight();
            turnout[ballot.ring] += 1;
            if turnout[ballot.ring] > election.rings()[ballot.ring].members() {
                return Err(bad_part(
                    "more keys have voted in one ring than it has members",
                ));
            }
            for (papers, (_, marks)) in papers.iter_mut().zip(election.split(&ballot.marks)) {
                *papers.entry(marks.into()).or_default() += weight;
            }
        }
        in_conflict.dedup();
        set_aside.sort_unstable();
        let questions = election.questions().iter().cloned().zip(papers);
        Ok(Self {
            election: election.clone(),
            ballot_box,
            is_of_files: matches!(part.job.origin, Origin::Files(_)),
            is_merged: !part.is_first_hand,
            turnout,
            conflicts: in_conflict.len(),
            set_aside,
            left_out: part.left_out,
            outcomes: questions
                .map(|(question, papers)| Outcome::new(question, papers))
                .collect(),
        })
    }

    /// Settles the tie that waits in the question with this `id`: see [`Outcome::draw`].
    pub fn draw(&mut self, id: &str, option: &str) -> Result<()> {
        let (at, _) = self.election.find_question(id).map_err(Error::BadLot)?;
        self.outcomes[at].draw(option)
    }

    /// The digest of the box that was counted, or that the files would make.
    pub fn ballot_box(&self) -> Hash {
        self.ballot_box
    }

    /// Fails unless that digest is the `announced` one.
    pub fn pin(&self, announced: Hash) -> Result<()> {
        pin(self.ballot_box, announced)
    }

    /// Whether it was put together from parts, whose proofs were then taken on trust.
    pub fn is_merged(&self) -> bool {
        self.is_merged
    }

    /// The result of each question, in order.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// How many ballots were counted, whatever their weights.
    pub fn counted(&self) -> usize {
        self.turnout.iter().sum()
    }

    /// How many ballots gave way to a later revision.
    pub fn superseded(&self) -> usize {
        self.with(Standing::Superseded)
    }

    /// How many keys have several ballots at their last revision, none of which counts.
    pub fn conflicts(&self) -> usize {
        self.conflicts
    }

    /// How many keys' last ballots break the rules.
    pub fn spoiled(&self) -> usize {
        self.with(Standing::Spoiled)
    }

    /// How many files, or entries of the box, are no valid ballot of this election.
    pub fn invalid(&self) -> usize {
        invalid_among(&self.left_out)
    }

    /// A box that is made of files holds none of the invalid ones.
    pub(crate) fn invalid_in_box(&self) -> usize {
        if self.is_of_files { 0 } else { self.invalid() }
    }

    /// Those, and the copies, by name.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    /// Whether any ballot was invalid, or none valid.
    pub fn warnings(&self) -> Vec<Warning> {
        warnings_of(&self.left_out, self.counted() + self.set_aside.len())
    }

    fn with(&self, wanted: Standing) -> usize {
        self.set_aside
            .iter()
            .filter(|(standing, _)| *standing == wanted)
            .count()
    }
}
