//! A directory whose entries are opened without following symlinks or waiting on a FIFO.
//!
//! On Unix each step is taken from the open directory above it, so swapping a file or a folder for
//! something else during the count gains nothing.

pub use system::Folder;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Directory,
    Other,
}

impl From<std::fs::FileType> for EntryKind {
    fn from(kind: std::fs::FileType) -> Self {
        match kind {
            _ if kind.is_file() => Self::File,
            _ if kind.is_dir() => Self::Directory,
            _ => Self::Other,
        }
    }
}

#[cfg(unix)]
mod system {
    use std::{
        ffi::{OsStr, OsString},
        fs::File,
        io,
        os::{fd::OwnedFd, unix::ffi::OsStrExt},
        path::Path,
    };

    use rustix::fs::{AtFlags, Dir, FileType, Mode, OFlags, open, openat, statat};

    use super::EntryKind;

    const READ: OFlags = OFlags::RDONLY.union(OFlags::CLOEXEC);

    pub struct Folder(OwnedFd);

    impl Folder {
        pub fn open(path: &Path) -> io::Result<Self> {
            Ok(Self(open(path, READ | OFlags::DIRECTORY, Mode::empty())?))
        }

        pub fn child(&self, name: &OsStr) -> io::Result<Self> {
            let flags = READ | OFlags::DIRECTORY | OFlags::NOFOLLOW;
            Ok(Self(openat(&self.0, name, flags, Mode::empty())?))
        }

        /// `None` if it is not a regular file.
        pub fn file(&self, name: &OsStr) -> io::Result<Option<File>> {
            let flags = READ | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::NOCTTY;
            let file = File::from(openat(&self.0, name, flags, Mode::empty())?);
            Ok(file.metadata()?.is_file().then_some(file))
        }

        pub fn entries(&self) -> io::Result<Vec<(OsString, EntryKind)>> {
            let describe = |entry: rustix::fs::DirEntry| {
                let name = OsStr::from_bytes(entry.file_name().to_bytes());
                let kind = match entry.file_type() {
                    FileType::Unknown => statat(&self.0, name, AtFlags::SYMLINK_NOFOLLOW)
                        .map_or(FileType::Unknown, |found| {
                            FileType::from_raw_mode(found.st_mode)
                        }),
                    known => known,
                };
                let kind = match kind {
                    FileType::RegularFile => EntryKind::File,
                    FileType::Directory => EntryKind::Directory,
                    _ => EntryKind::Other,
                };
                (name.into(), kind)
            };
            Dir::read_from(&self.0)?
                .map(|entry| Ok(describe(entry?)))
                .collect()
        }
    }

    #[cfg(test)]
    mod tests {
        use std::{fs, os::unix::fs::symlink, process::Command};

        use super::*;

        /// A listing never offers these, so only a swap after it would reach them.
        #[test]
        fn what_was_swapped_in_is_not_read() {
            let root = tempfile::tempdir().unwrap();
            let path = |name| root.path().join(name);
            fs::write(path("file"), "yes").unwrap();
            symlink("file", path("link")).unwrap();
            symlink(".", path("loop")).unwrap();
            assert!(
                Command::new("mkfifo")
                    .arg(path("fifo"))
                    .status()
                    .unwrap()
                    .success()
            );

            let folder = Folder::open(root.path()).unwrap();
            assert!(folder.file("file".as_ref()).unwrap().is_some());
            assert!(folder.file("link".as_ref()).is_err());
            assert!(folder.file("fifo".as_ref()).unwrap().is_none());
            assert!(folder.child("loop".as_ref()).is_err());
            assert!(folder.child("fifo".as_ref()).is_err());
        }
    }
}

#[cfg(not(unix))]
mod system {
    use std::{
        ffi::{OsStr, OsString},
        fs::{self, File},
        io,
        path::{Path, PathBuf},
    };

    use super::EntryKind;

    pub struct Folder(PathBuf);

    impl Folder {
        pub fn open(path: &Path) -> io::Result<Self> {
            Ok(Self(path.into()))
        }

        pub fn child(&self, name: &OsStr) -> io::Result<Self> {
            let path = self.0.join(name);
            let is_directory = fs::symlink_metadata(&path)?.is_dir();
            is_directory
                .then_some(Self(path))
                .ok_or(io::ErrorKind::NotADirectory.into())
        }

        pub fn file(&self, name: &OsStr) -> io::Result<Option<File>> {
            let path = self.0.join(name);
            fs::symlink_metadata(&path)?
                .is_file()
                .then(|| File::open(path))
                .transpose()
        }

        pub fn entries(&self) -> io::Result<Vec<(OsString, EntryKind)>> {
            let describe = |entry: fs::DirEntry| Ok((entry.file_name(), entry.file_type()?.into()));
            fs::read_dir(&self.0)?
                .map(|entry| describe(entry?))
                .collect()
        }
    }
}
