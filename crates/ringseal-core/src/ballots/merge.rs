//! Putting the parts of one job together.

use std::collections::BTreeMap;

use super::part::{Head, PartFields};
use crate::{
    error::{Error, Result},
    shown::FileName,
};

/// How every report says that it was merged.
pub const MERGED: &str = "Merged from parts, whose proofs were not verified again.";

/// Takes each shard of one job once.
pub struct Merge<P> {
    /// The first part's name, and all findings so far.
    whole: Option<(FileName, P)>,
    seen: BTreeMap<u32, FileName>,
    /// Whether a part so far has a checksum. Without any, only their ballots' number shows a loss.
    has_checksum: bool,
}

impl<P> Default for Merge<P> {
    fn default() -> Self {
        let (whole, seen, has_checksum) = Default::default();
        Self {
            whole,
            seen,
            has_checksum,
        }
    }
}

impl<P: PartFields> Merge<P> {
    /// Refuses a repeated or foreign part.
    pub fn add(&mut self, file: FileName, mut part: P) -> Result<()> {
        self.has_checksum |= part.checksum().is_some();
        let shard = part.head().shard;
        let earlier = self.seen.insert(shard, file.clone());
        let Some((first, whole)) = &mut self.whole else {
            self.whole = Some((file, part));
            return Ok(());
        };
        let detail = match (part.difference(whole), earlier) {
            (Some(what), _) => format!("it does not belong with {first}: {what}"),
            (_, Some(earlier)) => format!("shard {shard} was already given, as {earlier}"),
            _ => return whole.absorb(part),
        };
        Err(Error::BadPart(detail).in_file(file))
    }

    /// All that a single run would have found. It fails if a part is missing.
    pub fn finish(self) -> Result<P> {
        let none = Error::BadPart("no part was given".into());
        let (_, whole) = self.whole.ok_or(none)?;
        let Head {
            shards,
            listed,
            found,
            ..
        } = whole.head();
        let given = self.seen.len();
        let detail = match (1..=shards).find(|shard| !self.seen.contains_key(shard)) {
            Some(shard) => format!("shard {shard}/{shards} is missing: only {given} were given"),
            None if found != listed && !self.has_checksum => {
                format!("the parts hold {found} ballots of the {listed} listed")
            }
            None => return Ok(whole),
        };
        Err(Error::BadPart(detail))
    }
}
