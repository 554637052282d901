//! The places that this run has written, so that no output replaces another.

use std::{collections::BTreeSet, ffi::OsString, path::Path, sync::Mutex};

use anyhow::{Result, bail};

use super::{paths::directory_of, platform::FileId};
use crate::ui::{At, Code, Failure};

/// Each is a name in a directory, by whichever path.
static TAKEN: Mutex<BTreeSet<(FileId, OsString)>> = Mutex::new(BTreeSet::new());

pub(super) fn take(path: &Path) -> Result<()> {
    let (directory, name) = (directory_of(path), path.file_name().unwrap_or_default());
    let name = match cfg!(any(windows, target_os = "macos")) {
        true => name.to_ascii_lowercase(),
        false => name.into(),
    };
    let place = (
        FileId::new(directory, &directory.metadata().at(path)?),
        name,
    );
    if !TAKEN.lock().expect("never poisoned").insert(place) {
        let detail = "two outputs of this command would be this one file";
        bail!(Failure::new(Code::Exists, detail).hint("give each a name of its own"));
    }
    Ok(())
}
