//! The rule: each key belongs to exactly one person, and each person has at most one key.

use std::collections::{HashMap, HashSet};

use super::person::{Origin, Person};
use crate::{
    error::{Breach, Error, Result},
    keys::{Fingerprint, PublicKey},
};

pub struct Seat {
    pub key: PublicKey,
    pub origin: Origin,
}

/// One place for each person on the list.
pub struct Seats {
    pub held: Vec<Option<Seat>>,
    /// By [`linking_part`].
    owners: HashMap<Fingerprint, (usize, Origin)>,
    /// So that a key that was sent again is not reported again.
    offered: HashSet<(usize, Fingerprint)>,
}

impl Seats {
    pub fn new(people: usize) -> Result<Self> {
        let (mut held, mut owners, mut offered) = (Vec::new(), HashMap::new(), HashSet::new());
        held.try_reserve_exact(people)?;
        held.resize_with(people, || None);
        owners.try_reserve(people)?;
        offered.try_reserve(people)?;
        Ok(Self {
            held,
            owners,
            offered,
        })
    }

    /// Records that `key` is `person`'s, and returns what that breaks.
    pub fn give(
        &mut self,
        persons: &[Person],
        person: usize,
        key: PublicKey,
        origin: &Origin,
    ) -> Vec<Error> {
        let (her, mut faults) = (&persons[person], Vec::new());
        if !self.offered.insert((person, key.fingerprint())) {
            return faults;
        }
        let owner = self.owners.entry(linking_part(&key));
        let (owner, first) = owner.or_insert((person, origin.clone()));
        if *owner != person {
            let other = &persons[*owner];
            let detail = format!("this key of {her} is also that of {other}, in {first}");
            faults.push(origin.breach(Breach::SharedKey, detail));
        }
        match &self.held[person] {
            Some(seat) => {
                let detail = format!("{her} has two keys: this one, and that in {}", seat.origin);
                faults.push(origin.breach(Breach::TwoKeys, detail));
            }
            None => {
                let origin = origin.clone();
                self.held[person] = Some(Seat { key, origin });
            }
        }
        faults
    }

    /// Whether somebody was given the key with this fingerprint.
    pub fn owned(&self) -> HashSet<Fingerprint> {
        self.offered.iter().map(|(_, key)| *key).collect()
    }
}

/// Two keys that share this part are one signer.
fn linking_part(key: &PublicKey) -> Fingerprint {
    Fingerprint::of(&key.as_raw()[..key.key_type().linking_len()])
}
