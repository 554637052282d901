//! Finding and opening the files in folders of ballots, without following what was planted there.
//!
//! Each step is taken from the open directory above it, so swapping a file or a folder for a symlink
//! or a FIFO during the count gains nothing.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use cap_fs_ext::{DirExt, FollowSymlinks, MetadataExt, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::{
    ambient_authority,
    fs::{Dir, FileType, OpenOptions},
};
use ringseal_core::{
    FileName, Reason,
    ballots::{Fault, Folders, ListedFile, OpenFile},
};

use super::{
    opened::Inputs,
    paths::{signature_of, signed_by},
};
use crate::ui::At;

/// Bounds the open directories.
const MAX_DEPTH: usize = 64;
/// The most bytes in a folder's path below the one named. Every ballot's row in a report repeats it.
const MAX_FOLDER_LEN: usize = 512;

/// All that lies at or below `paths`. If `paired`, to name `FILE` or `FILE.sig` is to name both.
///
/// Fails for a path that the user gave or a fault of the machine, never for what is found below it.
pub fn list_folders(paths: &[PathBuf], paired: bool) -> Result<Folders> {
    let mut files = Vec::new();
    for path in paths {
        if let Ok(target) = unless_machine(fs::metadata(path), path)?
            && target.is_dir()
        {
            let folder = Dir::open_ambient_dir(path, ambient_authority()).and_then(with_entries);
            descend(
                &path.as_path().into(),
                Path::new(""),
                folder.at(path)?,
                &mut files,
            )?;
            continue;
        }
        let is_file = fs::symlink_metadata(path).at(path)?.is_file();
        files.push(ListedFile::named(path, unless_file(is_file)));
        let other = signed_by(path).unwrap_or_else(|| signature_of(path));
        if paired
            && let Ok(found) = unless_machine(fs::symlink_metadata(&other), &other)?
            && !found.is_dir()
        {
            files.push(ListedFile::named(&other, unless_file(found.is_file())));
        }
    }
    Ok(Folders::new(files, open))
}

/// The files that an earlier run called by these names.
pub fn files_called<'a>(names: impl Iterator<Item = &'a FileName>) -> Folders {
    Folders::new(names.map(ListedFile::called).collect(), open)
}

/// Whether a file in a folder is one that the command has opened for another use, such as its ring.
pub fn is_input(inputs: &Inputs, path: &Path) -> Result<bool> {
    Ok(unless_machine(fs::metadata(path), path)?.is_ok() && inputs.find(path)?.is_some())
}

type Folder = (Dir, Vec<(PathBuf, FileType)>);

fn with_entries(folder: Dir) -> io::Result<Folder> {
    let mut entries = Vec::new();
    for entry in folder.entries()? {
        let entry = entry?;
        let kind = match entry.file_type()? {
            kind if kind == FileType::unknown() => entry.metadata()?.file_type(),
            kind => kind,
        };
        entries.push((entry.file_name().into(), kind));
    }
    Ok((folder, entries))
}

fn descend(
    root: &Arc<Path>,
    below: &Path,
    (folder, entries): Folder,
    files: &mut Vec<ListedFile>,
) -> Result<()> {
    for (name, kind) in entries {
        let below = below.join(&name);
        let refusal = if !kind.is_dir() {
            unless_file(kind.is_file())
        } else if below.iter().count() > MAX_DEPTH || below.as_os_str().len() > MAX_FOLDER_LEN {
            Some(Reason::TooDeep)
        } else {
            let child = folder.open_dir_nofollow(name).and_then(with_entries);
            match unless_machine(child, &root.join(&below))? {
                Ok(child) => {
                    descend(root, &below, child, files)?;
                    continue;
                }
                Err(reason) => Some(reason),
            }
        };
        files.push(ListedFile::found(root.clone(), &below, refusal));
    }
    Ok(())
}

fn open(root: &Path, below: &Path) -> Result<OpenFile, Fault> {
    let mut names = below.iter();
    let name = names.next_back().unwrap_or_default();
    let mut options = OpenOptions::new();
    options.read(true).follow(FollowSymlinks::No).nonblock(true);
    let file = Dir::open_ambient_dir(Path::new(".").join(root), ambient_authority())
        .and_then(|root| names.try_fold(root, |folder, name| folder.open_dir_nofollow(name)))
        .and_then(|folder| folder.open_with(name, &options))
        .map_err(fault)?;
    let found = file.metadata().map_err(ringseal_core::Error::from)?;
    if !found.is_file() {
        return Err(Fault::Ballot(Reason::NotAFile));
    }
    let (file, len, id) = (file.into_std(), found.len(), [found.dev(), found.ino()]);
    Ok(OpenFile { file, len, id })
}

fn unless_file(is_file: bool) -> Option<Reason> {
    (!is_file).then_some(Reason::NotAFile)
}

/// The outer error is the machine's, and the inner one the folder's.
fn unless_machine<T>(outcome: io::Result<T>, path: &Path) -> Result<Result<T, Reason>> {
    match outcome.map_err(fault) {
        Ok(value) => Ok(Ok(value)),
        Err(Fault::Ballot(reason)) => Ok(Err(reason)),
        Err(Fault::Machine(cause)) => Err(cause).at(path),
    }
}

/// Only what the folder's keeper can arrange makes a ballot unreadable. All else is the machine's.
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

#[cfg(all(test, unix))]
mod tests {
    use std::{os::unix::fs::symlink, process::Command};

    use rustix::io::Errno;

    use super::*;

    /// A listing never offers these, so only a swap after it would reach them.
    #[test]
    fn what_was_swapped_in_is_not_read() {
        let root = tempfile::tempdir().unwrap();
        let path = |name| root.path().join(name);
        fs::write(path("file"), "yes").unwrap();
        symlink("file", path("link")).unwrap();
        symlink(".", path("loop")).unwrap();
        let made = Command::new("mkfifo").arg(path("fifo")).status();
        assert!(made.unwrap().success());

        assert!(open(root.path(), "file".as_ref()).is_ok());
        for below in ["link", "fifo", "loop/file", "fifo/file"] {
            let opened = open(root.path(), below.as_ref());
            assert!(matches!(opened, Err(Fault::Ballot(_))), "{below}");
        }
    }

    /// A test of the binary cannot close a file to root.
    #[test]
    fn only_what_the_box_can_cause_makes_a_ballot_unreadable() {
        for number in [Errno::ACCESS, Errno::NOENT, Errno::LOOP] {
            let found = fault(number.into());
            assert!(matches!(found, Fault::Ballot(Reason::Unreadable)));
        }
        let shortages = [Errno::MFILE, Errno::NFILE, Errno::NOMEM];
        for number in [shortages, [Errno::IO, Errno::STALE, Errno::TIMEDOUT]].concat() {
            assert!(matches!(fault(number.into()), Fault::Machine(_)));
        }
    }
}
