//! A ring as the signers of both schemes need it.

use ringseal_scheme::{
    Error, RingDigest,
    internal::{Info, Ring, Scheme, Seed},
};

use crate::{
    algebra::G1,
    generators::Generators,
    secret::Position,
    slots::{Slots, digest_of, summary},
    summary::Summary,
    work::Work,
};

pub const FAULT: Error = Error::Signing("the proof did not verify, so this machine miscalculated");

pub struct SigningRing {
    pub scheme: &'static dyn Scheme,
    pub digest: RingDigest,
    pub slots: Slots,
    pub prepared: Option<Summary>,
}

/// The ring as points, and the signer's place in it.
pub struct Opened {
    pub keys: Vec<G1>,
    pub position: Position,
    pub generators: Generators,
    /// What her proof is checked against. It owes nothing to `keys`, so a fault there shows.
    pub summary: Summary,
}

impl SigningRing {
    pub fn read(ring: &Ring, scheme: &Info) -> Result<Self, Error> {
        Ok(Self {
            scheme: ring.header().scheme,
            digest: ring.header().digest,
            prepared: Summary::stored_in(ring, scheme)?,
            slots: Slots::read(ring, scheme)?,
        })
    }

    /// The steps of [`Self::open`].
    pub fn opening_steps(&self) -> usize {
        self.slots.len() * if self.prepared.is_some() { 3 } else { 5 }
    }

    pub fn open(&self, seed: &Seed, work: &Work) -> Result<Opened, Error> {
        let keys = self.slots.decode(work)?;
        let keys_for_check = match self.prepared {
            Some(_) => Vec::new(),
            None => self.slots.decode(work)?,
        };
        // A key damaged in memory would deceive the signer and her check alike.
        if digest_of(self.scheme, self.slots.occupied())? != self.digest {
            return Err(Error::RingDigest);
        }
        let position = Position::find(&keys, seed)?;
        let generators = Generators::new(keys.len(), work);
        let summarise = || summary(self.digest, &keys_for_check, &generators.g2, work);
        let summary = self.prepared.clone().unwrap_or_else(summarise);
        Ok(Opened {
            keys,
            position,
            generators,
            summary,
        })
    }

    /// Finds out why the signer's own proof did not verify.
    pub fn explain_failure(&self) -> Error {
        let is_false = |prepared: &Summary| {
            let summary = self.slots.summarise(self.digest, &Work::serial());
            summary.is_ok_and(|summary| summary.keys != prepared.keys)
        };
        if self.prepared.as_ref().is_some_and(is_false) {
            Error::Signing("the ring's prepared data does not fit its keys")
        } else {
            FAULT
        }
    }
}
