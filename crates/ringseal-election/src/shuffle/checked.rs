//! A box that has been verified from end to end, which is the only kind that a trustee acts on.

use std::{collections::BTreeSet, fmt};

use ringseal_core::{Hash, Warning, ballots::Shard, counted, quote};
use serde::Serialize;

use super::{complaint::Complaint, lists::Lists, turn::Act};
use crate::{
    ballot_box::{BallotBox, due::Due},
    election::Election,
    error::{Error, Result, usage},
    examine::{
        examiner::Examiner,
        finding::one_paper_each,
        part::Findings,
        standing::{Standing, standings},
    },
    sealing::Opener,
};

/// A box with the announced digest, in which every ballot, step and paper has been verified.
/// `Display` gives each ring's turnout.
pub struct CheckedBox<'a> {
    pub(crate) election: &'a Election,
    pub(crate) ballot_box: &'a BallotBox,
    pub(crate) lists: Option<Lists<'a>>,
    turnout: Vec<Turnout>,
    /// The layers in which a complaint has proved a loss.
    blamed: BTreeSet<usize>,
}

/// How many voted in one ring, and how many of their votes are left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Turnout {
    /// The ring's place in the election, from 1.
    pub ring: usize,
    /// Its keys.
    pub members: usize,
    /// Its ballots that stand.
    pub ballots: usize,
    /// The packets in its last list so far. Once every layer is off, its valid papers.
    pub left: usize,
}

impl fmt::Display for Turnout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            ring,
            members,
            ballots,
            left,
        } = self;
        write!(f, "ring {ring}: {ballots} of {members} members have voted")?;
        match ballots - left {
            0 => Ok(()),
            missing => write!(
                f,
                ", and the shuffles have left {left}, with {missing} missing"
            ),
        }
    }
}

impl Election {
    /// Verifies all of a box, for a trustee to act on. It must have the
    /// [`announced`](BallotBox::pin_all) digests, and hold only distinct valid ballots.
    pub fn check_box<'a>(
        &'a self,
        ballot_box: &'a BallotBox,
        announced: &[Hash],
    ) -> Result<CheckedBox<'a>> {
        self.check_box_with(ballot_box, announced, &|_, _| ())
    }

    /// [`Election::check_box`], which tells `progress`, from any thread, the proofs done and in all.
    pub fn check_box_with<'a>(
        &'a self,
        ballot_box: &'a BallotBox,
        announced: &[Hash],
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Result<CheckedBox<'a>> {
        ballot_box.pin_all(announced)?;
        let (election, lists) = (self, Lists::of_shard(self, ballot_box, Shard::WHOLE)?);
        let found =
            Examiner::new(self)
                .progress(progress)
                .examine_box(ballot_box, lists.as_ref(), None)?;
        let mut found = found.without_copies();
        if ballot_box.ballots() == 0 {
            return Err(usage("the box is empty, so no trustee has anything to do"));
        }
        found.check_unpadded()?;
        let empty = |(ring, number): (&crate::Voters, usize)| Turnout {
            ring: number,
            members: ring.members(),
            ballots: 0,
            left: 0,
        };
        let mut turnout: Vec<_> = election.rings().iter().zip(1..).map(empty).collect();
        for (ballot, standing) in standings(election, &mut found.valid, false) {
            turnout[ballot.ring].ballots += usize::from(standing == Standing::Stands);
        }
        one_paper_each(&mut found.papers).for_each(|paper| turnout[paper.ring].left += 1);
        for (ring, own) in turnout.iter_mut().enumerate() {
            own.left = match &lists {
                Some(lists) if lists.steps.is_finished() => own.left,
                Some(lists) => lists.len(lists.steps.layers_off(), ring),
                None => own.ballots,
            };
        }
        Ok(CheckedBox {
            election,
            ballot_box,
            lists,
            turnout,
            blamed: BTreeSet::new(),
        })
    }
}

