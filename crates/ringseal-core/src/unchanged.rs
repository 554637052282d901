//! Noticing that a file changed while it was being read.

use std::{
    fs::{File, Metadata},
    io,
};

/// Fails if a regular file is no longer as it was `before`, since what was read of it may then be
/// neither the old version nor the new.
pub fn check_unchanged(file: &File, before: &Metadata) -> io::Result<()> {
    let stamp = |found: &Metadata| (found.len(), found.modified().map_err(|cause| cause.kind()));
    if before.is_file() && stamp(&file.metadata()?) != stamp(before) {
        return Err(io::Error::other(
            "the file changed while it was being read: try again once nothing is writing to it",
        ));
    }
    Ok(())
}
