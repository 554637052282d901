//! A ballot box: an index of ballots, its digest, the ballots, and then the trustees' steps.

pub mod due;
pub mod step;
pub mod steps;

use std::fmt;

use due::Due;
use ringseal_core::{
    Hash, Source,
    extend::{Cursor, push},
};
use step::List;
use steps::{Board, Steps};

use crate::{
    election::Election,
    error::{Error, Result, malformed},
    kinds::{self, Code},
    vote::ballot::digest_of,
    wire::{
        PREAMBLE_LEN, Reader, Stored, Version, preamble, put_list, put_u32, take_hash, take_usize,
    },
};

const ENTRY_LEN: usize = 4 + 32;
/// More than all steps have besides their packets.
const STEPS_ALLOWANCE: u64 = 8 << 20;

/// The ballots of an election that has closed, without their names, and what the trustees have
/// made of them so far. `Display` and `Serialize` give what `ringseal election show` prints.
///
/// A large box stays on the disk, and each ballot or packet is held to its digest as it is read.
#[derive(Clone)]
pub struct BallotBox {
    pub(crate) file: Stored,
    closed: Start,
    /// `None` unless its ballots are for a shuffle.
    pub(crate) steps: Option<Steps>,
}

/// What the close wrote before the ballots.
#[derive(Clone)]
struct Start {
    election: Hash,
    board: Option<Board>,
    index: Vec<Entry>,
    digest: Hash,
    len: u64,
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
pub(crate) fn start_of_box(election: &Election, index: &[Entry]) -> (Vec<u8>, Hash) {
    start_with(election.digest(), board_of(election, index).as_ref(), index)
}

/// A ring that the election lacks counts for nothing here, and is refused with the slots.
fn board_of(election: &Election, index: &[Entry]) -> Option<Board> {
    let known = index
        .iter()
        .filter(|entry| entry.ring < election.rings().len());
    let names = election.trustees().iter().map(|each| each.name().into());
    Some(Board {
        threshold: election.threshold().filter(|_| election.is_shuffled())?,
        names: names.collect(),
        ballots_len: known
            .map(|entry| election.ballot_len(entry.ring) as u64)
            .sum(),
    })
}

fn start_with(election: Hash, board: Option<&Board>, index: &[Entry]) -> (Vec<u8>, Hash) {
    let version = board.map_or(Version::One, |_| Version::Two);
    let mut start = [&preamble(Code::BallotBox, version)[..], &election.0].concat();
    board.inspect(|board| board.put(&mut start));
    put_list(&mut start, index, |entry, out| {
        put_u32(out, entry.ring);
        out.extend(entry.digest.0);
    });
    let digest = version.hash("box", &[&start[PREAMBLE_LEN..]]);
    start.extend(digest.0);
    (start, digest)
}

fn damaged() -> ringseal_core::Error {
    malformed("the box is damaged, or was edited: it does not match its digest")
}

impl Start {
    fn read(mut reader: Reader) -> ringseal_core::Result<Self> {
        let (version, election) = (Version::of(&reader.take(PREAMBLE_LEN)?), reader.hash()?);
        let board = (version == Version::Two).then(|| Board::read(&mut reader));
        let (board, mut index) = (board.transpose()?, Vec::<Entry>::new());
        reader.each_of_list(ENTRY_LEN, |cursor: &mut Cursor| {
            let (ring, digest) = (take_usize(cursor)?, take_hash(cursor)?);
            let entry = Entry { ring, digest };
            match index.last().is_some_and(|last| *last >= entry) {
                true => Err(malformed(
                    "the box is damaged: its ballots are out of order",
                )),
                false => push(&mut index, entry),
            }
        })?;
        let digest = reader.hash()?;
        if digest != start_with(election, board.as_ref(), &index).1 {
            return Err(damaged());
        }
        Ok(Self {
            election,
            board,
            index,
            digest,
            len: reader.offset,
        })
    }

    /// The most bytes that its file may have. Each layer makes a list that is smaller than the ballots.
    fn most(&self, election: Option<&Election>) -> u64 {
        let ballot_len = |entry: &Entry| match election {
            None => kinds::BALLOT.max_file_len(),
            Some(it) if it.digest() != self.election || entry.ring >= it.rings().len() => 0,
            Some(it) => it.ballot_len(entry.ring) as u64,
        };
        let ballots: u64 = self.index.iter().map(ballot_len).sum();
        let steps = |board: &Board| STEPS_ALLOWANCE + board.names.len() as u64 * ballots;
        self.len + ballots + self.board.as_ref().map_or(0, steps)
    }
}

impl BallotBox {
    /// Reads a file's index and its steps. It verifies no ballot and no signature.
    pub fn read(source: Source) -> Result<Self> {
        Self::read_within(source, None)
    }

    /// [`BallotBox::read`], but it refuses another election's box, and of a stream it copies no more
    /// than this election's ballots and steps would fill.
    pub fn read_for(election: &Election, source: Source) -> Result<Self> {
        Self::read_within(source, Some(election))
    }

