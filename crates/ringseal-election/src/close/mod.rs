//! Closing an election: from the files that were received to a box.

use std::{
    collections::BTreeMap,
    io::{BufWriter, Write},
};

use ringseal_core::{
    FileName, Hash, Warning,
    ballots::{BallotSource, Piece},
    extend::map_in_shares,
};

use crate::{
    ballot_box::{due::Due, start_of_box},
    election::Election,
    error::{Error, Result},
    examine::{
        examiner::Examiner,
        finding::{LeftOut, Valid, warnings_of},
        part::{ElectionPart, Findings, Origin, bad_part},
        waiting::{FileReader, changed},
    },
};

/// One thread reads this many ballots again before they are written.
const SHARE_LEN: usize = 8;
/// The refusal of an empty box names this many of the files that were left out.
const NAMED_IN_REFUSAL: usize = 5;

/// Which of the files that were received go into the box. `Display` and `Serialize` give what
/// `ringseal election close` prints.
#[derive(Debug, Clone)]
pub struct Closed {
    election: Election,
    part: Findings,
    digest: Hash,
}

impl Election {
    /// Verifies every ballot. It fails if none is valid, and for nothing else that the files hold.
    pub fn close(&self, files: &[impl BallotSource]) -> Result<Closed> {
        Closed::new(self, Examiner::new(self).files(files)?.0)
    }
}

impl Closed {
    /// What a single run would have found, from each part and its name. It trusts the parts, but
    /// the count verifies the box again. It refuses a missing, repeated or foreign part.
    pub fn merge<E: From<Error>>(
        election: &Election,
        parts: impl IntoIterator<Item = Result<(FileName, ElectionPart), E>>,
    ) -> Result<Self, E> {
        Ok(Self::new(election, Findings::merge(election, parts)?)?)
    }

    fn new(election: &Election, whole: Findings) -> Result<Self> {
        if let Origin::Box(_) = whole.job.origin {
            return Err(bad_part(
                "these parts are from the count of a box, which is closed already",
            ));
        }
        let part = whole.without_copies();
        if part.valid.is_empty() {
            let named = part.left_out.iter().take(NAMED_IN_REFUSAL);
            let mut left_out: String = named.map(|each| format!("; {each}")).collect();
            if let more @ 1.. = part.left_out.len().saturating_sub(NAMED_IN_REFUSAL) {
                left_out += &format!("; and {more} more");
            }
            return Err(Error::EmptyBox(left_out));
        }
        let (election, digest) = (election.clone(), start_of(election, &part).1);
        Ok(Self {
            election,
            part,
            digest,
        })
    }

    /// The digest of the box, which the organiser announces.
    pub fn digest(&self) -> Hash {
        self.digest
    }

    /// Who must do what next, if the ballots are for a shuffle.
    pub fn due(&self) -> Option<Due> {
        let first = self.election.trustees().first();
        let trustee = first.filter(|_| self.election.is_shuffled())?.name().into();
        Some(Due::Shuffle { trustee })
    }

    /// Whether it was put together from parts, whose proofs were then taken on trust.
    pub fn is_merged(&self) -> bool {
        !self.part.is_first_hand
    }

    /// The digest of its election.
    pub fn election(&self) -> Hash {
        self.election.digest()
    }

    /// For each ballot that goes into the box, superseded ones included, the file that holds it.
    pub fn ballots(&self) -> impl ExactSizeIterator<Item = &FileName> {
        self.part.valid.iter().map(|ballot| &ballot.file)
    }

    /// All other files, by name.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.part.left_out
    }

    /// Whether any file was invalid, or any mail had no ballot.
    pub fn warnings(&self) -> Vec<Warning> {
        warnings_of(self.left_out(), self.part.valid.len())
    }

    /// Writes the box, which is binary. It reads its [ballots](Closed::ballots) again from `files`,
    /// and fails if one has changed.
    pub fn write(&self, files: &[impl BallotSource], out: impl Write) -> Result<()> {
        let mut named = BTreeMap::<_, Vec<_>>::new();
        files
            .iter()
            .for_each(|file| named.entry(file.name()).or_default().push(file));
        let reader = FileReader::new(&self.election);
        let binary = |ballot: &&Valid| {
            let place = ballot.place;
            for &file in named.get(&ballot.file).into_iter().flatten() {
                if let Some((_, binary)) =
                    reader.read_again(Piece { file, place }, ballot.digest)?
                {
                    return Ok(binary);
                }
            }
            Err(changed(place.name(&ballot.file)))
        };
        let mut out = BufWriter::with_capacity(1 << 16, out);
        out.write_all(&start_of(&self.election, &self.part).0)?;
        map_in_shares(
            &self.part.valid,
            SHARE_LEN,
            |share| share.iter().map(binary).collect(),
            |share: Vec<_>| {
                share
                    .iter()
                    .try_for_each(|binary| Ok(out.write_all(binary)?))
            },
        )?;
        Ok(out.flush()?)
    }
}

/// The start and the digest of the box that holds `part`'s valid ballots, which are in its order.
pub(crate) fn start_of(election: &Election, part: &Findings) -> (Vec<u8>, Hash) {
    let index: Vec<_> = part.valid.iter().map(Valid::entry).collect();
    start_of_box(election, &index)
}
