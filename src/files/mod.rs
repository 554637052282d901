//! Opening, hashing and writing files.

mod hash;
mod input;
mod output;
mod platform;

use std::{
    collections::HashSet,
    ffi::OsStr,
    path::{Path, PathBuf},
};

pub use input::{Contents, Input, Inputs, PublicKeys};
pub use output::{Output, Replaces, Target};
pub use platform::sync_file_system;

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// In any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// The directory that holds `path`, in a form that can be opened.
pub fn directory_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| *parent != Path::new(""))
        .unwrap_or(Path::new("."))
}

/// `FILE.sig` for `FILE`.
pub fn signature_of(file: &Path) -> PathBuf {
    with_suffix(file, ".sig")
}

/// `FILE` for `FILE.sig`.
pub fn signed_by(signature: &Path) -> Option<PathBuf> {
    let stem = signature
        .file_stem()
        .filter(|_| signature.extension() == Some("sig".as_ref()))?;
    Some(signature.with_file_name(stem))
}

/// `files` without each `X.sig` whose `X` is among them, so that a glob can be used twice.
pub fn without_signatures(files: &[PathBuf]) -> Vec<&Path> {
    fn plain(path: &Path) -> &Path {
        path.strip_prefix(".").unwrap_or(path)
    }
    let named: HashSet<_> = files.iter().map(|file| plain(file)).collect();
    let is_message = |file: &&Path| signed_by(file).is_none_or(|x| !named.contains(plain(&x)));
    files
        .iter()
        .map(PathBuf::as_path)
        .filter(is_message)
        .collect()
}
