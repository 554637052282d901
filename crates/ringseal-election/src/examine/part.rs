//! What one shard found, and putting the shards together.

use ringseal_core::{
    Error as CoreError, FileName, Hash, Kind, Source,
    ballots::{Head, PART_VERSION, PartFields, Shard, append, growing, merge, read_part, whole},
    extend::push,
};
use serde::{Deserialize, Serialize};

use crate::{
    election::Election,
    error::{Error, Result},
    examine::finding::{LeftOut, Valid, ValidPaper},
    kinds,
    vote::rejection::Rejection,
};

/// What an [`Examiner`](crate::Examiner) found. `Serialize` gives its file.
#[derive(Debug, Clone, Serialize)]
#[serde(transparent)]
pub struct ElectionPart(pub(crate) Findings);

/// Only [`ElectionPart::read`] deserialises these, so that none goes unchecked.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Findings {
    r#type: String,
    #[serde(deserialize_with = "whole")]
    version: u32,
    #[serde(deserialize_with = "whole")]
    pub shard: u32,
    pub job: Job,
    #[serde(deserialize_with = "growing")]
    pub valid: Vec<Valid>,
    #[serde(deserialize_with = "growing")]
    pub left_out: Vec<LeftOut>,
    #[serde(
        default,
        skip_serializing_if = "Vec::is_empty",
        deserialize_with = "growing"
    )]
    pub papers: Vec<ValidPaper>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<Hash>,
    /// Whether one run in this process found it all, so that nothing is taken on trust.
    #[serde(skip)]
    pub is_first_hand: bool,
}

/// The same in all parts of one close or count.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Job {
    pub election: Hash,
    pub origin: Origin,
    #[serde(deserialize_with = "whole")]
    pub listed: usize,
    #[serde(deserialize_with = "whole")]
    pub shards: u32,
    /// The names of the trustees who were skipped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<String>,
    /// A shuffled box's digests, from the close on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub history: Vec<Hash>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Origin {
    /// A digest of the files' names.
    Files(Hash),
    Box(Hash),
}

impl ElectionPart {
    /// Reads what `--shard` printed.
    pub fn read(source: Source) -> Result<Self> {
        kinds::define();
        Ok(Self(read_part(source)?))
    }

    /// [`ElectionPart::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }
}

impl PartFields for Findings {
    const KIND: Kind = kinds::PART;

    fn head(&self) -> Head<'_> {
        Head {
            kind: &self.r#type,
            version: self.version,
            shard: self.shard,
            shards: self.job.shards,
            listed: self.job.listed,
            found: self.valid.len() + self.left_out.len(),
        }
    }

    fn checksum(&mut self) -> &mut Option<Hash> {
        &mut self.checksum
    }

    fn difference(&self, first: &Self) -> Option<&'static str> {
        match self.job.shards == first.job.shards {
            true => (self.job != first.job).then_some("it was made from other ballots"),
            false => Some("it has another number of shards"),
        }
    }

    fn absorb(&mut self, other: Self) -> ringseal_core::Result<()> {
        self.is_first_hand = false;
        append(&mut self.valid, other.valid)?;
        append(&mut self.papers, other.papers)?;
        append(&mut self.left_out, other.left_out)
    }
}

impl Findings {
    pub(crate) fn empty(election: &Election, origin: Origin, listed: usize, shard: Shard) -> Self {
        Self {
            r#type: Self::KIND.name().into(),
            version: PART_VERSION,
            shard: shard.index(),
            job: Job {
                election: election.digest(),
                origin,
                listed,
                shards: shard.of(),
                skipped: Vec::new(),
                history: Vec::new(),
            },
            valid: Vec::new(),
            left_out: Vec::new(),
            papers: Vec::new(),
            checksum: None,
            is_first_hand: true,
        }
    }

    pub(crate) fn add(&mut self, verdict: Result<Valid, LeftOut>) -> ringseal_core::Result<()> {
        match verdict {
            Ok(valid) => push(&mut self.valid, valid),
            Err(left_out) => push(&mut self.left_out, left_out),
        }
    }

    /// All that a single run would have found. It refuses a missing, repeated or foreign part.
    pub(crate) fn merge<E: From<Error>>(
        election: &Election,
        parts: impl IntoIterator<Item = Result<(FileName, ElectionPart), E>>,
    ) -> Result<Self, E> {
        let refusal = |cause: CoreError| E::from(cause.into());
        let fitting = parts.into_iter().map(|part| {
            let (file, ElectionPart(part)) = part?;
            match part.misfit(election) {
                Some(how) => Err(refusal(CoreError::BadPart(how.into()).in_file(file))),
                None => Ok((file, part)),
            }
        });
        merge(fitting, refusal)
    }

    fn misfit(&self, election: &Election) -> Option<&'static str> {
        let fits = |(ring, marks): (usize, &Vec<u8>)| {
            ring < election.rings().len() && [0, election.marks_len()].contains(&marks.len())
        };
        let ballots = self.valid.iter().map(|it| (it.ring, &it.marks));
        let mut all = ballots.chain(self.papers.iter().map(|it| (it.ring, &it.marks)));
        if self.job.election != election.digest() {
            return Some("it belongs to another election");
        }
        (!all.all(fits)).then_some("it holds a ballot that does not fit the election")
    }

    /// Fails if a whole box, [without copies](Self::without_copies), held what no close would put
    /// there. With such padding, its keeper could hide that she dropped ballots.
    pub(crate) fn check_unpadded(&self) -> Result<()> {
        let (valid, listed) = (self.valid.len(), self.job.listed);
        (valid == listed)
            .then_some(())
            .ok_or(Error::PaddedBox { valid, listed })
    }

    /// Of the ballots with one receipt, keeps the one with the lowest digest, and sorts all.
    pub(crate) fn without_copies(mut self) -> Self {
        let order = |ballot: &Valid| (ballot.receipt, ballot.digest);
        (self.valid).sort_unstable_by(|a, b| {
            order(a)
                .cmp(&order(b))
                .then((&a.file, a.place).cmp(&(&b.file, b.place)))
        });
        self.valid.dedup_by(|later, kept| {
            let is_copy = later.receipt == kept.receipt;
            let copy = || LeftOut::new(later.place.name(&later.file), Rejection::Copy);
            self.left_out.extend(is_copy.then(copy));
            is_copy
        });
        self.valid.sort_unstable_by_key(Valid::entry);
        self.left_out.sort_unstable();
        self
    }
}

pub(crate) fn bad_part(detail: impl Into<String>) -> Error {
    CoreError::BadPart(detail.into()).into()
}
