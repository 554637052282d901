//! What one shard found, and putting the shards together.

use std::collections::BTreeMap;

use ringseal_core::{
    Error as CoreError, FileName, Hash, Kind, Source, Text, escape,
    internal::{ensure_room, push, read_json},
    tally::Shard,
};
use serde::{Deserialize, Serialize};

use crate::{
    election::Election,
    error::{Error, Result, malformed},
    finding::{LeftOut, Rejection, Valid},
};

const VERSION: u32 = 1;

/// What an [`Examiner`](crate::Examiner) found. `Serialize` gives its file.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ElectionPart {
    #[serde(rename = "type")]
    kind: String,
    version: u32,
    pub(crate) shard: u32,
    pub(crate) job: Job,
    pub(crate) valid: Vec<Valid>,
    pub(crate) left_out: Vec<LeftOut>,
}

/// The same in all parts of one close or count.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Job {
    pub election: Hash,
    pub origin: Origin,
    pub listed: usize,
    pub shards: u32,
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
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let bytes = read_json(source, Kind::ElectionPart)?;
        let text = Text::decode(&bytes)?;
        ensure_room(2 * text.len())?;
        let fault = |cause: serde_json::Error| malformed(escape(&cause.to_string()));
        match serde_json::from_str::<Versioned>(&text)
            .map_err(fault)?
            .version
        {
            0 => Err(malformed("there is no version 0").into()),
            VERSION => Ok(serde_json::from_str(&text).map_err(fault)?),
            newer => Err(CoreError::NewerVersion(newer).into()),
        }
    }

    /// [`ElectionPart::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }

    pub(crate) fn empty(election: &Election, origin: Origin, listed: usize, shard: Shard) -> Self {
        Self {
            kind: Kind::ElectionPart.name().into(),
            version: VERSION,
            shard: shard.index(),
            job: Job {
                election: election.digest(),
                origin,
                listed,
                shards: shard.of(),
            },
            valid: Vec::new(),
            left_out: Vec::new(),
        }
    }

    pub(crate) fn add(
        &mut self,
        file: FileName,
        verdict: Result<Valid, Rejection>,
    ) -> ringseal_core::Result<()> {
        match verdict {
            Ok(valid) => push(&mut self.valid, valid),
            Err(reason) => push(&mut self.left_out, LeftOut { file, reason }),
        }
    }

    /// All that a single run would have found. It refuses a missing, repeated or foreign part.
    pub(crate) fn merge<E: From<Error>>(
        election: &Election,
        parts: impl IntoIterator<Item = Result<(FileName, Self), E>>,
    ) -> Result<Self, E> {
        let (mut whole, mut seen) = (None::<Self>, BTreeMap::new());
        for part in parts {
            let (file, part) = part?;
            let earlier = seen.insert(part.shard, file.clone());
            let fault = part.fault(election, whole.as_ref()).or_else(|| {
                earlier
                    .map(|earlier| format!("shard {} was already given, as {earlier}", part.shard))
            });
            if let Some(fault) = fault {
                return Err(Error::from(CoreError::BadPart(fault).in_file(file)).into());
            }
            match &mut whole {
                Some(whole) => whole.absorb(part)?,
                None => whole = Some(part),
            }
        }
        let whole = whole.ok_or_else(|| bad_part("no part was given"))?;
        let (Job { shards, listed, .. }, found) =
            (&whole.job, whole.valid.len() + whole.left_out.len());
        if let Some(missing) = (1..=*shards).find(|shard| !seen.contains_key(shard)) {
            return Err(bad_part(format!("shard {missing}/{shards} is missing")).into());
        }
        if found != *listed {
            return Err(bad_part(format!(
                "the parts hold {found} ballots of the {listed} listed"
            ))
            .into());
        }
        Ok(whole)
    }

    fn fault(&self, election: &Election, whole: Option<&Self>) -> Option<String> {
        let is_sound = |ballot: &Valid| {
            ballot.ring < election.rings().len()
                && [0, election.marks_len()].contains(&ballot.marks.len())
        };
        let fault = match whole.map(|whole| &whole.job) {
            _ if self.job.election != election.digest() => "it belongs to another election",
            _ if Shard::new(self.shard, self.job.shards).is_err() => {
                "its shard's number is out of range"
            }
            _ if !self.valid.iter().all(is_sound) => {
                "it holds a ballot that does not fit the election"
            }
            Some(job) if job.shards != self.job.shards => {
                "it has another number of shards than the first part"
            }
            Some(job) if *job != self.job => "it was made from other ballots than the first part",
            _ => return None,
        };
        Some(fault.into())
    }

    fn absorb(&mut self, mut other: Self) -> Result<()> {
        self.valid.try_reserve(other.valid.len())?;
        self.left_out.try_reserve(other.left_out.len())?;
        self.valid.append(&mut other.valid);
        self.left_out.append(&mut other.left_out);
        Ok(())
    }

    /// Of the ballots with one receipt, keeps the one with the lowest digest, and sorts all.
    pub(crate) fn without_copies(mut self) -> Self {
        let order = |ballot: &Valid| (ballot.receipt, ballot.digest);
        (self.valid).sort_unstable_by(|a, b| order(a).cmp(&order(b)).then(a.file.cmp(&b.file)));
        self.valid.dedup_by(|later, kept| {
            let is_copy = later.receipt == kept.receipt;
            let (file, reason) = (&later.file, Rejection::Copy);
            (self.left_out).extend(is_copy.then(|| LeftOut {
                file: file.clone(),
                reason,
            }));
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
