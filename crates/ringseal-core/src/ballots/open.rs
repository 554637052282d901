//! Opening a file in a folder of ballots.
//!
//! Each step is taken from the open directory above it, so swapping a file or a folder for a symlink
//! or a FIFO during the count gains nothing.

use std::{
    fs::File,
    io::{self, ErrorKind},
    path::Path,
};

use cap_fs_ext::{DirExt, FollowSymlinks, MetadataExt, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::{
    ambient_authority,
    fs::{Dir, OpenOptions},
};

use super::source::Fault;
use crate::{
    error::{Error, Result},
    reason::Reason,
};

/// A regular file, at its start.
pub struct OpenFile {
    pub file: File,
    pub len: u64,
    /// Equal for two hard links to one file.
    pub id: [u64; 2],
}

pub fn open(root: &Path, below: &Path) -> Result<OpenFile, Fault> {
    let mut names = below.iter();
    let name = names.next_back().unwrap_or_default();
    let mut options = OpenOptions::new();
    options.read(true).follow(FollowSymlinks::No).nonblock(true);
    let file = Dir::open_ambient_dir(Path::new(".").join(root), ambient_authority())
        .and_then(|root| names.try_fold(root, |folder, name| folder.open_dir_nofollow(name)))
        .and_then(|folder| folder.open_with(name, &options))
        .map_err(fault)?;
    let found = file.metadata().map_err(Error::from)?;
    if !found.is_file() {
        return Err(Fault::Ballot(Reason::NotAFile));
    }
    let (file, len, id) = (file.into_std(), found.len(), [found.dev(), found.ino()]);
    Ok(OpenFile { file, len, id })
}

/// The outer error is the machine's, and the inner one the folder's.
pub fn unless_machine<T>(outcome: io::Result<T>, path: &Path) -> Result<Result<T, Reason>> {
    match outcome.map_err(fault) {
        Ok(value) => Ok(Ok(value)),
        Err(Fault::Ballot(reason)) => Ok(Err(reason)),
        Err(Fault::Machine(cause)) => Err(cause.in_file(path)),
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
    use std::{fs, os::unix::fs::symlink, process::Command};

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
