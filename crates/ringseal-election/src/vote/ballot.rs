//! A ballot's file.

use ringseal_core::{
    Hash, MessageDigest, Source,
    extend::{Cursor, keys_of},
};

use crate::{
    election::Election,
    error::{Result, malformed},
    kinds::{self, Code},
    sealing::ENVELOPE_LEN,
    vote::rejection::Rejection,
    wire::{
        PREAMBLE_LEN, armoured, hash, preamble, put_counted, put_u32, read_binary, take_hash,
        take_usize,
    },
};

/// All of a ballot but its answers and its proof.
const FIXED_LEN: usize = PREAMBLE_LEN + 32 + 4 + 4 + 4 + 32;

/// One voter's answers, under a ring signature. It holds no name and no time.
///
/// Nothing that it states of itself can be trusted until its election has verified it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SignedBallot {
    pub(crate) election: Hash,
    pub(crate) revision: u32,
    /// The marks, sealed or open.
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
        Ok(Self::read_within(source, u64::MAX)?)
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
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Its ring's place in [`Election::rings`], from 0.
    pub fn ring(&self) -> usize {
        self.ring
    }

    /// The same for all of one voter's ballots in this election, and for nothing else of hers.
    pub fn link_tag(&self) -> Hash {
        self.tag
    }

    /// Names its content and its voter's tag, for [`Election::standing`]. After the count, whoever
    /// knows a voter's receipt knows how she voted.
    pub fn receipt(&self) -> Hash {
        let named = [*self.message().as_bytes(), self.tag.0];
        hash("ringseal-1 election receipt", named.as_flattened())
    }

    /// What is signed.
    pub(crate) fn message(&self) -> MessageDigest {
        MessageDigest::from_bytes(hash("ringseal-1 election ballot content", &self.content()).0)
    }

    fn content(&self) -> Vec<u8> {
        let mut content = [&self.election.0[..], &self.revision.to_le_bytes()].concat();
        put_counted(&mut content, &self.answers);
        content
    }

    pub(crate) fn to_binary(&self) -> Vec<u8> {
        let mut start = [preamble(Code::Ballot), self.content()].concat();
        put_u32(&mut start, self.ring);
        [&start[..], &self.tag.0, &self.proof].concat()
    }

    pub(crate) fn read_within(source: Source, most: u64) -> ringseal_core::Result<Self> {
        Self::from_binary(&read_binary(source, kinds::BALLOT, most)?)
    }

    pub(crate) fn from_binary(bytes: &[u8]) -> ringseal_core::Result<Self> {
        let cursor = &mut Cursor(bytes);
        if cursor.kind_byte()? != Code::Ballot as u8 {
            return Err(malformed("it is not a ballot"));
        }
        Ok(Self {
            election: take_hash(cursor)?,
            revision: (Some(cursor.u32()?).filter(|revision| *revision != 0))
                .ok_or_else(|| malformed("there is no revision 0"))?,
            answers: cursor.counted()?.into(),
            ring: take_usize(cursor)?,
            tag: take_hash(cursor)?,
            proof: cursor.rest().into(),
        })
    }
}

/// Names a ballot's binary form, proof and all.
pub(crate) fn digest_of(binary: &[u8]) -> Hash {
    hash("ringseal-1 election ballot", binary)
}

impl Election {
    /// The bytes in the binary form of every ballot for one of its rings.
    pub(crate) fn ballot_len(&self, ring: usize) -> usize {
        FIXED_LEN + self.answers_len() + self.proof_len(ring)
    }

    fn answers_len(&self) -> usize {
        self.marks_len() + self.trustees().len() * ENVELOPE_LEN
    }

    fn proof_len(&self, ring: usize) -> usize {
        let header = keys_of(&self.rings()[ring].ring).header();
        header.scheme.proof_len(header.parameters, header.members)
    }

    /// The reasons that need no look at the proof.
    pub(crate) fn screen(&self, ballot: &SignedBallot) -> Result<(), Rejection> {
        if ballot.election != self.digest() {
            Err(Rejection::OtherElection)
        } else if ballot.ring >= self.rings().len() {
            Err(Rejection::OtherRing)
        } else if ballot.answers.len() != self.answers_len()
            || ballot.proof.len() != self.proof_len(ballot.ring)
        {
            Err(Rejection::Malformed)
        } else {
            Ok(())
        }
    }
}
