//! From the keys that were handed in to a ring, or to a verdict on one.

use ringseal_scheme::internal::ForeignKeys;
use serde::Serialize;

use super::{intake::Intake, list::People, person::Origin, weight};
use crate::{
    error::{Breach, Error, Result},
    format::Source,
    gather::{FoundFile, KeySet, RingBuilder},
    keys::PublicKey,
    memory::push,
    ring::{Diff, Ring},
    scheme::Scheme,
    shown::{FileName, counted, escape},
    warning::{Warning, WarningCode},
};

/// The keys that have been handed in for a list of [`People`].
///
/// Every breach of the rule is kept for the end, so that one run lists them all. The order in which
/// files are added changes no ring.
pub struct Roll {
    intake: Intake,
    weight: u64,
    scheme: Option<Scheme>,
    skip_unsupported: bool,
}

/// What [`Roll::build`] gives.
#[derive(Debug)]
#[non_exhaustive]
pub struct Built {
    /// The ring, with its names from the list.
    pub ring: Ring,
    /// Those of its weight who have no key, in the list's order.
    pub missing: Vec<Missing>,
}

/// A person without a key.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Missing {
    /// Her name.
    pub name: String,
    /// Her first address, if the list has one.
    pub email: Option<String>,
}

impl Missing {
    /// A count and a line for each, each after a line end, so that they can follow a result.
    pub fn lines(missing: &[Self]) -> String {
        let lines = missing.iter().map(|Self { name, email }| match email {
            Some(email) if email != name => {
                format!("\nmissing  {}  {}", escape(name), escape(email))
            }
            _ => format!("\nmissing  {}", escape(name)),
        });
        let heading = (!missing.is_empty()).then(|| format!("\n{} without a key:", missing.len()));
        heading.into_iter().chain(lines).collect()
    }
}

/// What [`Roll::check`] found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// From the ring that was checked to the one that the list gives. `same` is the verdict.
    #[serde(flatten)]
    pub diff: Diff,
    /// Whether each key had a voucher, which is so unless the list is CSV.
    pub vouched: bool,
    /// Those of its weight who have no key.
    pub missing: Vec<Missing>,
}

impl Roll {
    /// For the ring of those who have `weight`. It may be left out if all have the same.
    pub fn new(people: People, weight: Option<u64>) -> Result<Self> {
        let weights = people.persons.iter().map(|person| person.weight);
        Ok(Self {
            weight: weight::choose(weights, weight)?,
            intake: Intake::new(people)?,
            scheme: None,
            skip_unsupported: false,
        })
    }

    /// As for [`RingBuilder::new`].
    pub fn scheme(self, scheme: Option<Scheme>) -> Self {
        Self { scheme, ..self }
    }

    /// Passes over, with a warning, the lines that name no one person or that OpenSSH rejects.
    pub fn skip_unsupported(self, skip_unsupported: bool) -> Self {
        Self {
            skip_unsupported,
            ..self
        }
    }

    /// Takes a public key, a voucher, a saved mail or a mailbox, which is streamed. The voucher of
    /// the file `NAME` is `NAME.sig`. It fails only if `source` cannot be read.
    pub fn add(&mut self, file: impl Into<FileName>, source: Source) -> Result<()> {
        self.intake.add(file.into(), source, true)
    }

    /// [`Roll::add`] for a file that only lay in a folder, and may hold no key unless it is `*.pub`.
    /// If it is hidden or in a subfolder that was not asked for, a key in it is [`Error::StrayKey`].
    pub fn add_found(&mut self, found: &FoundFile, source: Source) -> Result<()> {
        match found.is_in_reach() {
            true => self
                .intake
                .add(found.file.clone(), source, found.must_hold_keys()),
            false => self.intake.add_unasked(&found.file, source),
        }
    }

