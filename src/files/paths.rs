//! What a path's name says.

use std::{
    collections::HashSet,
    ffi::OsStr,
    io::ErrorKind,
    path::{self, Path, PathBuf},
};

use anyhow::{Result, bail};
use ringseal_core::{Warning, WarningCode};

use super::{folder::EntryKind, platform::FileId};
use crate::ui::{At, Console, Failure};

pub const SIGNATURE_SUFFIX: &str = ".sig";

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether two paths lead to one file.
pub fn same_file(a: &Path, b: &Path) -> bool {
    let id = |path: &Path| Some(FileId::new(path, &path.metadata().ok()?));
    id(a).is_some_and(|first| id(b) == Some(first))
}

/// What lies at `path`, or `None` if nothing does. Unlike `Path::is_dir` and its kin, it does not
/// take a failing disk for an absent file.
pub fn kind_at(path: &Path) -> Result<Option<EntryKind>> {
    use ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    match path.metadata() {
        Ok(found) => Ok(Some(found.file_type().into())),
        Err(cause) if matches!(cause.kind(), NotFound | NotADirectory | InvalidFilename) => {
            Ok(None)
        }
        Err(cause) => Err(cause).at(path),
    }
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

/// Refuses a `keygen NAME` that cannot take an extension.
pub fn check_key_name(name: &Path) -> Result<()> {
    let is_directory = name.to_string_lossy().ends_with(path::is_separator);
    if is_dash(name) || is_directory || name.file_name().is_none() {
        bail!(
            Failure::usage("NAME must name the two files to write")
                .hint("`keys/alice` gives two files in keys/ whose names start with alice")
        );
    }
    Ok(())
}

/// The files of a glob, which holds their signatures too once they are signed.
pub struct Named<'a> {
    files: &'a [PathBuf],
    suffix: &'static str,
    all: HashSet<PathBuf>,
    signatures: HashSet<PathBuf>,
}

impl<'a> Named<'a> {
    pub fn new(files: &'a [PathBuf], suffix: &'static str) -> Self {
        let plain = |path: &Path| Path::new(".").join(path);
        Self {
            files,
            suffix,
            all: files.iter().map(|file| plain(file)).collect(),
            signatures: files
                .iter()
                .map(|file| plain(&with_suffix(file, suffix)))
                .collect(),
        }
    }

    fn is_signature(&self, file: &Path) -> bool {
        self.signatures.contains(&Path::new(".").join(file))
    }

    /// Whether its own signature is named too.
    fn is_signed(&self, file: &Path) -> bool {
        self.all
            .contains(&Path::new(".").join(with_suffix(file, self.suffix)))
    }

    /// All but the signatures. `X.sig.sig` is no signature of anything signed, so it is warned of.
    pub fn to_sign(&self, console: &Console) -> Vec<&'a Path> {
        let files = self.files.iter().map(PathBuf::as_path);
        for file in files
            .clone()
            .filter(|file| self.is_signature(file) && self.is_signed(file))
        {
            let detail = "not signed: it is named as the signature of a signature";
            console.warn(
                Warning::new(WarningCode::LeftOut, detail).about(&with_suffix(file, self.suffix)),
            );
        }
        files.filter(|file| !self.is_signature(file)).collect()
    }

    /// Every file that is not just another's signature, so that nothing named goes unchecked.
    pub fn to_verify(&self) -> Vec<&'a Path> {
        let files = self.files.iter().map(PathBuf::as_path);
        files
            .filter(|file| !self.is_signature(file) || self.is_signed(file))
            .collect()
    }
}
