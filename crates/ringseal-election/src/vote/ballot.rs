//! A ballot's file.

use ringseal_core::{
    Hash, MessageDigest, Source,
    extend::{Cursor, keys_of},
};

use crate::{
    election::Election,
    error::{Result, malformed},
    kinds::{self, Code},
    time::Time,
    vote::rejection::Rejection,
    wire::{
        PREAMBLE_LEN, Version, armoured, preamble, put_counted, put_u32, read_binary, take_hash,
        take_u64, take_usize,
    },
};

/// All of a ballot but its revision, its answers and its proof.
const FIXED_LEN: usize = PREAMBLE_LEN + 32 + 4 + 4 + 32;

/// One voter's answers, under a ring signature. It holds no name.
///
/// Nothing that it states of itself can be trusted until its election has verified it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SignedBallot {
    /// Version 2 is for a shuffle.
    pub(crate) version: Version,
    pub(crate) election: Hash,
    pub(crate) revision: u64,
    /// The marks, sealed or open. In version 2, the packet of layer 1.
    pub(crate) answers: Vec<u8>,
    /// From 0.
    pub(crate) ring: usize,
    /// The proof gives it too. Stating it lets a voter find her own ballots without verifying all.
    pub(crate) tag: Hash,
    pub(crate) proof: Vec<u8>,
}

impl SignedBallot {
    /// Reads a file, armoured or binary. Greetings and quoting around the armour do no harm.
    pub fn read(source: Source) -> Result<Self> {
        Ok(Self::from_binary(&read_binary(source, kinds::BALLOT)?)?)
    }

    /// [`SignedBallot::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }

    /// The bytes of its file, which is armoured text. All ballots for one ring have one length.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(armoured(&self.to_binary())?)
    }

    /// The digest of its election.
    pub fn election(&self) -> Hash {
        self.election
    }

    /// Of one voter's ballots, the one with the highest revision stands.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// When it was made, by its voter's clock. Only a ballot for a shuffle says, in its revision.
    pub fn made(&self) -> Option<Time> {
        let is_timed = self.version == Version::Two;
        Time::from_millis(self.revision).ok().filter(|_| is_timed)
    }

    /// Its ring's place in [`Election::rings`], from 0.
    pub fn ring(&self) -> usize {
        self.ring
    }

    /// The same for all of one voter's ballots in this election, and for nothing else of hers.
    pub fn link_tag(&self) -> Hash {
        self.tag
    }

    /// Names its content and its voter's tag, for [`Election::standing`]. Unless the ballots
    /// are shuffled, whoever knows a voter's receipt knows after the count how she voted.
    pub fn receipt(&self) -> Hash {
        (self.version).hash("receipt", &[self.message().as_bytes(), &self.tag.0])
    }

    /// What is signed.
    pub(crate) fn message(&self) -> MessageDigest {
        MessageDigest::from_bytes(self.version.hash("ballot content", &[&self.content()]).0)
    }

    fn content(&self) -> Vec<u8> {
        let revision = &self.revision.to_le_bytes()[..revision_len(self.version)];
        let mut content = [&self.election.0[..], revision].concat();
        put_counted(&mut content, &self.answers);
        content
    }

    pub(crate) fn to_binary(&self) -> Vec<u8> {
        let mut start = [preamble(Code::Ballot, self.version), self.content()].concat();
        put_u32(&mut start, self.ring);
        [&start[..], &self.tag.0, &self.proof].concat()
    }

    pub(crate) fn from_binary(bytes: &[u8]) -> ringseal_core::Result<Self> {
        let cursor = &mut Cursor(bytes);
        if cursor.kind_byte()? != Code::Ballot as u8 {
            return Err(malformed("it is not a ballot"));
        }
        let (version, election) = (Version::of(bytes), take_hash(cursor)?);
        let revision = match version {
            Version::One => cursor.u32()?.into(),
            Version::Two => take_u64(cursor)?,
        };
        Ok(Self {
            version,
            election,
            revision: (Some(revision).filter(|revision| *revision != 0))
                .ok_or_else(|| malformed("there is no revision 0"))?,
            answers: cursor.counted()?.into(),
            ring: take_usize(cursor)?,
            tag: take_hash(cursor)?,
            proof: cursor.rest().into(),
        })
    }
}

fn revision_len(version: Version) -> usize {
    match version {
        Version::One => 4,
        Version::Two => 8,
    }
}

/// Names a ballot's binary form, proof and all.
pub(crate) fn digest_of(binary: &[u8]) -> Hash {
    Version::One.hash("ballot", &[binary])
}

impl Election {
    /// That of its ballots and its box. Open ones have not changed since version 1.
    pub(crate) fn ballot_version(&self) -> Version {
        match self.is_shuffled() {
            true => Version::Two,
            false => Version::One,
        }
    }

    /// The bytes in the binary form of every ballot for one of its rings.
    pub(crate) fn ballot_len(&self, ring: usize) -> usize {
        let revision_len = revision_len(self.ballot_version());
        FIXED_LEN + revision_len + self.answers_len(ring) + self.proof_len(ring)
    }

    fn answers_len(&self, ring: usize) -> usize {
        match self.is_shuffled() {
            true => self.packet_len(ring, 0),
            false => self.sealed_len(),
        }
    }

    pub(crate) fn proof_len(&self, ring: usize) -> usize {
        let header = keys_of(&self.rings()[ring].ring).header();
        header.scheme.proof_len(header.parameters, header.members)
    }

    /// The reasons that need no look at the proof.
    pub(crate) fn screen(&self, ballot: &SignedBallot) -> Result<(), Rejection> {
        // A time after the close could never be outdone by her clock.
        let is_late = |closes: Time| self.is_shuffled() && ballot.revision >= closes.millis();
        if ballot.election != self.digest() {
            Err(Rejection::OtherElection)
        } else if ballot.ring >= self.rings().len() {
            Err(Rejection::OtherRing)
        } else if ballot.version != self.ballot_version()
            || self.closes().is_some_and(is_late)
            || ballot.answers.len() != self.answers_len(ballot.ring)
            || ballot.proof.len() != self.proof_len(ballot.ring)
        {
            Err(Rejection::Malformed)
        } else {
            Ok(())
        }
    }
}
