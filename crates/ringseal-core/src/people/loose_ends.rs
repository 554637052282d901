//! What can be judged only when all the keys are in.

use std::collections::BTreeMap;

use super::{
    person::{Origin, Person},
    seats::Seats,
};
use crate::{
    error::Error,
    keys::Fingerprint,
    shown::FileName,
    warning::{Warning, WarningCode},
};

/// A warning lists this many runs of mails, which keeps it small for any mailbox.
const MAX_RUNS: usize = 10_000;

#[derive(Default)]
pub struct LooseEnds {
    /// Each key that came from nobody on the list, and its fault unless it is a copy of somebody's.
    strays: BTreeMap<Fingerprint, Error>,
    /// Where each quoted key was first seen.
    quoted: BTreeMap<Fingerprint, Origin>,
    /// The first damaged mail of each person, and the first of anybody else.
    damaged: BTreeMap<Option<usize>, (Origin, Error)>,
    /// By person, her first mail that gave no key, and why.
    in_vain: BTreeMap<usize, (Origin, String)>,
    /// By file, the first and last number of each run of mails that gave no key.
    keyless: Vec<(FileName, Vec<(u64, u64)>)>,
}

impl LooseEnds {
    pub fn stray(&mut self, key: Fingerprint, fault: Error) {
        self.strays.entry(key).or_insert(fault);
    }

    pub fn quoted(&mut self, key: Fingerprint, origin: &Origin) {
        self.quoted.entry(key).or_insert_with(|| origin.clone());
    }

    pub fn damaged(&mut self, origin: &Origin, sender: Option<usize>, cause: Error) {
        self.damaged
            .entry(sender)
            .or_insert((origin.clone(), cause));
    }

    /// A mail that gave no key, from `sender` if she is on the list.
    pub fn keyless(&mut self, origin: &Origin, sender: Option<usize>, why: String) {
        if let Some(person) = sender {
            self.in_vain.entry(person).or_insert((origin.clone(), why));
        }
        if self
            .keyless
            .last()
            .is_none_or(|(file, _)| *file != origin.file)
        {
            self.keyless.push((origin.file.clone(), Vec::new()));
        }
        let (_, runs) = self.keyless.last_mut().expect("it was just pushed");
        let is_full = runs.len() > MAX_RUNS;
        match (origin.place, runs.last_mut()) {
            (Some((_, number)), Some((_, last))) if *last + 1 == number => *last = number,
            (Some((_, number)), _) if !is_full => runs.push((number, number)),
            _ => {}
        }
    }

    pub fn settle(
        self,
        persons: &[Person],
        seats: &Seats,
        faults: &mut Vec<Error>,
        warn: &mut dyn FnMut(Warning),
    ) {
        let mut left_out = |origin: &Origin, detail: String| {
            let place = origin
                .place
                .map(|(unit, number)| format!("{unit} {number}: "));
            let warning = Warning::new(WarningCode::LeftOut, place.unwrap_or_default() + &detail);
            warn(warning.about(origin.file.clone()));
        };
        for (file, runs) in self.keyless {
            left_out(
                &Origin::whole(file),
                format!("no key was taken from {}", mails(&runs)),
            );
        }
        for (person, (origin, why)) in self.in_vain {
            if seats.held[person].is_none() && !self.damaged.contains_key(&Some(person)) {
                left_out(&origin, format!("{} wrote, but {why}", persons[person]));
            }
        }
        let owned = seats.owned();
        for (key, origin) in self.quoted {
            if !owned.contains(&key) && !self.strays.contains_key(&key) {
                left_out(
                    &origin,
                    "a key that is only quoted or forwarded is nobody's".into(),
                );
            }
        }
        let strays = self
            .strays
            .into_iter()
            .filter(|(key, _)| !owned.contains(key));
        faults.extend(strays.map(|(_, fault)| fault));
        for (sender, (origin, cause)) in self.damaged {
            match sender.is_some_and(|person| seats.held[person].is_none()) {
                true => faults.push(origin.blame(cause)),
                false => left_out(&origin, cause.to_string()),
            }
        }
    }
}

/// "mail 3", or "mails 1-4, 9". A file of one mail has no numbers.
fn mails(runs: &[(u64, u64)]) -> String {
    let listed = runs
        .iter()
        .take(MAX_RUNS)
        .map(|(first, last)| match first == last {
            true => first.to_string(),
            false => format!("{first}-{last}"),
        });
    let listed = listed.collect::<Vec<_>>().join(", ");
    match runs {
        [] => "this mail".into(),
        [(first, last)] if first == last => format!("mail {listed}"),
        _ if runs.len() > MAX_RUNS => format!("mails {listed} and later ones"),
        _ => format!("mails {listed}"),
    }
}
