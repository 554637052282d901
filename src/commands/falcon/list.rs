//! `LIST`, which `falcon aggregate` and `falcon verify --aggregate` both read.

use std::{io::ErrorKind::NotFound, path::Path};

use anyhow::Result;
use ringseal_core::Error;
use ringseal_falcon::{Entry, FileError, List, Unusable};

use crate::{context::Context, ui::Failure};

pub fn read(cx: &Context, path: &Path) -> Result<List> {
    let input = cx.inputs.open(path)?;
    // A pipe lies in no directory, so its paths start from the current one.
    let directory = path.parent().filter(|_| input.is_regular());
    input.read(|source| List::read(source, directory.unwrap_or(Path::new(""))))
}

/// Names the entry's file and its line.
pub fn failure(entry: &Entry, Unusable { path, cause }: Unusable) -> anyhow::Error {
    let is_missing = matches!(&cause, FileError::Core(Error::Io(io)) if io.kind() == NotFound);
    let mut failure = Failure::of(cause).at(&path);
    failure.detail += &format!(" (line {} of the list)", entry.line);
    match is_missing {
        true => failure.hint("paths start from the list's directory").into(),
        false => failure.into(),
    }
}
