//! A voter's private record of the revisions that she has used.

use std::collections::BTreeMap;

use ringseal_core::{Hash, SecretKey, Source, extend::seed_of};
use serde::{Deserialize, Serialize};

use crate::{
    election::Election,
    error::{Error, Result, malformed},
    vote::ballot::SignedBallot,
    wire::Version,
};

const TYPE: &str = "vote-record";
const VERSION: u64 = 1;
const MAX_FILE_LEN: u64 = 16 << 20;

/// The highest revision that a key has used in each election, so that her next ballot replaces her
/// last and does not cancel it. Shuffled ballots need none.
///
/// It holds no answer and no receipt. A revision can mark a ballot, so without the secret key the
/// record shows only how many entries it has.
#[derive(Debug, Clone, Default)]
pub struct VoteRecord(BTreeMap<Hash, u32>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    r#type: String,
    version: u64,
    entries: BTreeMap<Hash, u32>,
    checksum: Hash,
}

impl VoteRecord {
    /// Reads a file. A damaged one is refused, since a lost entry would bring a used revision back.
    pub fn read(source: Source) -> Result<Self> {
        let damaged = || malformed("it is damaged, or is no record of votes");
        let bytes = source.at_most(MAX_FILE_LEN)?.ok_or_else(damaged)?;
        let written: Written = serde_json::from_slice(&bytes).map_err(|_| damaged())?;
        let record = Self(written.entries);
        match (&*written.r#type, written.version) {
            (TYPE, VERSION) if written.checksum == record.checksum() => Ok(record),
            _ => Err(damaged().into()),
        }
    }

    /// [`VoteRecord::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }

    /// The bytes of its file, which is JSON.
    pub fn to_bytes(&self) -> Vec<u8> {
        let written = Written {
            r#type: TYPE.into(),
            version: VERSION,
            entries: self.0.clone(),
            checksum: self.checksum(),
        };
        let text = serde_json::to_string_pretty(&written).expect("every key is a text");
        (text + "\n").into()
    }

    /// The revision for this key's next ballot: `asked`, or else one above the last. It refuses one
    /// that is not above the last.
    pub fn next(&self, election: &Election, key: &SecretKey, asked: Option<u32>) -> Result<u32> {
        let last = self.last(election, key);
        let next = asked.unwrap_or(last.saturating_add(1));
        (next > last)
            .then_some(next)
            .ok_or(Error::UsedRevision(last))
    }

    /// Notes `ballot`'s revision if it is this key's ballot in this election, and else does nothing.
    /// Save the record before the ballot leaves.
    pub fn add(
        &mut self,
        election: &Election,
        key: &SecretKey,
        ballot: &SignedBallot,
    ) -> Result<()> {
        if ballot.version == Version::One && election.is_own(key, ballot)? {
            let highest = self.last(election, key).max(ballot.revision as u32);
            let (name, mask) = entry(election, key);
            self.0.insert(name, highest ^ mask);
        }
        Ok(())
    }

    /// 0 if she has not voted.
    fn last(&self, election: &Election, key: &SecretKey) -> u32 {
        let (name, mask) = entry(election, key);
        self.0.get(&name).map_or(0, |masked| masked ^ mask)
    }

    fn checksum(&self) -> Hash {
        let bytes = |(name, masked): (&Hash, &u32)| [&name.0[..], &masked.to_le_bytes()].concat();
        let entries: Vec<_> = self.0.iter().flat_map(bytes).collect();
        Version::One.hash("record checksum", &[&entries])
    }
}

/// The name of this key's entry for this election, and the mask of its revision.
fn entry(election: &Election, key: &SecretKey) -> (Hash, u32) {
    let mut coins = Version::One.coins("record", &[seed_of(key).expose(), &election.digest().0]);
    (Hash(*coins.array()), u32::from_le_bytes(*coins.array()))
}
