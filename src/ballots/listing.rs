//! Which of the files in a box are a tally's ballots.

use std::{
    collections::HashSet,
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
                false => listing.add_signatures(&found, &renamed, inputs),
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
        // A glob names both halves of a pair, and a box may be named twice.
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

    fn add_signatures(&mut self, found: &Found, renamed: &HashSet<&OsStr>, inputs: &Inputs) {
        for (name, kind) in &found.names {
            let path = found.place.path(name);
            if signed_by(name.as_ref()).is_some() || renamed.contains(&**name) {
                self.push(
                    found,
                    name,
                    if_regular(*kind, Shape::Signature { message: None }),
                );
            } else if !has_own_signature(found, name) && inputs.find(&path).is_none() {
                self.passed_over.push(FileName::new(path));
            }
        }
    }

    /// Every `*.sig` beside its file is a ballot whatever else lies there, so that nobody can spoil
    /// a ballot by adding files.
    fn add_pairs(&mut self, found: &Found, renamed: &HashSet<&OsStr>) {
        let is_file = |name: &OsString| found.names.get(name) == Some(&EntryKind::File);
        let message_of = |name: &OsStr| before_sig(name).filter(is_file);
        let matched: HashSet<_> = renamed.iter().filter_map(|name| message_of(name)).collect();
        for (name, kind) in &found.names {
            let signed = signed_by(name.as_ref()).map(PathBuf::into_os_string);
            if let Some((message, message_kind)) = signed
                .as_ref()
                .and_then(|file| found.names.get_key_value(file))
            {
                let shape = if_regular(
                    *kind,
                    Shape::Message {
                        signature: name.clone(),
                    },
                );
                self.push(found, message, if_regular(*message_kind, shape));
            } else if renamed.contains(&**name)
                && (!has_own_signature(found, name) || message_of(name).is_some())
            {
                self.push(
                    found,
                    name,
                    Shape::Signature {
                        message: message_of(name),
                    },
                );
            } else if !has_own_signature(found, name) && !matched.contains(name) {
                let lone = signed.map_or(Shape::Refused(Reason::NoSignature), |_| {
                    Shape::Signature { message: None }
                });
                self.push(found, name, if_regular(*kind, lone));
            }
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

/// `b` for `b.sig.txt`, `b.SIG` or `b.sig (1)`.
fn before_sig(name: &OsStr) -> Option<OsString> {
    let text = name.to_str()?;
    let end = text.to_ascii_lowercase().rfind(".sig")?;
    Some(text[..end].into())
}

/// The signatures that a browser, a mail program or a person has given another name than `*.sig`.
fn renamed_signatures<'a>(found: &'a Found, tally: &Tally) -> Result<HashSet<&'a OsStr>> {
    let mut renamed = HashSet::new();
    for (name, _) in found
        .names
        .iter()
        .filter(|(_, kind)| **kind == EntryKind::File)
    {
        if signed_by(Path::new(name)).is_some() {
            continue;
        }
        let is_signature = match found.place.open(name) {
            Ok(file) => Source::file(file).and_then(|file| tally.is_signature(file)),
            Err(Fault::Ballot(_)) => Ok(false),
            Err(Fault::Machine(cause)) => Err(cause),
        };
        renamed.extend(is_signature.at(&found.place.path(name))?.then_some(&**name));
    }
    Ok(renamed)
}
