//! Verifying and unsealing ballots: ring by ring, on all threads, in bounded batches.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ringseal_core::{
    Hash, Pin, Ring,
    ballots::{BallotSource, Piece, Shard, Share, with_checksum},
    extend::{ensure_room, from_parts, keys_of, map_in_shares, nameless, push, start_verifier},
};
use ringseal_scheme::internal::Statement;

use crate::{
    ballot_box::{BallotBox, Entry, Slot},
    election::Election,
    error::Result,
    examine::{
        finding::{LeftOut, Valid},
        part::{ElectionPart, Findings, Origin},
        waiting::{FileReader, InBox, InFiles, Waiting},
    },
    sealing::{Opener, Sealing},
    vote::{
        ballot::{SignedBallot, digest_of},
        rejection::Rejection,
    },
};

/// The most proofs that share one pass over a ring.
pub(crate) const BATCH_LEN: usize = 64;
/// One thread holds about this many bytes of ballots at once.
const BATCH_BYTES: usize = 8 << 20;
/// The most bytes of keys worth holding in memory, where they are hashed only once.
const CACHED_KEYS: usize = 16 << 20;

/// Examines all of an election's ballots, or one shard of them.
pub struct Examiner<'a> {
    pub(crate) election: &'a Election,
    pub(crate) shard: Shard,
    progress: &'a (dyn Fn(u64, u64) + Sync),
}

impl<'a> Examiner<'a> {
    /// Examines all ballots, and reports no progress.
    pub fn new(election: &'a Election) -> Self {
        Self {
            election,
            shard: Shard::WHOLE,
            progress: &|_, _| (),
        }
    }

    /// Examines only this share. Every shard must be given the same ballots.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Has `progress` told, from any thread, the ballots done and the ballots in all.
    pub fn progress(self, progress: &'a (dyn Fn(u64, u64) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Examines ballots as they were received, to close them or, if they are open, to count them.
    /// Each is read more than once. Nothing that they hold can cause an error.
    pub fn files<'f, B: BallotSource>(&self, files: &'f [B]) -> Result<ElectionPart> {
        // A first reading sorts the ballots by ring, and finds those that need verifying only once.
        let (reader, mut found, mut left_out) = (FileReader::new(self.election), vec![], vec![]);
        let entry_of = |ballot: SignedBallot| Entry {
            ring: ballot.ring,
            digest: digest_of(&ballot.to_binary()),
        };
        let read = |batch: &[Piece<&'f B>]| {
            let mut entries = Vec::new();
            for &piece in batch {
                let ballots = reader.read(piece)?.into_iter();
                entries.extend(ballots.map(|ballot| (ballot.map(entry_of), piece)));
            }
            Ok(entries)
        };
        let share = Share {
            shard: self.shard,
            batch_len: BATCH_LEN,
            contexts: ["ringseal-1 election file", "ringseal-1 election listing"],
        };
        let (listing, listed) = share.map(files, read, |entries| {
            entries
                .into_iter()
                .try_for_each(|(entry, piece)| match entry {
                    Ok(entry) => push(&mut found, (entry, piece)),
                    Err(reason) => push(&mut left_out, LeftOut::new(piece.name(), reason)),
                })
        })?;
        let mut part = Findings::empty(self.election, Origin::Files(listing), listed, self.shard);
        part.left_out = left_out;
        found.sort_by_key(|(entry, _)| *entry);
        let alike = found.chunk_by(|a, b| a.0 == b.0);
        let waiting: Vec<_> = alike.map(|alike| InFiles(&reader, alike)).collect();
        self.verify(&waiting, None, &mut part)?;
        Ok(ElectionPart(with_checksum(part)))
    }

    pub(crate) fn slots(
        &self,
        ballot_box: &BallotBox,
        slots: &[Slot],
        opener: Option<&Opener>,
    ) -> Result<Findings> {
        let origin = Origin::Box(ballot_box.digest());
        let mut part = Findings::empty(self.election, origin, ballot_box.ballots(), self.shard);
        let waiting: Vec<_> = slots
            .iter()
            .map(|slot| InBox(self.election, ballot_box, slot))
            .collect();
        self.verify(&waiting, opener, &mut part).map(|()| part)
    }

