//! Verifying and unsealing ballots: ring by ring, on all threads, in bounded batches.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ringseal_core::{
    FileName, Hash, MessageDigest, Pin, Ring, Scope,
    ballots::{BallotSource, Piece, Shard, Share, with_checksum},
    extend::{ensure_room, from_parts, keys_of, map_in_shares, nameless, push, start_verifier},
    mail::Place,
};
use ringseal_scheme::internal::Statement;

use crate::{
    ballot_box::{BallotBox, Entry, Slot},
    election::Election,
    error::Result,
    examine::{
        finding::{LeftOut, Valid, ValidPaper},
        part::{ElectionPart, Findings, Origin},
        waiting::{FileReader, Loaded, changed},
    },
    sealing::Opener,
    vote::{
        ballot::{SignedBallot, digest_of},
        paper::Paper,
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
        let place = |(_, piece): &(Entry, Piece<&B>)| (piece.file.name(), piece.place);
        let load = |&(entry, piece): &(Entry, Piece<&B>)| {
            let again = reader.read_again(piece, entry.digest)?;
            Ok(Ok(again.ok_or_else(|| changed(piece.name()))?.0))
        };
        self.verify(&found, |each| each.0, place, load, None, &mut part)?;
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
        let place = |slot: &Slot| (format!("ballot {}", slot.number).into(), Place::File);
        let load = |slot: &Slot| ballot_box.ballot(self.election, slot);
        self.verify(slots, |slot| slot.entry, place, load, opener, &mut part)?;
        Ok(part)
    }

    /// This shard's share of a box's ballots or papers, which lies in few rings.
    pub(crate) fn share<'t, T>(&self, all: &'t [T]) -> &'t [T] {
        let edge = |shard: u32| {
            (all.len() as u64 * u64::from(shard) / u64::from(self.shard.of())) as usize
        };
        &all[edge(self.shard.index() - 1)..edge(self.shard.index())]
    }

    /// The valid ones among papers, each given by its ring and something to `load` it with.
    pub(crate) fn papers<T: Sync>(
        &self,
        waiting: &[(usize, T)],
        load: impl Fn(usize, &T) -> ringseal_core::Result<Vec<u8>> + Sync,
        opener: Option<&Opener>,
    ) -> Result<Vec<ValidPaper>> {
        let (election, mut valid) = (self.election, Vec::new());
        let judge = |ring: &Ring, batch: &[&(usize, T)]| {
            let loaded = batch.iter().map(|(ring, each)| load(*ring, each));
            let loaded: Vec<_> = loaded.collect::<Result<_, _>>()?;
            let papers: Vec<_> = loaded
                .iter()
                .map(|bytes| Paper::split(election, bytes))
                .collect();
            let signed = papers
                .iter()
                .map(|it| (it.message(election), it.proof.into(), it.tag));
            let verdicts = proofs_hold(ring, election.paper_scope(), signed)?;
            let found = |(paper, _): (&Paper, bool)| ValidPaper {
                ring: batch[0].0,
                link_tag: paper.tag,
                content: paper.content(election),
                marks: (opener
                    .and_then(|keys| election.sealing(paper.tag, 0).open(keys, paper.sealed)))
                .unwrap_or_default(),
            };
            Ok(papers
                .iter()
                .zip(verdicts)
                .filter(|(_, holds)| *holds)
                .map(found)
                .collect())
        };
        self.in_batches(
            waiting,
            |each| each.0,
            judge,
            |paper| push(&mut valid, paper),
        )?;
        Ok(valid)
    }

    /// `waiting` is sorted by entry. Ballots with the same one are loaded and verified only once.
    fn verify<W: Sync>(
        &self,
        waiting: &[W],
        entry_of: impl Fn(&W) -> Entry + Sync,
        place_of: impl Fn(&W) -> (FileName, Place) + Sync,
        load: impl Fn(&W) -> Loaded + Sync,
        opener: Option<&Opener>,
        part: &mut Findings,
    ) -> Result<()> {
        let judge = |ring: &Ring, batch: &[&&[W]]| {
            let ballots = batch.iter().map(|alike| load(&alike[0]));
            let mut ballots: Vec<_> = ballots.collect::<Result<_, _>>()?;
            let signed = (ballots.iter_mut().flatten())
                .map(|it| (it.message(), std::mem::take(&mut it.proof), it.tag));
            let mut verdicts = proofs_hold(ring, self.election.scope(), signed)?.into_iter();

            let mut findings = Vec::new();
            for (alike, ballot) in batch.iter().zip(ballots) {
                let verdict = ballot.and_then(|ballot| {
                    match verdicts.next().expect("one verdict for each proof") {
                        true => Ok((self.marks(&ballot, opener), ballot)),
                        false => Err(Rejection::BadProof),
                    }
                });
                findings.extend(alike.iter().map(&place_of).map(|(file, place)| {
                    let valid = verdict.as_ref().map(|(marks, ballot)| Valid {
                        marks: marks.clone(),
                        ..Valid::new(file.clone(), place, entry_of(&alike[0]).digest, ballot)
                    });
                    valid.map_err(|reason| LeftOut::new(place.name(&file), *reason))
                }));
            }
            Ok(findings)
        };
        let distinct = Vec::from_iter(waiting.chunk_by(|a, b| entry_of(a) == entry_of(b)));
        let ring_of = |alike: &&[W]| entry_of(&alike[0]).ring;
        self.in_batches(&distinct, ring_of, judge, |verdict| part.add(verdict))
    }

    /// `waiting` is sorted by ring.
    fn in_batches<W: Sync, T: Send>(
        &self,
        waiting: &[W],
        ring_of: impl Fn(&W) -> usize,
        judge: impl Fn(&Ring, &[&W]) -> ringseal_core::Result<Vec<T>> + Sync,
        mut keep: impl FnMut(T) -> ringseal_core::Result<()>,
    ) -> Result<()> {
        let done = AtomicU64::new(0);
        for in_ring in waiting.chunk_by(|a, b| ring_of(a) == ring_of(b)) {
            let at = ring_of(&in_ring[0]);
            let ring = self.ready_ring(at)?;
            let work = |batch: &[&W]| {
                let judged = judge(&ring, batch);
                let before = done.fetch_add(batch.len() as u64, Relaxed);
                (self.progress)(before + batch.len() as u64, waiting.len() as u64);
                judged
            };
            let batch_len = (BATCH_BYTES / self.election.ballot_len(at)).clamp(1, BATCH_LEN);
            map_in_shares(in_ring, batch_len, work, |judged| {
                judged.into_iter().try_for_each(&mut keep)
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

    /// Ballots that are for a shuffle are given no `opener`.
    fn marks(&self, ballot: &SignedBallot, opener: Option<&Opener>) -> Vec<u8> {
        let sealing = self.election.sealing(ballot.tag, ballot.revision as u32);
        match self.election.threshold() {
            Some(_) => {
                (opener.and_then(|keys| sealing.open(keys, &ballot.answers))).unwrap_or_default()
            }
            None => ballot.answers.clone(),
        }
    }
}

/// Whether each proof holds for its message, and gives the link tag that is stated beside it.
fn proofs_hold(
    ring: &Ring,
    scope: Scope,
    signed: impl Iterator<Item = (MessageDigest, Vec<u8>, Hash)>,
) -> ringseal_core::Result<Vec<bool>> {
    let (mut signatures, mut tags) = (Vec::new(), Vec::new());
    for (message, proof, tag) in signed {
        let scope = scope.clone();
        let statement = Statement { scope, message };
        signatures.push(from_parts(ring.scheme(), ring.digest(), statement, proof));
        tags.push(tag);
    }
    let signed: Vec<_> = signatures
        .iter()
        .map(|each| (each.message(), each))
        .collect();
    // The schemes' verifiers allocate as they go.
    let proof_bytes: usize = signatures.iter().map(|each| each.proof_len()).sum();
    ensure_room((1 << 20) + 4 * proof_bytes)?;
    let verdicts = ring.verify_all(&signed, &Pin::To(scope))?.into_iter();
    let found = verdicts.map(|verdict| verdict.ok()?.link_tag().ok().map(Hash::from));
    Ok(found
        .zip(tags)
        .map(|(found, stated)| found == Some(stated))
        .collect())
}
