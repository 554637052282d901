//! The files that a command has opened.

use std::{
    collections::HashMap,
    fs::{self, File, Metadata},
    path::Path,
    sync::{
        LazyLock, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use anyhow::{Result, bail};

use super::{
    input::Input,
    paths::is_dash,
    platform::{self, FileId},
};
use crate::{
    process::stdin_is_closed,
    ui::{At, Code, Failure, Label},
};

/// Remembers what was opened, so that no output replaces it and no stream is read twice.
#[derive(Default)]
pub struct Inputs {
    /// With the role that stands for its path in messages.
    opened: Mutex<HashMap<FileId, Option<&'static str>>>,
    dash_taken: AtomicBool,
    pipe_taken: AtomicBool,
}

static STDIN: LazyLock<Option<FileId>> = LazyLock::new(platform::stdin_id);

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
            if platform::is_pipe(&found) && self.has(&FileId::new(path, &found)) {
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
            let is_stream = is_pipe || STDIN.as_ref() == Some(&id);
            let mut opened = self.opened.lock().expect("never poisoned");
            if is_stream && opened.contains_key(&id) {
                bail!(twice());
            }
            let known = opened.entry(id).or_default();
            *known = role.max(*known);
        }
        Ok(input)
    }

    fn has(&self, file: &FileId) -> bool {
        self.opened
            .lock()
            .expect("never poisoned")
            .contains_key(file)
    }

    /// If the file at `path` was opened, how a message may refer to it.
    pub fn find(&self, path: &Path) -> Option<Label> {
        let id = FileId::new(path, &fs::metadata(path).ok()?);
        let role = *self.opened.lock().expect("never poisoned").get(&id)?;
        Some(role.map_or_else(|| path.into(), Label::Role))
    }
}
