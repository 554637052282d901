//! File operations that differ between Unix and Windows.

pub use system::*;

#[cfg(unix)]
mod system {
    use std::{
        fs::{File, Metadata, Permissions},
        io,
        os::{
            fd::AsFd,
            unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, fchown},
        },
        path::Path,
    };

    use rustix::io::Errno;

    /// Equal for two paths to one file. The `same-file` crate would hold a descriptor for each
    /// input, and would open a FIFO to compare it.
    #[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct FileId(u64, u64);

    impl FileId {
        pub fn new(_: &Path, metadata: &Metadata) -> Self {
            Self(metadata.dev(), metadata.ino())
        }
    }

    pub fn stream_metadata(stream: &File) -> io::Result<Option<Metadata>> {
        stream.metadata().map(Some)
    }

    /// Whether reading it uses its content up.
    pub fn is_pipe(metadata: &Metadata) -> bool {
        metadata.file_type().is_fifo() || metadata.file_type().is_socket()
    }

    pub fn other_links(metadata: &Metadata) -> u64 {
        metadata.nlink().saturating_sub(1)
    }

    /// Only root may give a file away. Anyone else who could replace it may own it.
    pub fn keep_owner(file: &File, old: &Metadata) -> io::Result<()> {
        let owned = fchown(file, Some(old.uid()), Some(old.gid()));
        where_possible(owned.or_else(|cause| {
            where_possible(Err(cause))?;
            fchown(file, None, Some(old.gid()))
        }))
    }

    /// Whether this file system lacks the call, as against failing in it. NFS gives `EBADF` for a
    /// lock on a file that is open only for reading.
    pub fn is_unsupported(cause: &io::Error) -> bool {
        use Errno as E;
        let lacking = [E::NOSYS, E::NOTSUP, E::INVAL, E::NOLCK, E::BADF];
        E::from_io_error(cause).is_some_and(|number| lacking.contains(&number))
    }

    /// Passes over a call that this user or this file system cannot make.
    fn where_possible(outcome: io::Result<()>) -> io::Result<()> {
        match outcome {
            Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => Ok(()),
            Err(cause) if is_unsupported(&cause) => Ok(()),
            outcome => outcome,
        }
    }

    pub fn sync_directory(directory: &Path) -> io::Result<()> {
        where_possible(File::open(directory).and_then(|directory| directory.sync_all()))
    }

    /// The stream without the standard library's buffer, which would keep a copy of a secret.
    pub fn unbuffered(stream: impl AsFd) -> io::Result<File> {
        Ok(stream.as_fd().try_clone_to_owned()?.into())
    }

    pub fn others_can_read(metadata: &Metadata) -> bool {
        metadata.is_file() && metadata.mode() & 0o044 != 0
    }

    /// For a new file, before the umask.
    pub fn permissions(secret: bool) -> Option<Permissions> {
        Some(Permissions::from_mode(if secret { 0o600 } else { 0o666 }))
    }

    /// Lets the disk work while the process does. On this advice, Linux starts to write a file out.
    pub fn start_syncing(_file: &File) {
        #[cfg(target_os = "linux")]
        let _ = rustix::fs::fadvise(_file, 0, None, rustix::fs::Advice::DontNeed);
    }

    /// Sends all that was written near `directory` to the disk, far faster than file by file.
    pub fn sync_file_system(directory: &Path) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        match File::open(directory) {
            Ok(directory) => return Ok(rustix::fs::syncfs(directory)?),
            Err(cause) => where_possible(Err(cause))?,
        }
        let _ = directory;
        rustix::fs::sync();
        Ok(())
    }
}

#[cfg(windows)]
mod system {
    use std::{
        fs::{File, Metadata, Permissions},
        io,
        os::windows::io::AsHandle,
        path::{Path, PathBuf},
    };

    #[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct FileId(PathBuf);

    impl FileId {
        pub fn new(path: &Path, _: &Metadata) -> Self {
            Self(path.canonicalize().unwrap_or_else(|_| path.into()))
        }
    }

    /// A console has none here, and a pipe's looks like that of a file whose length changes.
    pub fn stream_metadata(_: &File) -> io::Result<Option<Metadata>> {
        Ok(None)
    }

    pub fn is_pipe(_: &Metadata) -> bool {
        false
    }

    /// The standard library cannot count them here.
    pub fn other_links(_: &Metadata) -> u64 {
        0
    }

    pub fn keep_owner(_: &File, _: &Metadata) -> io::Result<()> {
        Ok(())
    }

    pub fn is_unsupported(cause: &io::Error) -> bool {
        cause.kind() == io::ErrorKind::Unsupported
    }

    /// Windows cannot open a directory as a file.
    pub fn sync_directory(_: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn unbuffered(stream: impl AsHandle) -> io::Result<File> {
        Ok(stream.as_handle().try_clone_to_owned()?.into())
    }

    /// A file takes its access list from its folder, and the standard library cannot read it.
    pub fn others_can_read(_: &Metadata) -> bool {
        false
    }

    pub fn permissions(_secret: bool) -> Option<Permissions> {
        None
    }

    pub fn start_syncing(_: &File) {}

    /// Windows lets only an administrator flush a volume.
    pub fn sync_file_system(_: &Path) -> io::Result<()> {
        Ok(())
    }
}
