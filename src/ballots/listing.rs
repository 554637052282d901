//! Which of the files in a box are a tally's ballots.

use std::{
    collections::{HashMap, HashSet},
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use ringseal_core::{
    FileName, Reason, Source,
    tally::{BallotSource, Fault, Tally},
};

use super::{
    entry::{Digests, Entry, Shape},
    walk::{Found, walk},
};
use crate::{
    files::{EntryKind, Inputs, signature_of, signed_by},
    ui::At,
};

/// The signatures not named `*.sig`, each with whether its message is attached.
type Renamed<'a> = HashMap<&'a OsStr, bool>;

#[derive(Default)]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// All else, but for the messages beside their signatures and the command's own inputs.
    pub passed_over: Vec<FileName>,
    digests: Arc<Digests>,
}

impl Listing {
    /// If `paired`, a ballot is a message with its signature, and else a signature alone.
    pub fn read(paths: &[PathBuf], paired: bool, tally: &Tally, inputs: &Inputs) -> Result<Self> {
        let mut listing = Self::default();
        walk(paths, |found| {
            let renamed = renamed_signatures(&found, tally)?;
            match paired {
                true => listing.add_pairs(&found, &renamed),
                false => listing.add_signatures(&found, &renamed, inputs)?,
            }
            for (name, reason) in &found.closed {
                listing.push(&found, name, Shape::Refused(*reason));
            }
            let hidden = found
                .hidden
                .iter()
                .map(|name| FileName::new(found.place.path(name)));
            listing.passed_over.extend(hidden);
            Ok(())
        })?;
        // A box, or a file in it, may be named twice.
        if paths.len() > 1 {
            let is_half = |entry: &Entry| matches!(entry.shape, Shape::Refused(_));
            (listing.entries).sort_by_cached_key(|entry| {
                (
                    entry.name(),
                    is_half(entry),
                    entry.has_own_name(),
                    entry.shard_key(),
                )
            });
            listing.entries.dedup_by(|a, b| {
                a.name == b.name
                    && a.name() == b.name()
                    && (is_half(a) || a.has_own_name() == b.has_own_name())
            });
            let listed: HashSet<_> = listing
                .entries
                .iter()
                .map(|entry| entry.name().as_str().to_owned())
                .collect();
            listing
                .passed_over
                .retain(|file| !listed.contains(file.as_str()));
            listing.passed_over.sort_unstable();
            listing.passed_over.dedup();
        }
        Ok(listing)
    }

    fn add_signatures(&mut self, found: &Found, renamed: &Renamed, inputs: &Inputs) -> Result<()> {
        for (name, kind) in &found.names {
            let path = found.place.path(name);
            if signed_by(name.as_ref()).is_some() || renamed.contains_key(&**name) {
                self.push(
                    found,
                    name,
                    if_regular(*kind, Shape::Signature { message: None }),
                );
            } else if !has_own_signature(found, name) && inputs.find(&path)?.is_none() {
                self.passed_over.push(FileName::new(path));
            }
        }
        Ok(())
    }

    /// A signed message is a ballot whatever else lies there, and so is a signature beside its file,
    /// so that nobody can spoil or hide a ballot by adding files.
    fn add_pairs(&mut self, found: &Found, renamed: &Renamed) {
        let is_file = |name: &OsString| found.names.get(name) == Some(&EntryKind::File);
        let message_of = |name: &OsStr| signed_by_renamed(name).find(is_file);
        let detached = renamed.iter().filter(|(_, is_attached)| !**is_attached);
        let matched: HashSet<_> = detached.filter_map(|(name, _)| message_of(name)).collect();
        for (name, kind) in &found.names {
            let signed = signed_by(name.as_ref()).map(PathBuf::into_os_string);
            let beside = signed
                .as_ref()
                .and_then(|file| found.names.get_key_value(file));
            let is_signed = has_own_signature(found, name);
            let (name, shape) = match (beside, renamed.get(&**name)) {
                (Some((message, kind)), _) => {
                    let (signature, is_file) = (name.clone(), *kind == EntryKind::File);
                    (message, Shape::Message { signature, is_file })
                }
                (_, Some(true)) => (name, Shape::Signature { message: None }),
                (_, Some(false)) if !is_signed || message_of(name).is_some() => (
                    name,
                    Shape::Signature {
                        message: message_of(name),
                    },
                ),
                _ if signed.is_some() => (name, Shape::Signature { message: None }),
                _ if is_signed || matched.contains(name) => continue,
                _ => (name, Shape::Refused(Reason::NoSignature)),
            };
            self.push(found, name, if_regular(*kind, shape));
        }
    }

    fn push(&mut self, found: &Found, name: &OsStr, shape: Shape) {
        self.entries.push(Entry {
            place: found.place.clone(),
            name: name.into(),
            shape,
            digests: self.digests.clone(),
        });
    }
}

fn if_regular(kind: EntryKind, shape: Shape) -> Shape {
    match kind {
        EntryKind::File => shape,
        _ => Shape::Refused(Reason::NotAFile),
    }
}

fn has_own_signature(found: &Found, name: &OsStr) -> bool {
    found
        .names
        .contains_key(signature_of(name.as_ref()).as_os_str())
}

/// `b` for `b.sig.txt`, `b.SIG`, `b.sig (1)` or `b.asc`.
fn signed_by_renamed(name: &OsStr) -> impl Iterator<Item = OsString> {
    let before_sig = |text: &str| Some(text[..text.to_ascii_lowercase().rfind(".sig")?].into());
    let stem = Path::new(name).file_stem().filter(|stem| *stem != name);
    (name.to_str().and_then(before_sig).into_iter()).chain(stem.map(OsString::from))
}

/// The signatures that a browser, a mail program or a person has given another name than `*.sig`.
fn renamed_signatures<'a>(found: &'a Found, tally: &Tally) -> Result<Renamed<'a>> {
    let mut renamed = HashMap::new();
    for (name, kind) in &found.names {
        if *kind != EntryKind::File || signed_by(name.as_ref()).is_some() {
            continue;
        }
        let signature = match found.place.open(name) {
            Ok(file) => Source::file(file).and_then(|file| tally.signature_in(file)),
            Err(Fault::Ballot(_)) => Ok(None),
            Err(Fault::Machine(cause)) => Err(cause),
        };
        let signature = signature.at(&found.place.path(name))?;
        renamed.extend(signature.map(|found| (&**name, found.attached_len().is_some())));
    }
    Ok(renamed)
}
