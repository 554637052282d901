//! Whether a trustee may act, and the record that her key keeps of it.

use ringseal_core::quote;

use super::options::StepOptions;
use crate::{
    ballot_box::{
        BallotBox,
        due::Due,
        step::{Step, StepKind},
        steps::Steps,
    },
    election::Election,
    error::{Error, Result, usage},
    names::{folded, position_of},
    time::Time,
    trustee::{Record, StoredTrusteeKey, Trustee, TrusteeKey},
};

/// What a trustee can do with a box.
#[derive(Debug, Clone, Copy)]
pub enum Act<'a> {
    /// Take off her own layer.
    Shuffle,
    /// Add her part to the round that is due in skipping the trustee with this name.
    Skip(&'a str),
    /// Let the papers be opened.
    Release,
}

/// What a trustee has made, which is held back until her key's file records it.
#[derive(Debug)]
#[must_use]
pub struct Pending<'k, T> {
    pub(crate) key: &'k mut StoredTrusteeKey,
    pub(crate) record: Record,
    pub(crate) output: T,
}

impl<T> Pending<'_, T> {
    /// Gives `save` the key's new file, which records the box, and then gives what she has made.
    ///
    /// `save` must put that file in place of the old one and wait for the disk. The caller must keep
    /// others from the file, from reading it until then. If `save` fails there is no output.
    pub fn record<E: From<Error>>(self, save: impl FnOnce(&[u8]) -> Result<(), E>) -> Result<T, E> {
        // Even for the same box again, since an earlier save may have failed to reach the disk.
        save(&self.key.to_bytes_with(Some(&self.record))?)?;
        self.key.record = Some(self.record);
        Ok(self.output)
    }
}

impl<'a> Act<'a> {
    /// The one thing that the trustee with this name could do with a box that waits for `due`.
    pub fn open_to(name: &str, due: Option<&'a Due>) -> Self {
        match due {
            Some(Due::Shuffle { trustee } | Due::Skip { trustee, .. }) if trustee == name => {
                Self::Shuffle
            }
            Some(
                Due::Shuffle { trustee }
                | Due::Skip { trustee, .. }
                | Due::GiveKeys { trustee, .. },
            ) => Self::Skip(trustee),
            _ => Self::Release,
        }
    }

    /// The step that the trustee at this place would add to, unless she releases.
    fn step(self, ballot_box: &BallotBox, place: usize) -> Result<Option<Step>> {
        let (steps, kind) = match (self, &ballot_box.steps) {
            (Self::Release, _) => return may_release(ballot_box, place).map(|()| None),
            (_, None) => {
                return Err(usage(
                    "this election's ballots are not shuffled: its box is released as it was closed",
                ));
            }
            (Self::Shuffle, Some(steps)) => (steps, StepKind::Shuffle),
            (Self::Skip(name), Some(steps)) => (steps, round_of_skip(steps, name)?),
        };
        let step = steps.start(kind).map_err(Error::NotDue)?;
        steps.check_signer(&step, place).map_err(Error::NotDue)?;
        Ok(Some(step))
    }
}

fn may_release(ballot_box: &BallotBox, place: usize) -> Result<()> {
    ballot_box.check_finished()?;
    let skipped = ballot_box
        .steps
        .as_ref()
        .filter(|steps| steps.is_skipped(place));
    skipped.map_or(Ok(()), |steps| {
        let (name, due) = (steps.name(place), steps.due());
        Err(Error::NotDue(format!(
            "trustee {name} was skipped, and does not release: {due}"
        )))
    })
}

fn round_of_skip(steps: &Steps, name: &str) -> Result<StepKind> {
    let named = position_of(steps.board.names.iter().map(String::as_str), &folded(name));
    let fault = match (named, steps.due()) {
        (None, _) => "is no trustee of this election",
        (Some(at), _) if at != steps.layers_off() => "can be skipped only when it is her turn",
        (_, Due::GiveKeys { .. }) => return Ok(StepKind::Keys),
        _ => return Ok(StepKind::Skip),
    };
    Err(Error::NotDue(format!(
        "{} {fault}: {}",
        quote(name),
        steps.due()
    )))
}

/// A trustee whose key is open, and who may act.
pub(crate) struct Turn {
    pub key: TrusteeKey,
    /// From 0.
    pub place: usize,
    /// What she adds to, unless she releases.
    pub step: Option<Step>,
    pub record: Record,
}

impl StoredTrusteeKey {
    /// Fails if this key could not act so on this box `now`. It is quick, and needs no passphrase,
    /// so it knows an encrypted key only by its name, title and closing time.
    pub fn check_may(
        &self,
        act: Act,
        election: &Election,
        ballot_box: &BallotBox,
        now: Time,
    ) -> Result<()> {
        if !self.is_encrypted() {
            let turn = self.turn(act, election, ballot_box, StepOptions::at(now));
            return turn.map(drop);
        }
        self.record_of(act, election, ballot_box, now)?;
        let mut verdict = Err(self.stranger(election));
        let trustees = election.trustees().iter().enumerate();
        let label = (self.name(), self.title(), self.closes());
        for (place, _) in trustees.filter(|(_, it)| (it.name(), it.title(), it.closes()) == label) {
            verdict = verdict.or_else(|_| act.step(ballot_box, place).map(drop));
        }
        verdict
    }

    fn record_of(
        &self,
        act: Act,
        election: &Election,
        ballot_box: &BallotBox,
        now: Time,
    ) -> Result<Record> {
        election.check_closed(now)?;
        let record = Record {
            election: ballot_box.election(),
            history: ballot_box.history(),
            has_released: matches!(act, Act::Release),
        };
        Record::joined(self.record.as_ref(), record)
    }

    pub(crate) fn turn(
        &self,
        act: Act,
        election: &Election,
        ballot_box: &BallotBox,
        options: StepOptions,
    ) -> Result<Turn> {
        let record = self.record_of(act, election, ballot_box, options.now)?;
        let locked = || usage("the trustee's key is encrypted, and needs its passphrase");
        let key = self.unlock(|| options.passphrase.cloned().ok_or_else(locked))?;
        let place = self.place_of(&key.public_key(), election)?;
        let step = act.step(ballot_box, place)?;
        Ok(Turn {
            key,
            place,
            step,
            record,
        })
    }

    /// The whole key must match. With another signing key in its place, its owner could move what
    /// she gives away to another box.
    fn place_of(&self, own: &Trustee, election: &Election) -> Result<usize> {
        let (trustees, fingerprint) = (election.trustees(), own.fingerprint());
        let place = trustees
            .iter()
            .position(|each| each.fingerprint() == fingerprint);
        place.ok_or_else(
            || match trustees.iter().any(|each| each.shares_a_key_with(own)) {
                true => Error::NotTrustee(
                    "the election holds an altered copy of this trustee's key, so nothing was done"
                        .into(),
                ),
                false => self.stranger(election),
            },
        )
    }

    fn stranger(&self, election: &Election) -> Error {
        Error::NotTrustee(match election.trustees() {
            [] => "this election has open ballots, and no trustees".into(),
            _ => format!(
                "this key, made for {}, is not among the election's trustees",
                quote(self.title())
            ),
        })
    }
}
