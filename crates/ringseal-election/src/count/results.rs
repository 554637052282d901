//! From examined ballots to a result.

use std::collections::BTreeSet;

use ringseal_core::{FileName, Hash, Warning, WarningCode, ballots::BallotSource};

use crate::{
    ballot_box::{BallotBox, pin_all},
    close::start_of,
    count::methods::{Cast, Outcome},
    election::Election,
    error::{Error, Result, usage},
    examine::{
        examiner::Examiner,
        finding::{LeftOut, invalid_among, one_paper_each, warnings_of},
        part::{ElectionPart, Findings, Job, Origin, bad_part},
        standing::{Standing, standings},
    },
    release::Releases,
    shuffle::complaint::Complaint,
};

/// An election's result. `Display` gives the report as text, and `Serialize` as JSON.
#[derive(Debug, Clone)]
pub struct Results {
    pub(crate) election: Election,
    ballot_box: Hash,
    pub(crate) job: Job,
    is_merged: bool,
    /// How many ballots were counted in each ring.
    pub(crate) turnout: Vec<usize>,
    conflicts: usize,
    /// The valid ballots that were not counted, with their receipts.
    pub(crate) set_aside: Vec<(Standing, Hash)>,
    /// The valid papers whose answers break the rules. No receipt names them.
    spoiled_papers: usize,
    /// For each ring, the ballots that stand and gave no valid paper.
    pub(crate) missing: Vec<usize>,
    /// The layers in which a complaint has proved a loss.
    pub(crate) blamed: BTreeSet<usize>,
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
            Origin::Files(_) => election
                .check_counts_files()
                .map(|()| start_of(election, &part).1)?,
        };
        let rings = election.rings();
        let (mut missing, mut counted) = (vec![0; rings.len()], Vec::new());
        let (mut set_aside, mut in_conflict, mut spoiled_papers) = (Vec::new(), Vec::new(), 0);
        if election.is_shuffled() {
            part.check_unpadded()?;
        }
        for (ballot, standing) in standings(election, &mut part.valid, true) {
            match standing {
                // Until its paper is found.
                Standing::Stands if election.is_shuffled() => missing[ballot.ring] += 1,
                Standing::Stands => counted.push((ballot.ring, &ballot.marks)),
                _ => set_aside.push((standing, ballot.receipt)),
            }
            in_conflict.extend((standing == Standing::Conflict).then_some(ballot.link_tag));
        }
        for paper in one_paper_each(&mut part.papers) {
            let unmatched = || bad_part("a ring has more papers than ballots");
            missing[paper.ring] =
                usize::checked_sub(missing[paper.ring], 1).ok_or_else(unmatched)?;
            match election.allows(&paper.marks) {
                true => counted.push((paper.ring, &paper.marks)),
                false => spoiled_papers += 1,
            }
        }
        let (mut cast, mut turnout) = (
            vec![Cast::new(); election.questions().len()],
            vec![0; rings.len()],
        );
        for (ring, marks) in counted {
            turnout[ring] += 1;
            if turnout[ring] + missing[ring] > rings[ring].members() {
                return Err(bad_part(
                    "more keys have voted in one ring than it has members",
                ));
            }
            for (cast, (_, marks)) in cast.iter_mut().zip(election.split(marks)) {
                *cast
                    .entry((marks.into(), rings[ring].weight()))
                    .or_default() += 1;
            }
        }
        in_conflict.dedup();
        set_aside.sort_unstable();
        let mut results = Self {
            election: election.clone(),
            ballot_box,
            job: part.job,
            is_merged: !part.is_first_hand,
            turnout,
            conflicts: in_conflict.len(),
            set_aside,
            spoiled_papers,
            missing,
            blamed: BTreeSet::new(),
            left_out: part.left_out,
            outcomes: Vec::new(),
        };
        let (questions, has_quorum) = (election.questions().iter().cloned(), results.quorum_met());
        results.outcomes = (questions.zip(cast))
            .map(|(question, cast)| Outcome::new(question, Vec::new(), cast, has_quorum))
            .collect();
        Ok(results)
    }

    /// Counts the question with this `id` as if `option` had not stood: see [`Outcome::withdraw`].
    pub fn withdraw(&mut self, id: &str, option: &str) -> Result<()> {
        let (at, _) = self
            .election
            .find_question(id)
            .map_err(Error::BadWithdrawal)?;
        self.outcomes[at].withdraw(option)
    }

    /// Judges a voter's complaint against the box that was counted, and says what it proves. The
    /// report names the trustee of a true one. The result stays, or a loser could veto it.
    pub fn hear(&mut self, ballot_box: &BallotBox, complaint: &Complaint) -> Result<Warning> {
        ballot_box.pin(self.ballot_box)?;
        complaint.judge(&self.election, ballot_box, &mut self.blamed)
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
        self.pin_all(&[announced])
    }

    /// [`BallotBox::pin_all`], for the box that was counted.
    pub fn pin_all(&self, announced: &[Hash]) -> Result<()> {
        pin_all(self.ballot_box, &self.job.history, announced)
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
        self.with(Standing::Spoiled) + self.spoiled_papers
    }

    /// How many ballots that stand gave no valid paper after the shuffles.
    pub fn missing(&self) -> usize {
        self.missing.iter().sum()
    }

    /// How many count towards a quorum: blank and spoiled ones do, and missing ones do not.
    pub fn took_part(&self) -> u64 {
        (self.counted() + self.spoiled()) as u64
    }

    /// Whether enough took part for anything to be decided. It is true if there is no such rule.
    pub fn quorum_met(&self) -> bool {
        self.election
            .quorum()
            .is_none_or(|least| self.took_part() >= least)
    }

    /// How many keys have no ballot that stands. After a shuffle, a paper of theirs could have
    /// taken the place of one that was lost.
    pub fn absent(&self) -> u64 {
        let voted = self.took_part() + (self.missing() + self.conflicts) as u64;
        self.election.voters().saturating_sub(voted)
    }

    /// How many files, or entries of the box, are no valid ballot of this election.
    pub fn invalid(&self) -> usize {
        invalid_among(&self.left_out)
    }

    /// A box that is made of files holds none of the invalid ones.
    pub(crate) fn invalid_in_box(&self) -> usize {
        match self.job.origin {
            Origin::Files(_) => 0,
            Origin::Box(_) => self.invalid(),
        }
    }

    /// Those, and the copies, by name.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    /// Whether any ballot was invalid, any paper missing, or none valid.
    pub fn warnings(&self) -> Vec<Warning> {
        let valid = self.counted() + self.spoiled_papers + self.missing() + self.set_aside.len();
        let mut warnings = warnings_of(&self.left_out, valid);
        if self.missing() > 0 {
            let detail = Error::MissingPapers(self.missing()).to_string();
            warnings.push(Warning::new(WarningCode::MissingPapers, detail));
        }
        warnings
    }

    fn with(&self, wanted: Standing) -> usize {
        self.set_aside
            .iter()
            .filter(|(standing, _)| *standing == wanted)
            .count()
    }
}
