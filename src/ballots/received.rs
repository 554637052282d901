//! An election's ballots on the disk. Each is one file, whatever its name.

use std::{
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
    slice,
    sync::Arc,
};

use anyhow::Result;
use ringseal_core::{FileName, Reason, tally::BallotSource};

use super::{
    entry::{Digests, Entry, Shape},
    walk::{Place, walk},
};
use crate::files::EntryKind;

fn entry(
    place: &Arc<Place>,
    name: &OsStr,
    refusal: Option<Reason>,
    digests: &Arc<Digests>,
) -> Entry {
    Entry {
        place: place.clone(),
        name: name.into(),
        shape: refusal.map_or(Shape::Signature { message: None }, Shape::Refused),
        digests: digests.clone(),
    }
}

/// All that lies at or below `paths`, and apart from that the hidden names.
pub fn all_files(paths: &[PathBuf]) -> Result<(Vec<Entry>, Vec<FileName>)> {
    let (mut entries, mut hidden, digests) = (Vec::new(), Vec::new(), Arc::default());
    for path in paths {
        // For a tally, the walk adds the `.sig` beside a file that was named.
        let only = path.file_name().filter(|_| !path.is_dir());
        walk(slice::from_ref(path), |found| {
            let files = found
                .names
                .iter()
                .filter(|(name, _)| only.is_none_or(|only| only == *name));
            let files = files
                .map(|(name, kind)| (name, (*kind != EntryKind::File).then_some(Reason::NotAFile)));
            let closed = found
                .closed
                .iter()
                .map(|(name, reason)| (name, Some(*reason)));
            entries.extend(
                files
                    .chain(closed)
                    .map(|(name, refusal)| entry(&found.place, name, refusal, &digests)),
            );
            hidden.extend(
                found
                    .hidden
                    .iter()
                    .map(|name| FileName::new(found.place.path(name))),
            );
            Ok(())
        })?;
    }
    // A file may be named twice, or beside its folder.
    if paths.len() > 1 {
        entries.sort_by_cached_key(|entry| (entry.name(), entry.shard_key()));
        entries.dedup_by_key(|entry| entry.name());
    }
    hidden.sort_unstable();
    hidden.dedup();
    Ok((entries, hidden))
}

/// The files that an earlier run, perhaps on another machine, called by these names.
pub fn files_named<'a>(names: impl Iterator<Item = &'a FileName>) -> Vec<Entry> {
    let digests = Arc::default();
    let open = |name: &FileName| {
        let path = PathBuf::from(spelt_out(name));
        let place = Arc::new(Place::at(path.parent().unwrap_or(Path::new(""))));
        entry(&place, path.file_name().unwrap_or_default(), None, &digests)
    };
    names.map(open).collect()
}

/// Undoes [`FileName::new`], which writes a byte that is not UTF-8 as NUL and two hex digits.
#[cfg(unix)]
fn spelt_out(name: &FileName) -> OsString {
    let mut pieces = name.as_str().split('\0').map(str::as_bytes);
    let mut bytes = pieces.next().unwrap_or_default().to_vec();
    for (digits, rest) in pieces.filter_map(|piece| piece.split_at_checked(2)) {
        bytes.extend(hex::decode(digits).unwrap_or_default().iter().chain(rest));
    }
    std::os::unix::ffi::OsStringExt::from_vec(bytes)
}

#[cfg(not(unix))]
fn spelt_out(name: &FileName) -> OsString {
    name.as_str().into()
}
