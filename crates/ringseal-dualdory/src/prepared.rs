//! A ring with its preprocessing, which can follow changes of membership cheaply.

use std::fmt;

use ringseal_scheme::{Error, Invalid, MessageDigest, RingDigest, Scope};

use crate::{
    PublicKey, Signature, Verified,
    algebra::{G1, pair_vartime},
    generators::{gamma2, padding},
    ring::digest_of,
    summary::{Summary, bad_prepared},
    tag::Subject,
    wire::{G1_LEN, Wire},
};

/// A key's bytes, or [`FREE`].
type Slot = [u8; G1_LEN];

/// No key has this encoding.
const FREE: Slot = [0; G1_LEN];

/// A ring that verifies in logarithmic time, from [`Ring::prepare`](crate::Ring::prepare).
///
/// Its keys sit in slots, and a signature holds for one arrangement of them. Preparing sorts the
/// keys, while [`insert`](Self::insert) and [`remove`](Self::remove) move no other key. So after
/// an update, sign with [`SecretKey::presign`](crate::SecretKey::presign), and have signers and
/// verifiers apply the same updates in the same order. The digest, and with it the tags of
/// [`Scope::ring`], depend on the set of keys alone.
#[derive(Clone)]
pub struct PreparedRing {
    summary: Summary,
    slots: Vec<Slot>,
}

impl PreparedRing {
    pub(crate) fn new(summary: Summary, members: &[PublicKey]) -> Self {
        let mut slots = Vec::from_iter(members.iter().map(|key| *key.as_bytes()));
        slots.resize(summary.slots(), FREE);
        Self { summary, slots }
    }

    /// Restores the output of [`to_bytes`](Self::to_bytes).
    ///
    /// Load only what you prepared yourself. Nothing cheap can show that the preprocessing belongs
    /// to the keys, so **whoever wrote these bytes decides who can sign**. Malformed bytes are
    /// refused; the keys are decoded, and checked, only for signing.
    pub fn from_trusted_bytes(mut bytes: &[u8]) -> Result<Self, Error> {
        let summary = Summary::load(&mut bytes)?;
        if bytes.len() != summary.slots() * G1_LEN {
            return Err(bad_prepared("has the wrong length"));
        }
        let slots = bytes.as_chunks().0.to_vec();
        if digest_of(occupied(&slots))? != summary.digest {
            return Err(Error::RingDigest);
        }
        Ok(Self { summary, slots })
    }

    /// The preprocessing and the slots.
    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.summary.encode(), self.slots.as_flattened()].concat()
    }

    /// The digest of a [`Ring`](crate::Ring) of the same keys.
    pub const fn digest(&self) -> RingDigest {
        self.summary.digest
    }

    /// How many keys it holds.
    pub fn members(&self) -> usize {
        occupied(&self.slots).count()
    }

    /// Verifies a signature without touching the keys.
    pub fn verify(
        &self,
        scope: &Scope,
        message: &MessageDigest,
        signature: &Signature,
    ) -> Result<Verified, Invalid> {
        let subject = Subject::new(&self.digest(), scope, message);
        let tag = self.summary.verify(&subject, signature.as_bytes())?;
        Ok(Verified(tag))
    }

    /// Puts `key` in the first free slot, with one pairing and a new hash of the keys.
    ///
    /// A full ring first doubles its slots, which costs as much as preparing it did.
    /// On an error nothing changes.
    pub fn insert(&mut self, key: &PublicKey) -> Result<(), Error> {
        self.summary.digest = digest_of(occupied(&self.slots).chain([key.as_bytes()]))?;
        let slot = self.find(&FREE).unwrap_or_else(|| self.grow());
        self.replace(slot, *key.as_bytes(), key.point() - padding(slot));
        Ok(())
    }

    /// Frees `key`'s slot, with one pairing and a new hash of the keys. On an error nothing changes.
    pub fn remove(&mut self, key: &PublicKey) -> Result<(), Error> {
        let slot = self.find(key.as_bytes()).ok_or(Error::NotMember)?;
        let others = occupied(&self.slots).filter(|&other| other != key.as_bytes());
        self.summary.digest = digest_of(others)?;
        self.replace(slot, FREE, padding(slot) - key.point());
        Ok(())
    }

    pub(crate) const fn summary(&self) -> &Summary {
        &self.summary
    }

    pub(crate) fn decode_slots(&self) -> Result<Vec<G1>, Error> {
        let decode = |(slot, bytes): (usize, &Slot)| match *bytes {
            FREE => Ok(padding(slot)),
            _ => Ok(PublicKey::from_bytes(bytes)?.point()),
        };
        self.slots.iter().enumerate().map(decode).collect()
    }

    fn find(&self, content: &Slot) -> Option<usize> {
        self.slots.iter().position(|slot| slot == content)
    }

    /// Doubles the slots, and returns the first new one.
    fn grow(&mut self) -> usize {
        let added = self.slots.len()..2 * self.slots.len();
        let keys = Vec::from_iter(added.clone().map(padding));
        self.summary.keys += pair_vartime(&keys, &gamma2(added.clone()));
        self.summary.rounds += 1;
        self.slots.resize(added.end, FREE);
        added.start
    }

    /// `change` is the slot's new point less its old one.
    fn replace(&mut self, slot: usize, content: Slot, change: G1) {
        self.summary.keys += pair_vartime(&[change], &gamma2(slot..slot + 1));
        self.slots[slot] = content;
    }
}

fn occupied(slots: &[Slot]) -> impl Iterator<Item = &Slot> {
    slots.iter().filter(|&slot| *slot != FREE)
}

impl fmt::Debug for PreparedRing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PreparedRing({})", self.digest())
    }
}
