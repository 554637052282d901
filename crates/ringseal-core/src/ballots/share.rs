//! Going through one shard's share of the files and mails, on all threads.

use std::ops::Deref;

use super::{
    piece::Piece,
    shard::Shard,
    source::{BallotSource, Fault},
};
use crate::{
    error::Result,
    hash::Hash,
    mail::{Inbox, Place},
    memory::push,
    threads::map_in_shares,
};

/// One thread looks at this many files in a row, to see which are mailboxes.
const FILES_AT_ONCE: usize = 64;
/// The work starts whenever this many pieces are waiting.
const MAX_WAITING: usize = 4096;

/// How a job takes its share of all that was handed in.
pub struct Share {
    /// Which share.
    pub shard: Shard,
    /// The most pieces that one thread takes at once.
    pub batch_len: usize,
    /// The contexts in which each piece's key is hashed, and then the list of those hashes.
    pub contexts: [&'static str; 2],
}

impl Share {
    /// Gives `work` the pieces of this share in batches, and `collect` each result. Returns the digest
    /// and the length of the listing of all shards' pieces, by which their parts are matched.
    pub fn map<F: Deref<Target: BallotSource> + Clone + Send + Sync, U: Send>(
        &self,
        files: impl IntoIterator<Item = F>,
        work: impl Fn(&[Piece<F>]) -> Result<U> + Sync + Send,
        mut collect: impl FnMut(U) -> Result<()>,
    ) -> Result<(Hash, usize)> {
        let (mut listing, mut waiting) = (Vec::new(), Vec::new());
        let split = |file: &F| Ok((file.clone(), places_in(&**file)?));
        let mut take = |(file, places): (F, Vec<Place>)| {
            for place in places {
                let key = place.name(&file.shard_key());
                let hash = blake3::derive_key(self.contexts[0], key.as_str().as_bytes());
                push(&mut listing, hash)?;
                if self.shard.takes(&key) {
                    let file = file.clone();
                    push(&mut waiting, Piece { file, place })?;
                }
                if waiting.len() == MAX_WAITING {
                    map_in_shares(waiting.drain(..), self.batch_len, &work, &mut collect)?;
                }
            }
            Ok(())
        };
        map_in_shares(
            files,
            FILES_AT_ONCE,
            |batch| batch.iter().map(split).collect(),
            |batch: Vec<_>| batch.into_iter().try_for_each(&mut take),
        )?;
        map_in_shares(waiting, self.batch_len, work, collect)?;
        listing.sort_unstable();
        let digest = blake3::derive_key(self.contexts[1], listing.as_flattened());
        Ok((Hash(digest), listing.len()))
    }
}

/// A file that cannot be read is one piece, which its shard will report.
pub(crate) fn places_in(file: &(impl BallotSource + ?Sized)) -> Result<Vec<Place>> {
    let places = file.is_mailbox().and_then(|is_mailbox| match is_mailbox {
        true => Ok(Inbox::places(file.signature()?)?),
        false => Ok(vec![Place::File]),
    });
    match places {
        Ok(places) => Ok(places),
        Err(Fault::Ballot(_)) => Ok(vec![Place::File]),
        Err(Fault::Machine(cause)) => Err(cause.in_file(file.name())),
    }
}
