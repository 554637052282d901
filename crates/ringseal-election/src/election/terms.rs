//! What an election's digest covers, and the rules that it must keep whoever made the file.

use ringseal_core::quote;

use super::{
    hazards,
    question::{Question, check_questions},
    voters::{self, MAX_TOTAL_WEIGHT, Voters},
};
use crate::{
    error::{Flaw, Place, Result},
    names::folded,
    time::Time,
    trustee::{MAX_LAYERS, Trustee, check_title},
    wire::Version,
};

/// In version 1, which has no layers.
pub(super) const MAX_TRUSTEES: usize = 32;

#[derive(Debug, Clone)]
pub(crate) struct Terms {
    pub version: Version,
    /// Keeps two elections with the same words from sharing link tags.
    pub salt: [u8; 32],
    pub title: String,
    pub voters: Vec<Voters>,
    pub questions: Vec<Question>,
    pub trustees: Vec<Trustee>,
    /// `None` if the ballots are open.
    pub threshold: Option<usize>,
    pub closes: Option<Time>,
    /// `None` if it is the number of keys.
    pub members: Option<u64>,
    pub quorum: Option<u64>,
}

impl Terms {
    pub(super) fn check(&self, owner: voters::Owner) -> Result<Result<(), Flaw>> {
        let cheap = check_title(&self.title)
            .and_then(|()| check_questions(&self.questions))
            .and_then(|()| self.check_trustees())
            .and_then(|()| voters::check_rings(&self.voters))
            .and_then(|()| self.check_members());
        match cheap {
            Ok(()) => voters::check_keys(&self.voters, owner),
            flawed => Ok(flawed),
        }
    }

    pub fn keys(&self) -> u64 {
        self.voters.iter().map(|ring| ring.members() as u64).sum()
    }

    pub fn members(&self) -> u64 {
        self.members.unwrap_or_else(|| self.keys())
    }

    fn check_members(&self) -> Result<(), Flaw> {
        let (keys, members) = (self.keys(), self.members());
        Place::Members.require((keys..=MAX_TOTAL_WEIGHT).contains(&members), || {
            format!("members counts all who are entitled to vote, so it must be from {keys}, the number of keys, to {MAX_TOTAL_WEIGHT}")
        })?;
        Place::Quorum.require(self.quorum.is_none_or(|least| least <= members), || {
            format!("the quorum is more than all {members} members")
        })
    }

    pub fn check_trustees(&self) -> Result<(), Flaw> {
        check_threshold(self.version, self.threshold, self.trustees.len())?;
        let is_timed = self.version == Version::One || self.closes.is_some();
        Place::Trustees.require(is_timed || self.trustees.is_empty(), || {
            "sealed ballots need a closing time above the first heading, such as closes = 2027-03-01T18:00:00Z".into()
        })?;
        for (at, trustee) in self.trustees.iter().enumerate() {
            let (name, place) = (quote(trustee.name()), Place::Trustee(at));
            place.require(folded(trustee.title()) == folded(&self.title), || {
                let (hers, ours) = (quote(trustee.title()), quote(&self.title));
                format!("the key of trustee {name} was made for {hers}, not for {ours}: a release gives a key away, so each election needs new ones")
            })?;
            place.require(trustee.closes() == self.closes, || {
                let hers = trustee.closes().map(|time| format!("closes at {time}"));
                let hers = hers.unwrap_or("has no closing time".into());
                format!("the key of trustee {name} was made for an election that {hers}: ask her for a new one with this election's time")
            })?;
            let mut earlier = self.trustees[..at].iter();
            let earlier = earlier.position(|each| each.shares_a_key_with(trustee));
            let own = trustee.repeats_a_key().then_some(at);
            if let Some(earlier) = earlier.or(own) {
                let (first, second) = (earlier + 1, at + 1);
                let detail =
                    format!("trustee {second}, {name}, repeats the key of trustee {first}");
                return Err(Flaw(place, detail));
            }
        }
        Ok(())
    }
}

/// `count` is the number of trustees.
pub(crate) fn check_threshold(
    version: Version,
    threshold: Option<usize>,
    count: usize,
) -> Result<(), Flaw> {
    let Some(threshold) = threshold else {
        return Place::Threshold.require(count == 0, || "the trustees have no threshold".into());
    };
    let most = match version {
        Version::One => MAX_TRUSTEES,
        Version::Two => MAX_LAYERS,
    };
    Place::Trustees.require((1..=most).contains(&count), || {
        format!("sealed ballots need 1 to {most} trustees: for open ones, leave [trustees] out and write ballots = \"open\"")
    })?;
    Place::Threshold.require((1..=count).contains(&threshold), || {
        format!("the threshold must be from 1 to {count}, the number of trustees")
    })?;
    // The shuffle rests on a majority, so no voter may accept less.
    let minority = hazards::in_threshold(Some(threshold), count);
    hazards::refuse(minority.filter(|_| version == Version::Two))
}
