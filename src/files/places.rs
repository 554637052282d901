//! The places that this run has written, so that no output replaces another.

use std::{collections::BTreeSet, ffi::OsString, path::Path, sync::Mutex};

use anyhow::{Result, bail};

use super::{paths::directory_of, platform::FileId};
use crate::ui::{At, Code, Failure};

static TAKEN: Mutex<BTreeSet<Place>> = Mutex::new(BTreeSet::new());

/// A name in a directory, by whichever path.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place(FileId, OsString);

impl Place {
    pub fn of(path: &Path) -> Result<Self> {
        let (directory, name) = (directory_of(path), path.file_name().unwrap_or_default());
        let name = match cfg!(any(windows, target_os = "macos")) {
            true => name.to_ascii_lowercase(),
            false => name.into(),
        };
        let found = directory.metadata().at(path)?;
        Ok(Self(FileId::new(directory, &found), name))
    }

    pub fn take(self) -> Result<()> {
        if !TAKEN.lock().expect("never poisoned").insert(self) {
            let detail = "two outputs of this command would be this one file";
            bail!(Failure::new(Code::Exists, detail).hint("give each a name of its own"));
        }
        Ok(())
    }
}
