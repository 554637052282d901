//! A ring's keys in their slots, as bytes.

use blstrs::G1Affine;
use ringseal_scheme::{
    Error, RingDigest,
    internal::{Info, Parameters, Ring, Scheme},
};

use crate::{
    algebra::{G1, G2, pair_vartime},
    fault,
    generators::{gamma2, padding},
    summary::Summary,
    wire::{G1_LEN, Wire},
    work::Work,
};

/// A key's bytes, or [`FREE`].
pub type Slot = [u8; G1_LEN];

/// No key has this encoding.
pub const FREE: Slot = [0; G1_LEN];

const NO_POINT: &str = "it is not a point of prime order on BLS12-381, in compressed form";

/// Checks the length, the encoding and the subgroup.
pub fn decode_key(bytes: &[u8]) -> Result<G1Affine, Error> {
    if bytes.len() != G1_LEN {
        return Err(Error::BadKey("it is not 48 bytes long"));
    }
    G1Affine::decode(bytes).ok_or(Error::BadKey(NO_POINT))
}

/// `m`, for a ring in the fewest slots that hold it.
pub fn rounds_for(members: usize) -> usize {
    members.next_power_of_two().ilog2() as usize
}

/// The digest of keys in any order, if their number is allowed and none repeats.
pub fn digest_of<'k>(
    scheme: &'static dyn Scheme,
    keys: impl Iterator<Item = &'k Slot>,
) -> Result<RingDigest, Error> {
    let mut keys = Vec::from_iter(keys.copied());
    keys.sort_unstable();
    let ring = Ring::from_sorted(scheme, Parameters::default(), keys.into_flattened())?;
    Ok(ring.header().digest)
}

/// Their number is a power of two.
#[derive(Clone)]
pub struct Slots(pub Vec<Slot>);

impl Slots {
    pub fn read(ring: &Ring, scheme: &Info) -> Result<Self, Error> {
        ring.check_scheme(scheme)?;
        Self::of_members(ring.read_keys()?.as_chunks().0)
    }

    /// The keys, and then free slots up to a power of two.
    pub fn of_members(keys: &[Slot]) -> Result<Self, Error> {
        // As a member, it would pass for a free slot.
        if keys.contains(&FREE) {
            return Err(Error::BadKey(NO_POINT));
        }
        let mut slots = keys.to_vec();
        slots.resize(keys.len().next_power_of_two(), FREE);
        Ok(Self(slots))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn occupied(&self) -> impl Iterator<Item = &Slot> {
        self.0.iter().filter(|&slot| *slot != FREE)
    }

    /// `K`, at one step a slot.
    pub fn decode(&self, work: &Work) -> Result<Vec<G1>, Error> {
        let points = work.map(self.len(), |slot| match &self.0[slot] {
            &FREE => Ok(padding(slot)),
            key => decode_key(key).map(G1::from),
        });
        let points = points.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(fault::site("keys", points))
    }

    /// The steps of [`Self::summarise`].
    pub fn summary_steps(&self) -> usize {
        3 * self.len()
    }

    /// Prepares the ring.
    pub fn summarise(&self, digest: RingDigest, work: &Work) -> Result<Summary, Error> {
        let keys = self.decode(work)?;
        Ok(summary(digest, &keys, &gamma2(0..keys.len(), work), work))
    }
}

/// Takes one step a slot.
pub fn summary(digest: RingDigest, keys: &[G1], generators: &[G2], work: &Work) -> Summary {
    Summary {
        rounds: rounds_for(keys.len()),
        digest,
        keys: pair_vartime(keys, generators, work),
    }
}
