//! Putting the parts of one job together.

use std::collections::BTreeMap;

use super::part::{Head, PartFields};
use crate::{error::Error, shown::FileName};

/// How every report says that it was merged.
pub const MERGED: &str = "Merged from parts, whose proofs were not verified again.";

/// All that a single run would have found, from each shard of one job. `refusal` makes the caller's
/// error for a missing, repeated or foreign part.
pub fn merge<P: PartFields, E>(
    parts: impl IntoIterator<Item = Result<(FileName, P), E>>,
    refusal: impl Fn(Error) -> E,
) -> Result<P, E> {
    let mut parts = parts.into_iter();
    let none = || refusal(Error::BadPart("no part was given".into()));
    let (first, mut whole) = parts.next().ok_or_else(none)??;
    let mut seen = BTreeMap::from([(whole.head().shard, first.clone())]);
    // Without any checksum, only the number of their ballots shows a loss.
    let mut has_checksum = whole.checksum().is_some();
    for part in parts {
        let (file, mut part) = part?;
        has_checksum |= part.checksum().is_some();
        let shard = part.head().shard;
        let detail = match (part.difference(&whole), seen.insert(shard, file.clone())) {
            (Some(what), _) => format!("it does not belong with {first}: {what}"),
            (_, Some(earlier)) => format!("shard {shard} was already given, as {earlier}"),
            (None, None) => {
                whole.absorb(part).map_err(&refusal)?;
                continue;
            }
        };
        return Err(refusal(Error::BadPart(detail).in_file(file)));
    }

    let Head {
        shards,
        listed,
        found,
        ..
    } = whole.head();
    let given = seen.len();
    let detail = match (1..=shards).find(|shard| !seen.contains_key(shard)) {
        Some(shard) => format!("shard {shard}/{shards} is missing: only {given} were given"),
        None if found != listed && !has_checksum => {
            format!("the parts hold {found} ballots of the {listed} listed")
        }
        None => return Ok(whole),
    };
    Err(refusal(Error::BadPart(detail)))
}
