//! An election: all that a voter needs besides her key.

mod file;
mod voters;

use ringseal_core::{
    Hash, KeyType, Ring, Scope, Warning, WarningCode,
    internal::{keys_of, nameless},
    quote,
};
use ringseal_scheme::internal::{entropy, raw_scope};
pub(crate) use voters::MAX_TOTAL_WEIGHT;
pub use voters::Voters;

use crate::{
    error::{Error, Flaw, Place, Result},
    names::{fault_of_title, folded},
    question::{Question, check_questions},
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
}

/// What the digest covers.
#[derive(Debug, Clone)]
struct Terms {
    /// Keeps two elections with the same words from sharing link tags.
    salt: [u8; 32],
    title: String,
    voters: Vec<Voters>,
    questions: Vec<Question>,
    trustees: Vec<Trustee>,
    /// `None` if the ballots are open.
    threshold: Option<usize>,
}

impl Election {
    /// The outer error is the machine's or a ring file's, and the inner one the organiser's.
    pub(crate) fn create(
        title: String,
        rings: Vec<(Ring, u64)>,
        questions: Vec<Question>,
        trustees: Vec<Trustee>,
        threshold: Option<usize>,
    ) -> Result<Result<Self, Flaw>> {
        let voters = rings.iter().map(|(ring, weight)| Voters {
            ring: nameless(keys_of(ring).clone().without_prepared()),
            weight: *weight,
        });
        let terms = Terms {
            salt: *entropy()?,
            title,
            voters: voters.collect(),
            questions,
            trustees,
            threshold,
        };
        let named: Vec<_> = rings.into_iter().map(|(ring, _)| ring).collect();
        Ok(terms.check(&named)?.map(|()| Self {
            digest: terms.digest(),
            terms,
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

    /// What is allowed, but should be known before the election is announced.
    pub fn warnings(&self) -> Vec<Warning> {
        let small = self.rings().iter().zip(1..);
        let small = small.filter_map(|(ring, number)| ring.warning(number));
        let alike = self.questions().iter().flat_map(Question::warnings);
        let count = self.trustees().len();
        let low = self.threshold().filter(|least| 2 * least <= count).map(|least| {
            let detail = format!(
                "a threshold of {least} among {count} trustees is no majority: once some have opened one box, the others could release another"
            );
            Warning::new(WarningCode::LowThreshold, detail)
        });
        small.chain(alike).chain(low).collect()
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
    /// `named` holds the same rings with their members' names, or is empty.
    fn check(&self, named: &[Ring]) -> Result<Result<(), Flaw>> {
        let cheap = check_title(&self.title)
            .and_then(|()| check_questions(&self.questions))
            .and_then(|()| self.check_trustees())
            .and_then(|()| voters::check_rings(&self.voters));
        match cheap {
            Ok(()) => voters::check_keys(&self.voters, named),
            flawed => Ok(flawed),
        }
    }

    fn check_trustees(&self) -> Result<(), Flaw> {
        let (count, title) = (self.trustees.len(), folded(&self.title));
        let Some(threshold) = self.threshold else {
            return Place::Threshold
                .require(count == 0, || "the trustees have no threshold".into());
        };
        Place::Trustees.require((1..=MAX_TRUSTEES).contains(&count), || {
            format!("sealed ballots need 1 to {MAX_TRUSTEES} trustees: for open ones, leave [trustees] out")
        })?;
        for (at, trustee) in self.trustees.iter().enumerate() {
            let name = quote(trustee.name());
            Place::Trustee(at).require(folded(trustee.title()) == title, || {
                let (hers, ours) = (quote(trustee.title()), quote(&self.title));
                format!("the key of trustee {name} was made for {hers}, not for {ours}: a release gives a key away, so each election needs new ones")
            })?;
            let earlier = self.trustees[..at]
                .iter()
                .position(|each| each.shares_a_key_with(trustee));
            if let Some(earlier) = earlier {
                let (first, second) = (earlier + 1, at + 1);
                let detail =
                    format!("trustee {second}, {name}, repeats the key of trustee {first}");
                return Err(Flaw(Place::Trustee(at), detail));
            }
        }
        Place::Threshold.require((1..=count).contains(&threshold), || {
            format!("the threshold must be from 1 to {count}, the number of trustees")
        })
    }
}
