//! Fetching a ballot, from a file or from a box, when its turn comes.

use std::io;

use ringseal_core::{
    Error, FileName, Hash, Result,
    ballots::{BallotSource, Fault},
};

use crate::{
    ballot::{SignedBallot, digest_of},
    ballot_box::{BallotBox, Slot},
    election::Election,
    finding::{Entry, Rejection},
};

/// A ballot's file may have this many bytes, and six for each byte of its binary form. That is room
/// for a mail that quotes it, in UTF-16.
const FILE_ALLOWANCE: u64 = 192 << 10;

/// A ballot that is waiting for its turn.
pub trait Waiting: Sync {
    fn entry(&self) -> Entry;
    /// Each file that holds it.
    fn names(&self) -> Vec<FileName>;
    fn load(&self) -> Result<Result<SignedBallot, Rejection>>;
}

pub fn changed(file: FileName) -> Error {
    let cause = "it was changed or removed after it was first read: work on a copy of the ballots that nobody writes to";
    Error::from(io::Error::other(cause)).in_file(file)
}

/// Reads an election's ballots from files that anyone may have made.
pub struct FileReader<'a> {
    election: &'a Election,
    most: u64,
}

impl<'a> FileReader<'a> {
    pub fn new(election: &'a Election) -> Self {
        let lens = (0..election.rings().len()).map(|ring| election.ballot_len(ring));
        let most = FILE_ALLOWANCE + 6 * lens.max().unwrap_or(0) as u64;
        Self { election, most }
    }

    /// The outer error is the machine's, and the inner one the ballot's.
    pub fn read(&self, file: &impl BallotSource) -> Result<Result<SignedBallot, Rejection>> {
        let read = match file
            .signature()
            .map(|source| SignedBallot::read_within(source, self.most))
        {
            Ok(Err(Error::WrongKind { .. })) => return Ok(Err(Rejection::WrongKind)),
            opened => opened.and_then(|read| Ok(read?)),
        };
        match read {
            Ok(ballot) => Ok(self.election.screen(&ballot).map(|()| ballot)),
            Err(Fault::Ballot(reason)) => Ok(Err(Rejection::of(reason))),
            Err(Fault::Machine(cause)) => Err(cause.in_file(file.name())),
        }
    }

    /// The ballot with this digest and its binary form, if `file` still holds it.
    pub fn read_again(
        &self,
        file: &impl BallotSource,
        digest: Hash,
    ) -> Result<Option<(SignedBallot, Vec<u8>)>> {
        let with_binary = self
            .read(file)?
            .ok()
            .map(|ballot| (ballot.to_binary(), ballot));
        let same = with_binary.filter(|(binary, _)| digest_of(binary) == digest);
        Ok(same.map(|(binary, ballot)| (ballot, binary)))
    }
}

/// Files that hold the same bytes.
pub struct InFiles<'a, B>(pub &'a FileReader<'a>, pub &'a [(Entry, &'a B)]);

impl<B: BallotSource> Waiting for InFiles<'_, B> {
    fn entry(&self) -> Entry {
        self.1[0].0
    }

    fn names(&self) -> Vec<FileName> {
        self.1.iter().map(|(_, file)| file.name()).collect()
    }

    fn load(&self) -> Result<Result<SignedBallot, Rejection>> {
        let (entry, file) = self.1[0];
        let again = self.0.read_again(file, entry.digest)?;
        Ok(Ok(again.ok_or_else(|| changed(file.name()))?.0))
    }
}

pub struct InBox<'a>(pub &'a Election, pub &'a BallotBox, pub &'a Slot);

impl Waiting for InBox<'_> {
    fn entry(&self) -> Entry {
        self.2.entry
    }

    fn names(&self) -> Vec<FileName> {
        vec![format!("ballot {}", self.2.number).into()]
    }

    fn load(&self) -> Result<Result<SignedBallot, Rejection>> {
        let Self(election, ballot_box, slot) = self;
        let ballot =
            SignedBallot::from_binary(&ballot_box.binary(slot)?).map_err(|_| Rejection::Malformed);
        Ok(ballot.and_then(|ballot| {
            election.screen(&ballot)?;
            (ballot.ring == slot.entry.ring)
                .then_some(ballot)
                .ok_or(Rejection::Malformed)
        }))
    }
}
