//! A ring with its preprocessing, which can follow changes of membership cheaply.
//!
//! Both schemes wrap this. They differ here only in the name that goes into the ring's digest.

use ringseal_scheme::{Error, internal::Scheme};

use crate::{
    algebra::{G1, pair_vartime},
    generators::{gamma2, padding},
    signing_ring::SigningRing,
    slots::{FREE, Slot, Slots, decode_key, digest_of},
    summary::{Summary, bad_prepared},
    wire::{G1_LEN, Wire},
    work::Work,
};

#[derive(Clone)]
pub struct Prepared {
    pub summary: Summary,
    pub slots: Slots,
}

impl Prepared {
    pub fn from_bytes(scheme: &'static dyn Scheme, mut bytes: &[u8]) -> Result<Self, Error> {
        let summary = Summary::load(&mut bytes)?;
        if bytes.len() != summary.slots() * G1_LEN {
            return Err(bad_prepared("has the wrong length"));
        }
        let slots = Slots(bytes.as_chunks().0.to_vec());
        if digest_of(scheme, slots.occupied())? != summary.digest {
            return Err(Error::RingDigest);
        }
        Ok(Self { summary, slots })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.summary.encode(), self.slots.0.as_flattened()].concat()
    }

    pub fn for_signing(&self, scheme: &'static dyn Scheme) -> SigningRing {
        SigningRing {
            scheme,
            digest: self.summary.digest,
            slots: self.slots.clone(),
            prepared: Some(self.summary.clone()),
        }
    }

    /// `work` is for doubling a full ring.
    pub fn insert(
        &mut self,
        scheme: &'static dyn Scheme,
        key: &Slot,
        work: &Work,
    ) -> Result<(), Error> {
        let point = decode_key(key)?;
        self.summary.digest = digest_of(scheme, self.slots.occupied().chain([key]))?;
        let slot = self.find(&FREE).unwrap_or_else(|| self.grow(work));
        self.replace(slot, *key, point - padding(slot));
        Ok(())
    }

    pub fn remove(&mut self, scheme: &'static dyn Scheme, key: &Slot) -> Result<(), Error> {
        let (point, slot) = (decode_key(key)?, self.find(key).ok_or(Error::NotMember)?);
        let others = self.slots.occupied().filter(|&other| other != key);
        self.summary.digest = digest_of(scheme, others)?;
        self.replace(slot, FREE, padding(slot) - point);
        Ok(())
    }

    fn find(&self, content: &Slot) -> Option<usize> {
        self.slots.0.iter().position(|slot| slot == content)
    }

    /// Doubles the slots, and returns the first new one.
    fn grow(&mut self, work: &Work) -> usize {
        let old = self.slots.len();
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
