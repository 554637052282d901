//! The files that a command has opened.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    fs::{self, File, Metadata},
    path::Path,
    sync::{
        Mutex, MutexGuard,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use anyhow::{Result, bail};

use super::{
    input::Input,
    paths::{directory_of, is_dash, metadata_at},
    platform::{self, FileId},
};
use crate::{
    process::stdin_is_closed,
    ui::{At, Code, Failure, Label},
};

/// Each file, with the role that stands for its path in messages.
type Opened = BTreeMap<FileId, Option<&'static str>>;

/// Remembers what was opened, so that no output replaces it and no stream is read twice.
#[derive(Default)]
pub struct Inputs {
    opened: Mutex<Opened>,
    dash_taken: AtomicBool,
    pipe_taken: AtomicBool,
}

impl Inputs {
    /// Opens a file, or standard input for `-`.
    pub fn open(&self, path: &Path) -> Result<Input> {
        self.open_as(path, None)
    }

    /// With a `role`, messages use that in place of the path.
    pub fn open_as(&self, path: &Path, role: Option<&'static str>) -> Result<Input> {
        let label = role.map_or_else(|| path.into(), Label::Role);
        let twice = || {
            Failure::usage("it is standard input or another stream, which is read already")
                .hint("only one input can be standard input, under whichever name")
                .at(&label)
        };
        if is_dash(path) && self.dash_taken.swap(true, Relaxed) {
            bail!(twice());
        }
        if stdin_is_closed() && (is_dash(path) || path == Path::new("/dev/stdin")) {
            bail!(Failure::new(Code::Io, "standard input is closed").at(label));
        }
        // This comes before opening, which would wait for ever on a FIFO whose writer has left.
        if !is_dash(path) && self.pipe_taken.load(Relaxed) {
            let found = fs::metadata(path).at(&label)?;
            if platform::is_pipe(&found) && self.opened().contains_key(&FileId::new(path, &found)) {
                bail!(twice());
            }
        }
        let input = match is_dash(path) {
            true => Input::stdin(label.clone())?,
            false => Input::new(File::open(path).at(&label)?, label.clone())?,
        };
        // Any number of readers can share a device.
        let has_content = |found: &&Metadata| found.is_file() || platform::is_pipe(found);
        if let Some(found) = input.metadata.as_ref().filter(has_content) {
            let (id, is_pipe) = (FileId::new(path, found), platform::is_pipe(found));
            if is_pipe {
                self.pipe_taken.store(true, Relaxed);
            }
            match self.opened().entry(id) {
                Entry::Occupied(known) if is_pipe || is_stdin(known.key())? => bail!(twice()),
                entry => {
                    let known = entry.or_default();
                    *known = role.max(*known);
                }
            }
        }
        Ok(input)
    }

    fn opened(&self) -> MutexGuard<'_, Opened> {
        self.opened.lock().expect("never poisoned")
    }

    /// Counts a file as an input, though it is opened in another way. Of a folder, all below it counts.
    pub fn include(&self, path: &Path) -> Result<()> {
        if let Some(found) = metadata_at(path)? {
            self.opened().entry(FileId::new(path, &found)).or_default();
        }
        Ok(())
    }

    /// If the file at `path` was opened, how a message may refer to it.
    pub fn find(&self, path: &Path) -> Result<Option<Label>> {
        let id = metadata_at(path)?.map(|found| FileId::new(path, &found));
        let role = id.and_then(|id| self.opened().get(&id).copied());
        Ok(role.map(|role| role.map_or_else(|| path.into(), Label::Role)))
    }

    /// Whether `path` lies below a folder that is an input.
    pub(super) fn has_folder_of(&self, path: &Path) -> Result<bool> {
        for folder in directory_of(path).canonicalize().at(path)?.ancestors() {
            if self.find(folder)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn is_stdin(file: &FileId) -> Result<bool> {
    let found = Input::stdin(Label::Role("standard input"))?.metadata;
    Ok(found.is_some_and(|found| FileId::new(Path::new("-"), &found) == *file))
}
