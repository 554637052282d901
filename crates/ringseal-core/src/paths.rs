//! What a path's name says.
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

use std::{
    ffi::OsStr,
    fs::Metadata,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use crate::kind::{Form, Kind};

pub const SIGNATURE_SUFFIX: &str = ".sig";

/// `None` if nothing is there. Unlike `Path::is_dir` and its kin, this does not take a failing disk
/// for an absent file.
pub fn present(found: io::Result<Metadata>) -> io::Result<Option<Metadata>> {
    use ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    match found {
        Err(cause) if matches!(cause.kind(), NotFound | NotADirectory | InvalidFilename) => {
            Ok(None)
        }
        found => found.map(Some),
    }
}

pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// In any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// A ring's default form is binary, which nobody expects under a name that ends in `.json`.
pub fn default_form_at(path: &Path, kind: Kind) -> Form {
    match kind {
        Kind::Ring if has_extension(path, "json") => Form::Json,
        kind => kind.default_form(),
    }
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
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
