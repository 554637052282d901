//! Keeping two commands from changing one file at once.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::{
    paths::{directory_of, is_dash},
    platform::FileId,
};

/// Held from before a file is read until its replacement is in place.
///
/// The lock is on an empty file beside it. The file itself is replaced, and a script may hold a lock
/// of its own on that or on its folder. Where the system has no locks, the command goes on without.
pub struct Lock(Option<(File, PathBuf)>);

impl Lock {
    pub fn on(path: &Path) -> Self {
        let resolved = path.canonicalize().unwrap_or_else(|_| path.into());
        let name = blake3::hash(resolved.file_name().unwrap_or_default().as_encoded_bytes());
        let beside = directory_of(&resolved).join(format!(".ringseal-lock-{:.16}", name.to_hex()));
        while !is_dash(path) {
            let file = match File::create_new(&beside) {
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => match File::open(&beside)
                {
                    // Its holder removed it between the two tries.
                    Err(cause) if cause.kind() == ErrorKind::NotFound && !beside.is_symlink() => {
                        continue;
                    }
                    opened => opened,
                },
                created => created,
            };
            let Ok(file) = file else { break };
            if file.lock().is_err() {
                return Self(Some((file, beside)));
            }
            // The last holder removes the file, and a lock on a removed file keeps nobody out.
            let id = |found: io::Result<fs::Metadata>| Some(FileId::new(&beside, &found.ok()?));
            if id(file.metadata()) == id(fs::metadata(&beside)) {
                return Self(Some((file, beside)));
            }
        }
        Self(None)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that is left behind is empty, and serves the next command.
        let _ = self.0.as_ref().map(|(_, path)| fs::remove_file(path));
    }
}
