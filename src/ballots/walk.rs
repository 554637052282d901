//! Going through a ballot box, one directory at a time, without following what it plants.

use std::{
    collections::BTreeMap,
    ffi::{OsStr, OsString},
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use ringseal_core::{FileName, Reason, tally::Fault};

use crate::{
    files::{EntryKind, Folder, is_hidden, signature_of, signed_by},
    ui::At,
};

/// Bounds the open directories.
const MAX_DEPTH: usize = 64;
/// The most bytes in a folder's path below the box. Every ballot's row in a report repeats it.
const MAX_FOLDER_LEN: usize = 512;

/// A directory in the box.
pub struct Place {
    /// The directory that the user named.
    root: Arc<Path>,
    below: PathBuf,
}

impl Place {
    pub fn at(root: &Path) -> Self {
        Self {
            root: root.into(),
            below: PathBuf::new(),
        }
    }

    pub fn path(&self, name: &OsStr) -> PathBuf {
        self.root.join(&self.below).join(name)
    }

    /// The same wherever the box is mounted.
    pub fn shard_key(&self, name: &OsStr) -> FileName {
        FileName::new(self.below.join(name))
    }

    pub fn open(&self, name: &OsStr) -> Result<File, Fault> {
        let root = Folder::open(&Path::new(".").join(&self.root));
        let folder = root.and_then(|root| {
            self.below
                .iter()
                .try_fold(root, |folder, name| folder.child(name))
        });
        let file = folder.and_then(|folder| folder.file(name)).map_err(fault)?;
        file.ok_or(Fault::Ballot(Reason::NotAFile))
    }
}

/// Only what the box's keeper can arrange makes a ballot unreadable. All else is the machine's.
fn fault(cause: io::Error) -> Fault {
    use ErrorKind::*;
    #[cfg(unix)]
    if let Some(rustix::io::Errno::LOOP | rustix::io::Errno::NXIO) =
        rustix::io::Errno::from_io_error(&cause)
    {
        return Fault::Ballot(Reason::Unreadable);
    }
    match cause.kind() {
        PermissionDenied | NotFound | NotADirectory | IsADirectory | InvalidFilename => {
            Fault::Ballot(Reason::Unreadable)
        }
        _ => Fault::Machine(cause.into()),
    }
}

/// What one directory holds.
pub struct Found {
    pub place: Arc<Place>,
    /// All but directories and hidden names.
    pub names: BTreeMap<OsString, EntryKind>,
    pub hidden: Vec<OsString>,
    /// Directories that were not entered.
    pub closed: Vec<(OsString, Reason)>,
}

impl Found {
    fn empty(root: &Arc<Path>, below: PathBuf) -> Self {
        Self {
            place: Arc::new(Place {
                root: root.clone(),
                below,
            }),
            names: BTreeMap::new(),
            hidden: Vec::new(),
            closed: Vec::new(),
        }
    }
}

/// Fails for a path that the user gave or a fault of the machine, never for what is found below it.
pub fn walk(paths: &[PathBuf], mut each: impl FnMut(Found) -> Result<()>) -> Result<()> {
    // The files named in one directory are taken together, so that a glob pairs them as it would.
    let mut named: BTreeMap<&Path, Found> = BTreeMap::new();
    for path in paths {
        if path.is_dir() {
            let folder = Folder::open(path).at(path)?;
            let entries = folder.entries().at(path)?;
            descend(
                Found::empty(&path.as_path().into(), PathBuf::new()),
                &folder,
                entries,
                &mut each,
            )?;
        } else {
            let root = path.parent().unwrap_or(Path::new(""));
            let found = named
                .entry(root)
                .or_insert_with(|| Found::empty(&root.into(), PathBuf::new()));
            add_named(found, root, path).at(path)?;
        }
    }
    named.into_values().try_for_each(each)
}

/// Either half of a pair names both.
fn add_named(found: &mut Found, root: &Path, path: &Path) -> io::Result<()> {
    let name = Path::new(path.file_name().ok_or(ErrorKind::NotFound)?);
    let kind =
        |name: &Path| fs::symlink_metadata(root.join(name)).map(|found| found.file_type().into());
    found.names.insert(name.into(), kind(name)?);
    let other = signed_by(name).unwrap_or_else(|| signature_of(name));
    if let Ok(kind @ (EntryKind::File | EntryKind::Other)) = kind(&other) {
        found.names.insert(other.into(), kind);
    }
    Ok(())
}

fn descend(
    mut found: Found,
    folder: &Folder,
    entries: Vec<(OsString, EntryKind)>,
    each: &mut dyn FnMut(Found) -> Result<()>,
) -> Result<()> {
    for (name, kind) in entries
        .into_iter()
        .filter(|(name, _)| name != "." && name != "..")
    {
        if is_hidden(&name) {
            found.hidden.push(name);
            continue;
        }
        if kind != EntryKind::Directory {
            found.names.insert(name, kind);
            continue;
        }
        let below = found.place.below.join(&name);
        if below.iter().count() > MAX_DEPTH || below.as_os_str().len() > MAX_FOLDER_LEN {
            found.closed.push((name, Reason::TooDeep));
            continue;
        }
        match folder
            .child(&name)
            .and_then(|child| Ok((child.entries()?, child)))
            .map_err(fault)
        {
            Ok((entries, child)) => descend(
                Found::empty(&found.place.root, below),
                &child,
                entries,
                each,
            )?,
            Err(Fault::Ballot(reason)) => found.closed.push((name, reason)),
            Err(Fault::Machine(cause)) => return Err(cause).at(&found.place.path(&name)),
        }
    }
    each(found)
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    /// A test of the binary cannot make a disk fail, nor close a file to root.
    #[test]
    fn only_what_the_box_can_cause_makes_a_ballot_unreadable() {
        for number in [Errno::ACCESS, Errno::NOENT, Errno::LOOP] {
            assert!(matches!(
                fault(number.into()),
                Fault::Ballot(Reason::Unreadable)
            ));
        }
        for number in [
            Errno::IO,
            Errno::MFILE,
            Errno::NFILE,
            Errno::NOMEM,
            Errno::STALE,
            Errno::TIMEDOUT,
        ] {
            assert!(matches!(fault(number.into()), Fault::Machine(_)));
        }
    }
}
