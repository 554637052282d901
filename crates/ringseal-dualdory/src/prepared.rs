//! A ring with its preprocessing, which can follow changes of membership cheaply.

use std::marker::PhantomData;

use ringseal_scheme::{
    Error, RingDigest,
    internal::{NO_PROGRESS, Scheme},
};

use crate::{
    algebra::{G1, pair_vartime},
    generators::{gamma2, padding},
    key::PublicKey,
    signing_ring::SigningRing,
    slots::{FREE, Slot, Slots, decode_key, digest_of},
    summary::{Summary, bad_prepared},
    wire::{G1_LEN, Wire},
    work::Work,
};

/// [`Dory`](crate::Dory) or [`DualDory`](crate::DualDory).
pub trait Variant {
    #[doc(hidden)]
    const SCHEME: &'static dyn Scheme;
}

/// A ring that verifies in logarithmic time, and can gain and lose members cheaply.
///
/// Its keys sit in slots, and a signature holds for one arrangement of them. A new ring is sorted, as
/// a ring file is. Updates move no other key, so signers and verifiers must apply the same updates in
/// the same order. The digest and the link tags do not depend on the arrangement.
#[derive(Clone)]
pub struct PreparedRing<V> {
    pub(crate) summary: Summary,
    slots: Slots,
    variant: PhantomData<V>,
}

impl<V: Variant> PreparedRing<V> {
    /// Prepares 2 to 65,536 distinct keys, given in any order.
    pub fn new(keys: impl IntoIterator<Item = PublicKey>) -> Result<Self, Error> {
        let mut keys = Vec::from_iter(keys);
        keys.sort_unstable();
        let digest = digest_of(V::SCHEME, keys.iter())?;
        let slots = Slots::of_members(&keys)?;
        Ok(Self {
            summary: slots.summarise(digest, &Work::in_pool(NO_PROGRESS, 0))?,
            slots,
            variant: PhantomData,
        })
    }

    /// Restores the output of [`to_bytes`](Self::to_bytes).
    ///
    /// Load only what you prepared yourself. Nothing cheap can show that the preprocessing belongs
    /// to the keys, so **whoever wrote these bytes decides who can sign, and how often**. Malformed
    /// bytes are refused; the keys are decoded, and checked, only for signing.
    ///
    /// He can also name the signer, by giving each member the keys in other slots under one digest.
    /// So members must compare these bytes, and not the digest.
    pub fn from_trusted_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (summary, slots) = Summary::load(bytes)?;
        if slots.len() != summary.slots() * G1_LEN {
            return Err(bad_prepared("has the wrong length"));
        }
        let slots = Slots(slots.as_chunks().0.to_vec());
        if digest_of(V::SCHEME, slots.occupied())? != summary.digest {
            return Err(Error::RingDigest);
        }
        Ok(Self {
            summary,
            slots,
            variant: PhantomData,
        })
    }

    /// The preprocessing and the slots.
    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.summary.encode(), self.slots.0.as_flattened()].concat()
    }

    /// The digest of a ring file of the same keys.
    pub const fn digest(&self) -> RingDigest {
        self.summary.digest
    }

    /// How many keys it holds.
    pub fn members(&self) -> usize {
        self.slots.occupied().count()
    }

    /// Puts `key` in the first free slot, with one pairing and a new hash of the keys.
    ///
    /// A full ring first doubles its slots, which costs as much as preparing it did.
    /// On an error nothing changes.
    pub fn insert(&mut self, key: &PublicKey) -> Result<(), Error> {
        let point = decode_key(key)?;
        self.summary.digest = digest_of(V::SCHEME, self.slots.occupied().chain([key]))?;
        let slot = self.find(&FREE).unwrap_or_else(|| self.grow());
        self.replace(slot, *key, point - padding(slot));
        Ok(())
    }

    /// Frees `key`'s slot, with one pairing and a new hash of the keys. On an error nothing changes.
    pub fn remove(&mut self, key: &PublicKey) -> Result<(), Error> {
        let (point, slot) = (decode_key(key)?, self.find(key).ok_or(Error::NotMember)?);
        let others = self.slots.occupied().filter(|&other| other != key);
        self.summary.digest = digest_of(V::SCHEME, others)?;
        self.replace(slot, FREE, padding(slot) - point);
        Ok(())
    }

    pub(crate) fn for_signing(&self) -> SigningRing {
        SigningRing {
            scheme: V::SCHEME,
            digest: self.summary.digest,
            slots: self.slots.clone(),
            prepared: Some(self.summary.clone()),
        }
    }

    fn find(&self, content: &Slot) -> Option<usize> {
        self.slots.0.iter().position(|slot| slot == content)
    }

    /// Doubles the slots, and returns the first new one.
    fn grow(&mut self) -> usize {
        let (old, work) = (self.slots.len(), &Work::in_pool(NO_PROGRESS, 0));
        let keys = work.map(old, |i| padding(old + i));
        self.summary.keys += pair_vartime(&keys, &gamma2(old..2 * old, work), work);
        self.summary.rounds += 1;
        self.slots.0.resize(2 * old, FREE);
        old
    }

    /// `change` is the slot's new point less its old one.
    fn replace(&mut self, slot: usize, content: Slot, change: G1) {
        let work = &Work::serial();
        self.summary.keys += pair_vartime(&[change], &gamma2(slot..slot + 1, work), work);
        self.slots.0[slot] = content;
    }
}