    /// `waiting` is sorted by ring.
    fn verify<W: Waiting>(
        &self,
        waiting: &[W],
        opener: Option<&Opener>,
        part: &mut Findings,
    ) -> Result<()> {
        let done = AtomicU64::new(0);
        for in_ring in waiting.chunk_by(|a, b| a.entry().ring == b.entry().ring) {
            let at = in_ring[0].entry().ring;
            let ring = self.ready_ring(at)?;
            let work = |batch: &[&W]| {
                let judged = self.judge(&ring, batch, opener);
                let before = done.fetch_add(batch.len() as u64, Relaxed);
                (self.progress)(before + batch.len() as u64, waiting.len() as u64);
                judged
            };
            let batch_len = (BATCH_BYTES / self.election.ballot_len(at)).clamp(1, BATCH_LEN);
            map_in_shares(in_ring, batch_len, work, |judged| {
                (judged.into_iter()).try_for_each(|verdict| part.add(verdict))
            })?;
        }
        Ok(())
    }

    /// A ring of its own, so that what its verifier keeps goes when its ballots are done.
    fn ready_ring(&self, at: usize) -> Result<Ring> {
        let keys = keys_of(&self.election.rings()[at].ring);
        let ring = nameless(
            match keys.header().members <= CACHED_KEYS / keys.header().key_len() {
                true => keys.loaded()?,
                false => keys.clone(),
            },
        );
        Ok(start_verifier(&ring).map(|()| ring)?)
    }

    fn judge(
        &self,
        ring: &Ring,
        batch: &[&impl Waiting],
        opener: Option<&Opener>,
    ) -> ringseal_core::Result<Vec<Result<Valid, LeftOut>>> {
        let mut ballots: Vec<_> = batch
            .iter()
            .map(|each| each.load())
            .collect::<Result<_, _>>()?;
        let scope = self.election.scope();
        let signature_of = |ballot: &mut SignedBallot| {
            let (scope, message) = (scope.clone(), ballot.message());
            let proof = std::mem::take(&mut ballot.proof);
            from_parts(
                ring.scheme(),
                ring.digest(),
                Statement { scope, message },
                proof,
            )
        };
        let signatures: Vec<_> = ballots.iter_mut().flatten().map(signature_of).collect();
        let signed: Vec<_> = signatures
            .iter()
            .map(|each| (each.message(), each))
            .collect();
        // The schemes' verifiers allocate as they go.
        ensure_room(
            (1 << 20)
                + signatures
                    .iter()
                    .map(|each| 4 * each.proof_len())
                    .sum::<usize>(),
        )?;
        let mut verdicts = ring.verify_all(&signed, &Pin::To(scope))?.into_iter();

        let mut findings = Vec::new();
        for (waiting, ballot) in batch.iter().zip(ballots) {
            let verdict = ballot.and_then(|ballot| {
                let verified = verdicts.next().expect("one verdict for each proof");
                let tag = verified.ok().and_then(|verified| verified.link_tag().ok());
                match tag.map(Hash::from) == Some(ballot.tag) {
                    true => Ok((self.marks(&ballot, opener), ballot)),
                    false => Err(Rejection::BadProof),
                }
            });
            findings.extend(waiting.places().into_iter().map(|(file, place)| {
                let valid = verdict.as_ref().map(|(marks, ballot)| Valid {
                    file: file.clone(),
                    place,
                    ring: ballot.ring,
                    digest: waiting.entry().digest,
                    link_tag: ballot.tag,
                    revision: ballot.revision,
                    receipt: ballot.receipt(),
                    marks: marks.clone(),
                });
                valid.map_err(|reason| LeftOut::new(place.name(&file), *reason))
            }));
        }
        Ok(findings)
    }

    fn marks(&self, ballot: &SignedBallot, opener: Option<&Opener>) -> Vec<u8> {
        let (election, tag, revision) = (self.election, ballot.tag, ballot.revision);
        let open = |opener| {
            Sealing {
                election,
                tag,
                revision,
            }
            .open(opener, &ballot.answers)
        };
        match election.threshold() {
            Some(_) => opener.and_then(open).unwrap_or_default(),
            None => ballot.answers.clone(),
        }
    }
}
