//! Which of a voter's ballots stands, and checking a receipt.

use std::cmp::Reverse;

use ringseal_core::{Hash, extend::push};
use serde::Serialize;

use crate::{
    ballot_box::BallotBox,
    election::Election,
    error::Result,
    examine::{examiner::Examiner, finding::Valid},
    vote::ballot::SignedBallot,
};

/// What became of a ballot. It serialises as its name in lower case, and `Display` gives a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Standing {
    /// It is the one that counts for its voter.
    #[strum(to_string = "this ballot is in the box, and stands")]
    Stands,
    /// It stands, every layer is off, and its paper is among those to be counted.
    #[strum(to_string = "this ballot is in the box, and counts")]
    Counts,
    /// It stands, but the shuffles have lost its paper.
    #[strum(to_string = "lost: this ballot is in the box, but its paper is not")]
    Lost,
    /// It stands, but the shuffles have put another ballot of its voter's in its place.
    #[strum(to_string = "replaced: the shuffles have carried on another ballot by the same key")]
    Replaced,
    /// Its voter has a ballot with a higher revision.
    #[strum(to_string = "superseded: the box has a later revision by the same key")]
    Superseded,
    /// Its voter has another ballot with the same revision and none higher, so neither counts.
    #[strum(
        to_string = "in conflict: the box has another ballot by the same key at the same revision, so neither counts"
    )]
    Conflict,
    /// It is its voter's last, but its answers or its sealing break the rules.
    #[strum(to_string = "spoiled: its answers break the rules")]
    Spoiled,
    /// The box has no valid ballot with this receipt.
    #[strum(to_string = "missing: the box has no valid ballot with this receipt")]
    Missing,
}

/// Judges valid ballots, no two of which have one receipt. If `is_open`, their marks are known.
pub(crate) fn standings<'a>(
    election: &Election,
    ballots: &'a mut [Valid],
    is_open: bool,
) -> impl Iterator<Item = (&'a Valid, Standing)> {
    ballots
        .sort_unstable_by_key(|ballot| (ballot.link_tag, Reverse(ballot.revision), ballot.receipt));
    let voters = ballots.chunk_by(|a, b| a.link_tag == b.link_tag);
    voters.flat_map(move |own| {
        let last = own[0].revision;
        let is_contested = own.get(1).is_some_and(|next| next.revision == last);
        own.iter()
            .enumerate()
            .map(move |(at, ballot)| match ballot {
                // A voter does not choose her clock's number, so nothing cancels: the lower receipt stands.
                _ if election.is_shuffled() && at == 0 => (ballot, Standing::Stands),
                _ if election.is_shuffled() || ballot.revision < last => {
                    (ballot, Standing::Superseded)
                }
                _ if is_contested => (ballot, Standing::Conflict),
                _ if is_open && !election.allows(&ballot.marks) => (ballot, Standing::Spoiled),
                _ => (ballot, Standing::Stands),
            })
    })
}

impl Election {
    /// What became of the ballot with this receipt. It reads the whole box, and verifies only the
    /// ballots that state the same link tag, since no other bears on the answer.
    ///
    /// The box must have the `announced` digest, since that is the one to be counted. It needs no
    /// release. A sealed ballot that [`Election::vote`] made is never spoiled. Only
    /// [`Election::follow`] shows what the shuffles have made of a ballot that stands.
    pub fn standing(
        &self,
        ballot_box: &BallotBox,
        announced: Hash,
        receipt: Hash,
    ) -> Result<Standing> {
        ballot_box.pin(announced)?;
        let own = self.ballots_of_one(ballot_box, |ballot| ballot.receipt() == receipt)?;
        let found = own
            .into_iter()
            .find(|(ballot, _)| ballot.receipt == receipt);
        Ok(found.map_or(Standing::Missing, |(_, standing)| standing))
    }

    /// The valid ballots, latest first, of the voter who made the first that `is_hers`.
    pub(crate) fn ballots_of_one(
        &self,
        ballot_box: &BallotBox,
        is_hers: impl Fn(&SignedBallot) -> bool,
    ) -> Result<Vec<(Valid, Standing)>> {
        let (mut tagged, mut wanted) = (Vec::new(), None);
        for slot in ballot_box.slots(self)? {
            if let Ok(ballot) = SignedBallot::from_binary(&ballot_box.binary(&slot)?) {
                wanted = wanted.or(is_hers(&ballot).then_some(ballot.tag));
                push(&mut tagged, (ballot.tag, slot))?;
            }
        }
        let own = tagged.into_iter().filter(|(tag, _)| Some(*tag) == wanted);
        let own: Vec<_> = own.map(|(_, slot)| slot).collect();
        let mut part = Examiner::new(self)
            .slots(ballot_box, &own, None)?
            .without_copies();
        let judged = standings(self, &mut part.valid, self.threshold().is_none());
        Ok(judged
            .map(|(ballot, standing)| (ballot.clone(), standing))
            .collect())
    }
}