    fn read_within(source: Source, election: Option<&Election>) -> Result<Self> {
        let (file, closed) = Stored::open_after(source, kinds::BALLOT_BOX, |reader| {
            let start = Start::read(reader)?;
            let most = start.most(election);
            Ok((start, most))
        })?;
        let mut ballot_box = Self {
            file,
            closed,
            steps: None,
        };
        election.map_or(Ok(()), |it| ballot_box.check_election(it))?;
        let Self { file, closed, .. } = &ballot_box;
        if let Some(board) = closed.board.clone() {
            ballot_box.steps = Some(Steps::read(file, board, closed.digest, closed.len)?);
        }
        Ok(ballot_box)
    }

    /// [`BallotBox::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }

    /// Covers its election, every ballot and every complete step. The same ballots give the same
    /// digest anywhere.
    pub fn digest(&self) -> Hash {
        self.steps
            .as_ref()
            .map_or(self.closed.digest, Steps::digest)
    }

    /// Its digest after the close, and after each complete step. The last is [`BallotBox::digest`].
    pub fn history(&self) -> Vec<Hash> {
        (self.steps.as_ref()).map_or_else(|| vec![self.closed.digest], |it| it.history.clone())
    }

    /// Who must do what next, if its ballots are for a shuffle.
    pub fn due(&self) -> Option<Due> {
        self.steps.as_ref().map(Steps::due)
    }

    /// Fails unless its digest is the `announced` one.
    pub fn pin(&self, announced: Hash) -> Result<()> {
        self.pin_all(&[announced])
    }

    /// Fails unless its digest is among the `announced` ones, and all others are in its history.
    /// With the close's digest among them, no trustee can have closed the box again.
    pub fn pin_all(&self, announced: &[Hash]) -> Result<()> {
        pin_all(self.digest(), &self.history(), announced)
    }

    /// The digest of its election.
    pub fn election(&self) -> Hash {
        self.closed.election
    }

    /// How many ballots it holds, superseded ones included.
    pub fn ballots(&self) -> usize {
        self.closed.index.len()
    }

    /// Fails unless it names the election with this digest.
    pub fn pin_election(&self, digest: Hash) -> Result<()> {
        let other = Error::OtherElection(kinds::BALLOT_BOX);
        (self.election() == digest).then_some(()).ok_or(other)
    }

    /// Fails unless it is `election`'s.
    pub fn check_election(&self, election: &Election) -> Result<()> {
        self.pin_election(election.digest())?;
        match self.closed.board == board_of(election, &self.closed.index) {
            true => Ok(()),
            false => Err(malformed("the box misstates its election's trustees or ballots").into()),
        }
    }

    /// Fails while a layer is still on.
    pub(crate) fn check_finished(&self) -> Result<()> {
        let unfinished = self.steps.as_ref().filter(|steps| !steps.is_finished());
        unfinished.map_or(Ok(()), |steps| {
            Err(Error::NotDue(format!(
                "the shuffles are not complete: {}",
                steps.due()
            )))
        })
    }

    pub(crate) fn slots(&self, election: &Election) -> Result<Vec<Slot>> {
        self.check_election(election)?;
        let (mut offset, mut slots) = (self.closed.len, Vec::new());
        slots.try_reserve_exact(self.ballots())?;
        for (&entry, number) in self.closed.index.iter().zip(1..) {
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
        // Steps have been read up to the file's end.
        if self.steps.is_none() {
            self.file.check_len(offset)?;
        }
        Ok(slots)
    }

    /// A flipped bit is an error here. It must not pass for a voter's invalid ballot.
    pub(crate) fn binary(&self, slot: &Slot) -> ringseal_core::Result<Vec<u8>> {
        let bytes = self.file.read(slot.offset, slot.len)?;
        (digest_of(&bytes) == slot.entry.digest)
            .then_some(bytes)
            .ok_or_else(damaged)
    }

    /// Nor must one pass for a trustee's fault.
    pub(crate) fn packet(&self, list: &List, at: usize) -> ringseal_core::Result<Vec<u8>> {
        let offset = list.offset + at as u64 * list.packet_len as u64;
        let bytes = self.file.read(offset, list.packet_len)?;
        (List::digest_of(&bytes) == list.digests[at])
            .then_some(bytes)
            .ok_or_else(damaged)
    }
}

pub(crate) fn pin_all(last: Hash, history: &[Hash], announced: &[Hash]) -> Result<()> {
    let is_known = |digest: &Hash| *digest == last || history.contains(digest);
    let holds = announced.contains(&last) && announced.iter().all(is_known);
    holds.then_some(()).ok_or(Error::BoxNotPinned(last))
}

impl fmt::Debug for BallotBox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BallotBox")
            .field("digest", &self.digest())
            .field("ballots", &self.ballots())
            .finish_non_exhaustive()
    }
}
