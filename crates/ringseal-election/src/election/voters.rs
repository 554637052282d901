//! The rings of an election, and the rule that no key is in two of them.

use std::collections::{BTreeMap, BTreeSet};

use ringseal_core::{
    Reliance, Ring, RingDigest, SchemeError, Warning, WarningCode, internal::keys_of, quote,
};

use crate::error::{Flaw, Place, Result};

pub(super) const MAX_RINGS: usize = 1 << 16;
/// With five decimals, every number in a count then has at most the 15 digits that a double keeps.
pub(crate) const MAX_TOTAL_WEIGHT: u64 = 9_999_999_999;
const SMALL_RING: usize = 10;

/// One ring of an election. A ballot shows its ring, so a voter hides only among its members.
#[derive(Debug, Clone)]
pub struct Voters {
    pub(crate) ring: Ring,
    pub(crate) weight: u64,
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

    /// Gives `each` the part of every key that fixes its link tags, and the whole key.
    fn for_each_key(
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

pub(super) fn check_rings(rings: &[Voters]) -> Result<(), Flaw> {
    Place::Whole.require((1..=MAX_RINGS).contains(&rings.len()), || {
        format!("an election needs 1 to {MAX_RINGS} rings, each under [[voters]]")
    })?;
    let mut total = 0u64;
    for (at, Voters { ring, weight }) in rings.iter().enumerate() {
        if let Err(broken) = ring.scheme().check_sound(Reliance::Linking) {
            return Err(Flaw(
                Place::Ring(at),
                format!("no election can be held where {broken}"),
            ));
        }
        let (own, first) = (ring.key_type(), rings[0].ring.key_type());
        Place::Ring(at).require(own == first, || {
            format!("this ring's keys are {own} and the first one's {first}, but all rings need one scheme")
        })?;
        Place::Weight(at).require(*weight != 0, || "a weight must be at least 1".into())?;
        total = total.saturating_add(weight.saturating_mul(ring.members() as u64));
        Place::Weight(at).require(total <= MAX_TOTAL_WEIGHT, || {
            format!("the weights of all voters add up to more than the limit of {MAX_TOTAL_WEIGHT}")
        })?;
    }
    Ok(())
}

/// Checks every key, so that no ballot can stop a count by naming a ring that has a bad one.
/// `named` holds the same rings with their members' names, or is empty.
pub(super) fn check_keys(rings: &[Voters], named: &[Ring]) -> Result<Result<(), Flaw>> {
    // Eight bytes of each key find the few that are worth comparing whole.
    let start_of = |key: &[u8]| *key.first_chunk::<8>().expect("no key is shorter");
    let mut starts = Vec::new();
    for (at, voters) in rings.iter().enumerate() {
        let header = keys_of(&voters.ring).header();
        let passed = voters.for_each_key(|linking, key| {
            if rings.len() > 1 {
                let no_room = |_| SchemeError::RingRead(std::io::ErrorKind::OutOfMemory.into());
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
            let (whose, first, second) = (owner(named.get(at), &key)?, earlier + 1, at + 1);
            let detail = format!(
                "{whose} is in both ring {first} and ring {second}, and may be in only one"
            );
            return Ok(Err(Flaw(Place::Ring(at), detail)));
        }
    }
    Ok(Ok(()))
}

fn owner(ring: Option<&Ring>, key: &[u8]) -> Result<String> {
    let mut whose = "one key".into();
    if let Some(ring) = ring {
        ring.for_each_member(|member| -> Result<()> {
            if member.key == key {
                whose = format!("the key of {}", quote(member.name));
            }
            Ok(())
        })?;
    }
    Ok(whose)
}
