//! What a path's name says, and what lies there.

use std::{
    ffi::OsStr,
    fs::Metadata,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::platform::FileId;
use crate::ui::At;

pub const SIGNATURE_SUFFIX: &str = ".sig";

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

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether two paths lead to one file.
pub fn same_file(a: &Path, b: &Path) -> io::Result<bool> {
    Ok(match (present(a.metadata())?, present(b.metadata())?) {
        (Some(first), Some(second)) => FileId::new(a, &first) == FileId::new(b, &second),
        _ => false,
    })
}

/// `None` if nothing is there. Unlike `Path::is_dir` and its kin, this does not take a failing disk
/// for an absent file.
fn present(found: io::Result<Metadata>) -> io::Result<Option<Metadata>> {
    use ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    match found {
        Err(cause) if matches!(cause.kind(), NotFound | NotADirectory | InvalidFilename) => {
            Ok(None)
        }
        found => found.map(Some),
    }
}

pub fn metadata_at(path: &Path) -> Result<Option<Metadata>> {
    present(path.metadata()).at(path)
}

pub fn kind_at(path: &Path) -> Result<Option<EntryKind>> {
    Ok(metadata_at(path)?.map(|found| found.file_type().into()))
}

pub fn is_symlink(path: &Path) -> Result<bool> {
    let found = present(path.symlink_metadata()).at(path)?;
    Ok(found.is_some_and(|found| found.is_symlink()))
}

pub fn is_directory(path: &Path) -> Result<bool> {
    Ok(kind_at(path)? == Some(EntryKind::Directory))
}

pub fn is_regular_file(path: &Path) -> Result<bool> {
    Ok(kind_at(path)? == Some(EntryKind::File))
}

pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// In any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// The directory that holds `path`, in a form that can be opened.
pub fn directory_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// `FILE.sig` for `FILE`.
pub fn signature_of(file: &Path) -> PathBuf {
    with_suffix(file, SIGNATURE_SUFFIX)
}

/// `FILE` for `FILE.sig`.
pub fn signed_by(signature: &Path) -> Option<PathBuf> {
    let stem = (signature.file_stem()).filter(|_| signature.extension() == Some("sig".as_ref()))?;
    Some(signature.with_file_name(stem))
}
