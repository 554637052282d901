//! An election: all that a voter needs besides her key.

mod file;
pub mod hazards;
pub mod question;
mod roll;
pub mod share;
mod terms;
mod voters;

use ringseal_core::{Fingerprint, Hash, KeyType, Scope, Warning};
use ringseal_scheme::internal::raw_scope;
pub(crate) use roll::Roll;
pub use roll::Voter;
pub(crate) use terms::{Terms, check_threshold};
pub use voters::Voters;
pub(crate) use voters::{MAX_RINGS, MAX_TOTAL_WEIGHT, RingTotals, check_ring_count, check_weight};

use crate::{
    election::question::Question,
    error::{Error, Flaw, Result},
    time::Time,
    trustee::Trustee,
    wire::Version,
};

/// The title, the questions, the voters' rings and the trustees, all under one digest.
///
/// A value of this type has been checked, whoever made its file. `Display` and `Serialize` give
/// what `ringseal election show` prints.
#[derive(Debug, Clone)]
pub struct Election {
    digest: Hash,
    pub(crate) terms: Terms,
    are_terms_accepted: bool,
}

impl Election {
    /// The outer error is the machine's or a ring file's, and the inner one the organiser's.
    pub(crate) fn new(terms: Terms, owner: voters::Owner) -> Result<Result<Self, Flaw>> {
        Ok(terms.check(owner)?.map(|()| Self {
            digest: terms.digest(),
            terms,
            are_terms_accepted: false,
        }))
    }

    /// Names the election. The organiser announces it, and everyone else compares it.
    pub fn digest(&self) -> Hash {
        self.digest
    }

    /// Fails unless its digest is the `announced` one. An organiser who gave a voter a file of her
    /// own could read her ballot, so do this before voting or releasing.
    pub fn pin(&self, announced: Hash) -> Result<()> {
        let refusal = Error::ElectionNotPinned(self.digest);
        (announced == self.digest).then_some(()).ok_or(refusal)
    }

    /// Its title. It may hold any character: escape it before showing it.
    pub fn title(&self) -> &str {
        &self.terms.title
    }

    /// Its questions, in order.
    pub fn questions(&self) -> &[Question] {
        &self.terms.questions
    }

    /// Its rings, in order. No key is in two.
    pub fn rings(&self) -> &[Voters] {
        &self.terms.voters
    }

    /// How many keys may vote.
    pub fn voters(&self) -> u64 {
        self.terms.keys()
    }

    /// Everyone who can vote, ring by ring, and within a ring by name.
    pub fn roll(&self) -> Result<Vec<Voter<'_>>> {
        let mut roll = Vec::new();
        roll.try_reserve_exact(self.voters().try_into().unwrap_or(usize::MAX))?;
        for (voters, ring) in self.rings().iter().zip(1..) {
            let mut names = voters.roll.names();
            voters.for_each_key(|_, key| {
                roll.push(Voter {
                    ring,
                    name: names.next(),
                    fingerprint: Fingerprint::of(key),
                });
                Ok(())
            })?;
        }
        roll.sort_by_key(|voter| (voter.ring, voter.name));
        Ok(roll)
    }

    /// How many people were entitled to vote, with or without a key.
    pub fn members(&self) -> u64 {
        self.terms.members()
    }

    /// How many must vote for anything to be decided, if there is such a rule.
    pub fn quorum(&self) -> Option<u64> {
        self.terms.quorum
    }

    /// When voting ends. Every [shuffled](Election::is_shuffled) election has such a time.
    pub fn closes(&self) -> Option<Time> {
        self.terms.closes
    }

    /// Fails once voting has ended.
    pub fn check_open(&self, now: Time) -> Result<()> {
        let passed = self.closes().filter(|closes| now >= *closes);
        passed.map_or(Ok(()), |closes| Err(Error::Closed(closes.in_words())))
    }

    /// Fails until voting has ended. Call it before [`Election::close`], or later ballots are lost.
    pub fn check_closed(&self, now: Time) -> Result<()> {
        let ahead = self.closes().filter(|closes| now < *closes);
        ahead.map_or(Ok(()), |closes| Err(Error::NotClosed(closes.in_words())))
    }

    /// Whether its trustees shuffle the ballots, so that a voter may send hers from her own
    /// address. They do in every sealed election but those of version 1.
    pub fn is_shuffled(&self) -> bool {
        self.terms.version == Version::Two && self.threshold().is_some()
    }

    /// What all the voters' keys are.
    pub fn key_type(&self) -> KeyType {
        self.rings()[0].ring.key_type()
    }

    /// Its trustees, in order. There are none if the ballots are open.
    pub fn trustees(&self) -> &[Trustee] {
        &self.terms.trustees
    }

    /// How many trustees must release a box, if the ballots are sealed.
    pub fn threshold(&self) -> Option<usize> {
        self.terms.threshold
    }

    /// Its small rings, and its [unsafe terms](Election::unsafe_terms).
    pub fn warnings(&self) -> Vec<Warning> {
        let small = self.rings().iter().zip(1..);
        let small = small.filter_map(|(ring, number)| ring.warning(number));
        small.chain(self.unsafe_terms()).collect()
    }

    /// A threshold that is no majority, and trustees, questions or options that cannot be told apart.
    /// [`Description::create`](crate::Description::create) refuses these, but a file can have them.
    pub fn unsafe_terms(&self) -> Vec<Warning> {
        let hazards = hazards::in_threshold(self.threshold(), self.trustees().len())
            .into_iter()
            .chain(hazards::in_trustees(self.trustees()))
            .chain(hazards::in_questions(self.questions()));
        hazards.map(|hazard| hazard.1).collect()
    }

    /// Lets a voter who has seen its [unsafe terms](Election::unsafe_terms) vote all the same.
    pub fn accept_terms(mut self) -> Self {
        self.are_terms_accepted = true;
        self
    }

    /// Fails if it has unsafe terms that were not accepted, as [`Election::vote`] would.
    pub fn check_terms(&self) -> Result<()> {
        match self.unsafe_terms() {
            terms if terms.is_empty() || self.are_terms_accepted => Ok(()),
            terms => Err(Error::UnsafeTerms(terms)),
        }
    }

    /// No flag of `sign` gives these bytes, so no signature coaxed from a voter shows her tag.
    pub(crate) fn scope(&self) -> Scope {
        self.scope_after(match self.is_shuffled() {
            true => b"ballot:",
            false => b"election:",
        })
    }

    /// A paper's link tag looks unrelated to its ballot's.
    pub(crate) fn paper_scope(&self) -> Scope {
        self.scope_after(b"paper:")
    }

    fn scope_after(&self, start: &[u8]) -> Scope {
        raw_scope([start, &self.digest.0].concat())
    }
}
