//! Keeping two commands from changing one file at once.

use std::{
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::{
    paths::{directory_of, is_dash, is_directory, is_symlink, metadata_at},
    platform::{self, FileId},
};
use crate::ui::At;

/// Held from before a file is read until its replacement is in place.
///
/// The lock is on an empty file beside it. The file itself is replaced, and a script may hold a lock
/// of its own on that or on its folder. Where the system has no locks, the command goes on without.
pub struct Lock(Option<(File, PathBuf)>);

impl Lock {
    pub fn on(path: &Path) -> Result<Self> {
        let resolved = match metadata_at(path)? {
            _ if is_dash(path) => return Ok(Self(None)),
            Some(found) if found.is_file() => path.canonicalize().at(path)?,
            None if is_directory(directory_of(path))? => path.into(),
            // Nothing can be written there, as the writing will say.
            _ => return Ok(Self(None)),
        };
        let name = blake3::hash(resolved.file_name().unwrap_or_default().as_encoded_bytes());
        let beside = directory_of(&resolved).join(format!(".ringseal-lock-{:.16}", name.to_hex()));
        loop {
            let file = match File::create_new(&beside) {
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => match File::open(&beside)
                {
                    // Its holder removed it between the two tries.
                    Err(cause) if cause.kind() == ErrorKind::NotFound && !is_symlink(&beside)? => {
                        continue;
                    }
                    opened => opened.at(&beside)?,
                },
                created => created.at(path)?,
            };
            match file.lock() {
                Err(cause) if platform::is_unsupported(&cause) => {
                    return Ok(Self(Some((file, beside))));
                }
                locked => locked.at(path)?,
            }
            // The last holder removes the file, and a lock on a removed file keeps nobody out.
            let id = |found| FileId::new(&beside, &found);
            if Some(id(file.metadata().at(path)?)) == metadata_at(&beside)?.map(id) {
                return Ok(Self(Some((file, beside))));
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that is left behind is empty, and serves the next command.
        let _ = self.0.as_ref().map(|(_, path)| fs::remove_file(path));
    }
}
