//! An election: all that a voter needs besides her key.

mod file;
pub mod hazards;
pub mod question;
mod voters;

use ringseal_core::{Hash, KeyType, Scope, Warning, quote};
use ringseal_scheme::internal::raw_scope;
pub use voters::Voters;
pub(crate) use voters::{MAX_TOTAL_WEIGHT, RingTotals, check_ring_count, check_weight};

use crate::{
    election::question::{Question, check_questions},
    error::{Error, Flaw, Place, Result},
    names::{fault_of_title, folded},
    trustee::Trustee,
};

/// Each adds 1,152 bytes to every ballot.
const MAX_TRUSTEES: usize = 32;

/// The title, the questions, the voters' rings and the trustees, all under one digest.
///
/// A value of this type has been checked, whoever made its file. `Display` and `Serialize` give
/// what `ringseal election show` prints.
#[derive(Debug, Clone)]
pub struct Election {
    digest: Hash,
    terms: Terms,
    are_terms_accepted: bool,
}

/// What the digest covers.
#[derive(Debug, Clone)]
pub(crate) struct Terms {
    /// Keeps two elections with the same words from sharing link tags.
    pub salt: [u8; 32],
    pub title: String,
    pub voters: Vec<Voters>,
    pub questions: Vec<Question>,
    pub trustees: Vec<Trustee>,
    /// `None` if the ballots are open.
    pub threshold: Option<usize>,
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
        self.rings().iter().map(|ring| ring.members() as u64).sum()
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
        raw_scope([&b"election:"[..], &self.digest.0].concat())
    }
}

pub(crate) fn check_title(title: &str) -> Result<(), Flaw> {
    fault_of_title(title).map_or(Ok(()), |fault| Err(Flaw(Place::Title, fault)))
}

impl Terms {
    fn check(&self, owner: voters::Owner) -> Result<Result<(), Flaw>> {
        let cheap = check_title(&self.title)
            .and_then(|()| check_questions(&self.questions))
            .and_then(|()| check_trustees(&self.title, &self.trustees, self.threshold))
            .and_then(|()| voters::check_rings(&self.voters));
        match cheap {
            Ok(()) => voters::check_keys(&self.voters, owner),
            flawed => Ok(flawed),
        }
    }
}

/// `count` is the number of trustees.
pub(crate) fn check_threshold(threshold: Option<usize>, count: usize) -> Result<(), Flaw> {
    let Some(threshold) = threshold else {
        return Place::Threshold.require(count == 0, || "the trustees have no threshold".into());
    };
    Place::Trustees.require((1..=MAX_TRUSTEES).contains(&count), || {
        format!(
            "sealed ballots need 1 to {MAX_TRUSTEES} trustees: for open ones, leave [trustees] out"
        )
    })?;
    Place::Threshold.require((1..=count).contains(&threshold), || {
        format!("the threshold must be from 1 to {count}, the number of trustees")
    })
}

pub(crate) fn check_trustees(
    title: &str,
    trustees: &[Trustee],
    threshold: Option<usize>,
) -> Result<(), Flaw> {
    check_threshold(threshold, trustees.len())?;
    for (at, trustee) in trustees.iter().enumerate() {
        let name = quote(trustee.name());
        Place::Trustee(at).require(folded(trustee.title()) == folded(title), || {
            let (hers, ours) = (quote(trustee.title()), quote(title));
            format!("the key of trustee {name} was made for {hers}, not for {ours}: a release gives a key away, so each election needs new ones")
        })?;
        let mut earlier = trustees[..at].iter();
        if let Some(earlier) = earlier.position(|each| each.shares_a_key_with(trustee)) {
            let (first, second) = (earlier + 1, at + 1);
            let detail = format!("trustee {second}, {name}, repeats the key of trustee {first}");
            return Err(Flaw(Place::Trustee(at), detail));
        }
    }
    Ok(())
}
