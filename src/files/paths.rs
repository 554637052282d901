//! What lies at a path.

use std::{fs::Metadata, io, path::Path};

use anyhow::Result;
use ringseal_core::paths::present;

use super::platform::FileId;
use crate::ui::At;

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

pub fn metadata_at(path: &Path) -> Result<Option<Metadata>> {
    present(path.metadata()).at(path)
}

pub fn is_symlink(path: &Path) -> Result<bool> {
    let found = present(path.symlink_metadata()).at(path)?;
    Ok(found.is_some_and(|found| found.is_symlink()))
}

pub fn is_directory(path: &Path) -> Result<bool> {
    Ok(metadata_at(path)?.is_some_and(|found| found.is_dir()))
}

pub fn is_regular_file(path: &Path) -> Result<bool> {
    Ok(metadata_at(path)?.is_some_and(|found| found.is_file()))
}

/// The directory that holds `path`, in a form that can be opened.
pub fn directory_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}
