//! The rings of an election, and the rule that no key is in two of them.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
};

use ringseal_core::{
    KeyType, Reliance, Ring, RingDigest, SchemeError, Warning, WarningCode, extend::keys_of,
};

use super::roll::Roll;
use crate::{
    error::{Flaw, Place, Result},
    kinds,
};

pub(crate) const MAX_RINGS: usize = 1 << 16;
/// With five decimals, every number in a count then has at most the 15 digits that a double keeps.
pub(crate) const MAX_TOTAL_WEIGHT: u64 = 9_999_999_999;
pub(super) const MAX_ROLL_LEN: usize = 1 << 30;
const SMALL_RING: usize = 10;

/// One ring of an election. A ballot shows its ring, so a voter hides only among its members.
#[derive(Debug, Clone)]
pub struct Voters {
    pub(crate) ring: Ring,
    pub(crate) weight: u64,
    pub(crate) roll: Roll,
}

impl Voters {
    /// The ring's digest, as `ringseal ring build` printed it.
    pub fn digest(&self) -> RingDigest {
        self.ring.digest()
    }

    /// How many members it has.
    pub fn members(&self) -> usize {
        self.ring.members()
    }

    /// As how many identical papers each member's ballot counts.
    pub fn weight(&self) -> u64 {
        self.weight
    }

    /// Set if it has under ten members. `number` is its place among the rings, from 1.
    pub fn warning(&self, number: usize) -> Option<Warning> {
        let members = self.members();
        let detail =
            format!("ring {number} is small: a voter in it hides among only {members} members");
        (members < SMALL_RING).then(|| Warning::new(WarningCode::SmallRing, detail))
    }

    /// The outer error is the ring's, and the inner one `out`'s.
    pub(crate) fn write_keys(&self, mut out: impl Write) -> Result<io::Result<()>, SchemeError> {
        let mut written = Ok(());
        let passed = keys_of(&self.ring).pass(&mut |block| {
            written = out.write_all(block);
            // Any error ends the pass, and `written` then takes its place.
            written
                .as_ref()
                .copied()
                .map_err(|_| SchemeError::NotMember)
        });
        match written {
            Ok(()) => passed.map(Ok),
            failed => Ok(failed),
        }
    }

    /// Gives `each` the part of every key that fixes its link tags, and the whole key.
    pub(super) fn for_each_key(
        &self,
        mut each: impl FnMut(&[u8], &[u8]) -> Result<(), SchemeError>,
    ) -> Result<(), SchemeError> {
        let header = keys_of(&self.ring).header();
        let linking_len = header.scheme.linking_len(header.parameters);
        keys_of(&self.ring).pass(&mut |block| {
            (block.chunks_exact(header.key_len()))
                .try_for_each(|key| each(&key[..linking_len], key))
        })
    }
}

pub(crate) fn check_ring_count(count: usize) -> Result<(), Flaw> {
    Place::Ring(MAX_RINGS).require((1..=MAX_RINGS).contains(&count), || {
        format!("an election needs 1 to {MAX_RINGS} rings, each under [[voters]]")
    })
}

pub(crate) fn check_weight(at: usize, weight: u64) -> Result<(), Flaw> {
    Place::Weight(at).require(weight != 0, || "a weight must be at least 1".into())?;
    Place::Weight(at).require(weight <= MAX_TOTAL_WEIGHT, || {
        format!("a weight is more than the limit of {MAX_TOTAL_WEIGHT} for all voters together")
    })
}

pub(super) fn check_rings(rings: &[Voters]) -> Result<(), Flaw> {
    check_ring_count(rings.len())?;
    let mut totals = RingTotals::default();
    (rings.iter().enumerate()).try_for_each(|(at, voters)| totals.add(at, voters))
}

/// Holds rings to the rules that need none of their keys, one ring at a time.
#[derive(Default)]
pub(crate) struct RingTotals {
    first: Option<KeyType>,
    weight: u64,
    key_bytes: u64,
    roll_bytes: usize,
}

