//! A closed ballot box: an index of ballots, its digest, and the ballots.

use std::fmt;

use ringseal_core::{
    Hash, Source,
    extend::{Cursor, push},
};

use crate::{
    election::Election,
    error::{Error, Result, malformed},
    kinds::{self, Code},
    vote::ballot::digest_of,
    wire::{
        PREAMBLE_LEN, ReadRange, Stored, hash, preamble, put_list, put_u32, take_hash, take_usize,
    },
};

const INDEX_OFFSET: usize = PREAMBLE_LEN + 32 + 4;
const ENTRY_LEN: usize = 4 + 32;
const ENTRIES_AT_ONCE: usize = 1024;

/// The ballots of an election that has closed, without their names or times.
///
/// The ballots of a large box stay on the disk, and each is held to the digest as it is read.
#[derive(Clone)]
pub struct BallotBox {
    file: Stored,
    election: Hash,
    digest: Hash,
    index: Vec<Entry>,
}

/// A ballot as a box's index lists it. The index is in this type's order, so that a count needs one
/// ring in memory at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub ring: usize,
    pub digest: Hash,
}

/// Where a box holds one ballot.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub entry: Entry,
    /// From 1.
    pub number: usize,
    offset: u64,
    len: usize,
}

/// All of a box's file before its ballots, and its digest.
pub(crate) fn start_of_box(election: Hash, index: &[Entry]) -> (Vec<u8>, Hash) {
    let mut start = [&preamble(Code::BallotBox)[..], &election.0].concat();
    put_list(&mut start, index, |entry, out| {
        put_u32(out, entry.ring);
        out.extend(entry.digest.0);
    });
    let digest = hash("ringseal-1 election box", &start[PREAMBLE_LEN..]);
    start.extend(digest.0);
    (start, digest)
}

fn damaged() -> ringseal_core::Error {
    malformed("the box is damaged, or was edited: it does not match its digest")
}

fn ballots_offset(index: &[Entry]) -> u64 {
    INDEX_OFFSET as u64 + index.len() as u64 * ENTRY_LEN as u64 + 32
}

/// A box's election, its digest and its index.
fn read_index(read: &mut ReadRange) -> ringseal_core::Result<(Hash, Hash, Vec<Entry>)> {
    let start = read(0, INDEX_OFFSET)?;
    let mut cursor = Cursor(&start[PREAMBLE_LEN..]);
    let (election, count) = (take_hash(&mut cursor)?, take_usize(&mut cursor)?);
    let (mut index, mut offset) = (Vec::<Entry>::new(), INDEX_OFFSET as u64);
    while index.len() < count {
        let bytes = read(
            offset,
            (count - index.len()).min(ENTRIES_AT_ONCE) * ENTRY_LEN,
        )?;
        offset += bytes.len() as u64;
        for mut cursor in bytes.chunks(ENTRY_LEN).map(Cursor) {
            let (ring, digest) = (take_usize(&mut cursor)?, take_hash(&mut cursor)?);
            let entry = Entry { ring, digest };
            if index.last().is_some_and(|last| *last >= entry) {
                return Err(malformed(
                    "the box is damaged: its ballots are out of order",
                ));
            }
            push(&mut index, entry)?;
        }
    }
    let (_, digest) = start_of_box(election, &index);
    match read(offset, 32)? == digest.0 {
        true => Ok((election, digest, index)),
        false => Err(damaged()),
    }
}

impl BallotBox {
    /// Reads a file's index. It verifies no ballot.
    pub fn read(source: Source) -> Result<Self> {
        Self::read_within(source, |_, _| kinds::BALLOT.max_file_len())
    }

    /// [`BallotBox::read`], but it refuses another election's box, and of a stream it copies no more
    /// than this election's ballots would fill.
    pub fn read_for(election: &Election, source: Source) -> Result<Self> {
        let ballot_len =
            |stated, ring| match stated == election.digest() && ring < election.rings().len() {
                true => election.ballot_len(ring) as u64,
                false => 0,
            };
        let ballot_box = Self::read_within(source, ballot_len)?;
        ballot_box.check_election(election).map(|()| ballot_box)
    }

    /// `ballot_len` gives the most bytes of a ballot, by its election and its ring.
    fn read_within(source: Source, ballot_len: impl Fn(Hash, usize) -> u64) -> Result<Self> {
        let (file, (election, digest, index)) =
            Stored::open_after(source, kinds::BALLOT_BOX, |read| {
                let (election, digest, index) = read_index(read)?;
                let lens = index.iter().map(|entry| ballot_len(election, entry.ring));
                let most = ballots_offset(&index) + lens.sum::<u64>();
                Ok(((election, digest, index), most))
            })?;
        Ok(Self {
            file,
            election,
            digest,
            index,
        })
    }

    /// [`BallotBox::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }

    /// Covers its election and every ballot. The same ballots give the same digest anywhere.
    pub fn digest(&self) -> Hash {
        self.digest
    }

    /// Fails unless its digest is the `announced` one.
    pub fn pin(&self, announced: Hash) -> Result<()> {
        pin(self.digest, announced)
    }

    /// The digest of its election.
    pub fn election(&self) -> Hash {
        self.election
    }

    /// How many ballots it holds, superseded ones included.
    pub fn ballots(&self) -> usize {
        self.index.len()
    }

    /// Fails unless it is `election`'s, and holds every ballot that its index lists.
    pub(crate) fn check(&self, election: &Election) -> Result<()> {
        let slots = self.slots(election)?;
        Ok(slots
            .iter()
            .try_for_each(|slot| self.binary(slot).map(drop))?)
    }

    /// Fails unless it is `election`'s.
    pub fn check_election(&self, election: &Election) -> Result<()> {
        let refusal = Error::OtherElection(kinds::BALLOT_BOX);
        (self.election == election.digest())
            .then_some(())
            .ok_or(refusal)
    }

    pub(crate) fn slots(&self, election: &Election) -> Result<Vec<Slot>> {
        self.check_election(election)?;
        let mut offset = ballots_offset(&self.index);
        let mut slots = Vec::new();
        slots.try_reserve_exact(self.index.len())?;
        for (&entry, number) in self.index.iter().zip(1..) {
            if entry.ring >= election.rings().len() {
                return Err(
                    malformed("the box lists a ring that the election does not have").into(),
                );
            }
            let len = election.ballot_len(entry.ring);
            slots.push(Slot {
                entry,
                number,
                offset,
                len,
            });
            offset += len as u64;
        }
        Ok(self.file.check_len(offset).map(|()| slots)?)
    }

    /// A flipped bit is an error here. It must not pass for a voter's invalid ballot.
    pub(crate) fn binary(&self, slot: &Slot) -> ringseal_core::Result<Vec<u8>> {
        let bytes = self.file.read(slot.offset, slot.len)?;
        (digest_of(&bytes) == slot.entry.digest)
            .then_some(bytes)
            .ok_or_else(damaged)
    }
}

pub(crate) fn pin(found: Hash, announced: Hash) -> Result<()> {
    (found == announced)
        .then_some(())
        .ok_or(Error::BoxNotPinned(found))
}

impl fmt::Debug for BallotBox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BallotBox")
            .field("digest", &self.digest)
            .field("ballots", &self.ballots())
            .finish_non_exhaustive()
    }
}
