//! Fetching a ballot, from a file or from a box, when its turn comes.

use std::io;

use ringseal_core::{
    Error, FileName, Hash, Result, Source,
    ballots::{BallotSource, Piece},
    mail::{Found, Inbox, Place},
};

use crate::{
    ballot_box::{BallotBox, Slot},
    election::Election,
    kinds,
    vote::{
        ballot::{SignedBallot, digest_of},
        rejection::Rejection,
    },
};

/// A ballot's file may have this many bytes, and six for each byte of its binary form. That is room
/// for a mail that quotes it, in UTF-16.
const FILE_ALLOWANCE: u64 = 192 << 10;

/// A ballot, or why there is none. The outer error is the machine's.
pub type Loaded = Result<Result<SignedBallot, Rejection>>;

pub fn changed(file: FileName) -> Error {
    let cause = "it was changed or removed after it was first read: work on a copy of the ballots that nobody writes to";
    Error::from(io::Error::other(cause)).in_file(file)
}

impl SignedBallot {
    /// Whether a file is one for [`Election::count_files`], and so no box: a ballot in any text, a
    /// saved mail or a mailbox.
    pub fn may_be_in(file: Source) -> Result<bool> {
        kinds::define();
        if file.is_mail() || file.other_kind() == Some(kinds::BALLOT_BOX) {
            return Ok(file.is_mail());
        }
        let found = Inbox::new().item_at(file, Place::File)?.files;
        Ok(found.iter().any(|each| each.kind() == Some(kinds::BALLOT)))
    }
}

/// Reads an election's ballots from files that anyone may have made.
pub struct FileReader<'a> {
    election: &'a Election,
    most: u64,
}

impl<'a> FileReader<'a> {
    pub fn new(election: &'a Election) -> Self {
        kinds::define();
        let lens = (0..election.rings().len()).map(|ring| election.ballot_len(ring));
        let most = FILE_ALLOWANCE + 6 * lens.max().unwrap_or(0) as u64;
        Self { election, most }
    }

    /// Each ballot in `piece`, or why there is none. The outer error is the machine's.
    pub fn read(
        &self,
        piece: Piece<&impl BallotSource>,
    ) -> Result<Vec<Result<SignedBallot, Rejection>>> {
        let parse = |found: &Found| SignedBallot::from_binary(found.bytes());
        let held = piece.read(&[kinds::BALLOT], self.most, parse)?;
        let screen = |ballot| self.election.screen(&ballot).map(|()| ballot);
        Ok((held.into_iter().map(|each| screen(each?))).collect())
    }

    /// The ballot with this digest and its binary form, if `piece` still holds it.
    pub fn read_again(
        &self,
        piece: Piece<&impl BallotSource>,
        digest: Hash,
    ) -> Result<Option<(SignedBallot, Vec<u8>)>> {
        let ballots = self.read(piece)?.into_iter().flatten();
        let mut with_binary = ballots.map(|ballot| (ballot.to_binary(), ballot));
        let same = with_binary.find(|(binary, _)| digest_of(binary) == digest);
        Ok(same.map(|(binary, ballot)| (ballot, binary)))
    }
}

impl BallotBox {
    pub(crate) fn ballot(&self, election: &Election, slot: &Slot) -> Loaded {
        let ballot = SignedBallot::from_binary(&self.binary(slot)?);
        Ok(ballot.map_err(|_| Rejection::Malformed).and_then(|ballot| {
            election.screen(&ballot)?;
            (ballot.ring == slot.entry.ring)
                .then_some(ballot)
                .ok_or(Rejection::Malformed)
        }))
    }
}