impl RingTotals {
    pub fn add(&mut self, at: usize, Voters { ring, weight, roll }: &Voters) -> Result<(), Flaw> {
        if let Err(broken) = ring.scheme().check_sound(Reliance::Linking) {
            let detail = format!("no election can be held where {broken}");
            return Err(Flaw(Place::Ring(at), detail));
        }
        let (own, members) = (ring.key_type(), ring.members() as u64);
        let first = *self.first.get_or_insert(own);
        Place::Ring(at).require(own == first, || {
            format!("this ring's keys are {own} and the first one's {first}, but all rings need one scheme")
        })?;
        check_weight(at, *weight)?;
        self.weight = self.weight.saturating_add(weight.saturating_mul(members));
        Place::Weight(at).require(self.weight <= MAX_TOTAL_WEIGHT, || {
            format!("the weights of all voters add up to more than the limit of {MAX_TOTAL_WEIGHT}")
        })?;
        self.key_bytes += members * keys_of(ring).header().key_len() as u64;
        self.roll_bytes += roll.as_bytes().len();
        Place::Ring(at).require(self.roll_bytes <= MAX_ROLL_LEN, || {
            "the names of all voters take more than 1 GiB".into()
        })?;
        let file_bytes = self.key_bytes + self.roll_bytes as u64;
        Place::Ring(at).require(file_bytes < kinds::ELECTION.max_file_len(), || {
            "the keys of all voters take more than the 16 GiB that an election's file may have"
                .into()
        })
    }
}

/// Says whose a key is, given its ring's place, if the rings have names.
pub(super) type Owner<'a> = &'a mut dyn FnMut(usize, &[u8]) -> Option<String>;

/// Checks every key, so that no ballot can stop a count by naming a ring that has a bad one.
pub(super) fn check_keys(rings: &[Voters], owner: Owner) -> Result<Result<(), Flaw>> {
    // Eight bytes of each key find the few that are worth comparing whole.
    let start_of = |key: &[u8]| *key.first_chunk::<8>().expect("no key is shorter");
    let mut starts = Vec::new();
    for (at, voters) in rings.iter().enumerate() {
        let header = keys_of(&voters.ring).header();
        let passed = voters.for_each_key(|linking, key| {
            if rings.len() > 1 {
                let no_room = |_| SchemeError::RingRead(io::ErrorKind::OutOfMemory.into());
                starts.try_reserve(1).map_err(no_room)?;
                starts.push(start_of(linking));
            }
            header.scheme.check_key(header.parameters, key)
        });
        match passed {
            Err(cause @ SchemeError::RingRead(_)) => return Err(cause.into()),
            Err(cause) => {
                return Ok(Err(Flaw(
                    Place::Ring(at),
                    format!("ring {} is damaged: {cause}", at + 1),
                )));
            }
            Ok(()) => {}
        }
    }
    starts.sort_unstable();
    let repeated = starts.windows(2).filter(|pair| pair[0] == pair[1]);
    let repeated: BTreeSet<_> = repeated.map(|pair| pair[0]).collect();
    if repeated.is_empty() {
        return Ok(Ok(()));
    }
    let mut first_seen = BTreeMap::new();
    for (at, voters) in rings.iter().enumerate() {
        let mut shared = None;
        voters.for_each_key(|linking, key| {
            if shared.is_none() && repeated.contains(&start_of(linking)) {
                let earlier = first_seen.insert(*blake3::hash(linking).as_bytes(), at);
                shared = earlier.map(|earlier| (earlier, key.to_vec()));
            }
            Ok(())
        })?;
        if let Some((earlier, key)) = shared {
            let whose = owner(at, &key).unwrap_or("one key".into());
            let (first, second) = (earlier + 1, at + 1);
            let detail = format!(
                "{whose} is in both ring {first} and ring {second}, and may be in only one"
            );
            return Ok(Err(Flaw(Place::Ring(at), detail)));
        }
    }
    Ok(Ok(()))
}

#[cfg(test)]
mod tests {
    use ringseal_core::{Scheme, SecretKey};

    use super::*;

    #[test]
    fn each_limit_is_on_all_rings_together() {
        let key = || SecretKey::generate("compact".parse::<Scheme>().unwrap()).unwrap();
        let ring = Ring::new(["a", "b"].map(|name| (name, key().public_key().unwrap()))).unwrap();
        let (weight, roll) = (5, Roll::of(&ring).unwrap());
        let voters = Voters { ring, weight, roll };
        // The ring adds a weight of 10, 10 bytes of names and 64 of keys.
        let near_limits: [fn(&mut RingTotals, u64); 3] = [
            |it, past| it.weight = MAX_TOTAL_WEIGHT - 10 + past,
            |it, past| it.roll_bytes = MAX_ROLL_LEN - 10 + past as usize,
            |it, past| it.key_bytes = kinds::ELECTION.max_file_len() - 75 + past,
        ];
        for (near_limit, past) in near_limits.into_iter().flat_map(|it| [(it, 0), (it, 1)]) {
            let mut totals = RingTotals::default();
            near_limit(&mut totals, past);
            assert_eq!(totals.add(1, &voters).is_ok(), past == 0);
        }
    }
}