    /// Takes the members of a ring, which errors call `file`. They need no voucher: each key is that
    /// of the person whose name it has.
    pub fn keep(&mut self, file: impl Into<FileName>, ring: Ring) -> Result<()> {
        let origin = Origin::whole(file.into());
        self.scheme = Some(ring.scheme());
        ring.for_each_member(|member| {
            let key = PublicKey::from_raw(ring.key_type(), member.key)?;
            self.intake
                .add_member(member.name, key, self.weight, &origin);
            Ok::<_, Error>(())
        })
    }

    /// Makes the ring. `warn` is told of what was passed over. Each breach of the rule is an
    /// [`Error::People`] that names its file, and several come as [`Error::Several`].
    pub fn build(self, warn: impl FnMut(Warning)) -> Result<Built> {
        self.build_like(None, warn)
    }

    /// Builds the ring again, and compares `ring` with it.
    pub fn check(self, ring: &Ring, warn: impl FnMut(Warning)) -> Result<Check> {
        let vouched = self.intake.people.signers.is_some();
        let built = self.build_like(Some(ring), warn)?;
        Ok(Check {
            diff: ring.diff(&built.ring)?,
            vouched,
            missing: built.missing,
        })
    }

    /// Other tools' keys have no scheme of their own, and take that of `like` if they can.
    fn build_like(mut self, like: Option<&Ring>, mut warn: impl FnMut(Warning)) -> Result<Built> {
        let mut faults = Vec::new();
        for fault in std::mem::take(&mut self.intake.people.faults) {
            match self.skip_unsupported && matches!(fault.root(), Error::OtherKeyType(_)) {
                true => warn(Warning::new(
                    WarningCode::LeftOut,
                    format!("skipped {fault}"),
                )),
                false => faults.push(fault),
            }
        }
        let (persons, seats) = self.intake.finish(&mut faults, &mut warn);
        Error::all(faults)?;

        let has_other_weights = persons.iter().any(|person| person.weight != self.weight);
        let (mut members, mut missing) = (Vec::new(), Vec::new());
        for (person, seat) in persons.into_iter().zip(seats.held) {
            let (name, mut addresses) = (person.name, person.addresses.into_iter());
            match seat {
                _ if person.weight != self.weight => {}
                Some(seat) => push(&mut members, (name, seat.key))?,
                None => {
                    let email = addresses.find(|address| address.contains('@'));
                    push(&mut missing, Missing { name, email })?;
                }
            }
        }
        if members.len() < 2 {
            return Err(too_few(
                members.len(),
                missing.len(),
                has_other_weights.then_some(self.weight),
            ));
        }
        let like = like.filter(|ring| members.iter().all(|(_, key)| key.fits(ring.key_type())));
        let ring = ring_of(members, self.scheme.or(like.map(Ring::scheme)), warn)?;
        Ok(Built { ring, missing })
    }
}

fn too_few(keys: usize, missing: usize, weight: Option<u64>) -> Error {
    let who = if keys == 0 { "none" } else { "only one" };
    let whose = weight.map_or("on the list".into(), |weight| format!("of weight {weight}"));
    let people = counted(keys + missing, "member");
    let detail =
        format!("{who} of the {people} {whose} has a key, and a ring of one cannot hide her");
    Error::People(Breach::TooFewKeys, detail)
}

fn ring_of(
    members: Vec<(String, PublicKey)>,
    scheme: Option<Scheme>,
    warn: impl FnMut(Warning),
) -> Result<Ring> {
    // No ring of Ed25519 keys is post-quantum, so one must be asked for.
    let is_ed25519 = |key: &PublicKey| {
        (key.foreign.as_ref()).is_some_and(|key| key.algorithm == ForeignKeys::Ed25519)
    };
    if scheme.is_none() && members.iter().all(|(_, key)| is_ed25519(key)) {
        let schemes = Scheme::taking(ForeignKeys::Ed25519).map(Scheme::name);
        return Err(Error::NeedsScheme(schemes.collect()));
    }
    let mut builder = RingBuilder::new(scheme);
    for (name, key) in members {
        builder.add(KeySet::key(&name, key));
    }
    builder.build(warn)
}