impl Examiner<'_> {
    /// This shard's share of all the checks of a box. With an `opener` it finds the marks too.
    pub(crate) fn examine_box(
        &self,
        ballot_box: &BallotBox,
        lists: Option<&Lists>,
        opener: Option<&Opener>,
    ) -> Result<Findings> {
        let (election, slots) = (self.election, ballot_box.slots(self.election)?);
        let Some(lists) = lists else {
            return self.slots(ballot_box, self.share(&slots), opener);
        };
        let mut found = self.slots(ballot_box, self.share(&slots), None)?;
        // What stands among invalid ballots means nothing, and must not get a trustee blamed.
        if found.left_out.is_empty() {
            lists.walk(|_, _, _| Ok(()))?;
            lists.check_skips()?;
        }
        let (steps, last) = (lists.steps, lists.steps.layers_off());
        found.job.history = steps.history.clone();
        found.job.skipped = steps
            .skipped()
            .map(|at| steps.board.names[at].clone())
            .collect();
        if steps.is_finished() {
            let in_ring = |ring| (0..lists.len(last, ring)).map(move |at| (ring, at));
            let all: Vec<_> = (0..election.rings().len()).flat_map(in_ring).collect();
            let load = |ring, at: &usize| Ok(lists.packet(last, ring, *at)?.bytes);
            found.papers = self.papers(self.share(&all), load, opener)?;
        }
        Ok(found)
    }
}

impl CheckedBox<'_> {
    /// Its election.
    pub fn election(&self) -> &Election {
        self.election
    }

    /// The box itself.
    pub fn ballot_box(&self) -> &BallotBox {
        self.ballot_box
    }

    /// What a trustee would give away for good by `act`, in words for her to confirm, if anything.
    pub fn given_away(&self, act: Act) -> Option<String> {
        match (act, self.ballot_box.due()) {
            (Act::Release, _) => Some("Your release gives away your share of the key to all answers, and nothing takes it back. The voters should have had time to check this box.".into()),
            (Act::Skip(_), Some(Due::GiveKeys { trustee, .. })) => Some(format!(
                "This gives away your key to the layer of trustee {}, and nothing takes it back. Her skip must have been announced to everyone, before any shuffle of hers.",
                quote(&trustee)
            )),
            _ => None,
        }
    }

    /// Each ring's, in order.
    pub fn turnout(&self) -> &[Turnout] {
        &self.turnout
    }

    /// How many ballots that stand have nothing left in the last list, or no valid paper there.
    pub fn missing(&self) -> usize {
        self.turnout
            .iter()
            .map(|ring| ring.ballots - ring.left)
            .sum()
    }

    /// Judges a voter's complaint, and says what it proves. After a true one the box is not released.
    pub fn hear(&mut self, complaint: &Complaint) -> Result<Warning> {
        complaint.judge(self.election, self.ballot_box, &mut self.blamed)
    }

    /// Fails if opening the papers could single a voter out, or if other than `missing` are missing.
    pub fn check_release(&self, missing: usize) -> Result<()> {
        if let Some(layer) = self.blamed.first() {
            let proved = Complaint::proved(self.election, *layer);
            return Err(Error::TrueComplaint(format!(
                "{proved}: the vote must be held again without her"
            )));
        }
        // A shuffler who spoils every paper of a ring may have kept one back. One voter's junk stops nothing.
        let is_thinned = |ring: &&Turnout| ring.ballots > 1 && 2 * ring.left < ring.ballots;
        if let Some(Turnout {
            ring,
            ballots,
            left,
            ..
        }) = self.turnout.iter().find(is_thinned)
        {
            return Err(Error::TooFewPapers(format!(
                "ring {ring} has {} for its {ballots} ballots, so opening them could show how someone voted: the vote must be held again",
                counted(*left, "valid paper")
            )));
        }
        match self.missing() {
            found if found == missing => Ok(()),
            found => Err(Error::MissingPapers(found)),
        }
    }
}

impl fmt::Display for CheckedBox<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.turnout.iter().map(Turnout::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl fmt::Debug for CheckedBox<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CheckedBox").field(self.ballot_box).finish()
    }
}
