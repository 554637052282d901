//! The one policy on what a command may write over.

use std::path::Path;

use anyhow::{Result, bail};
use ringseal_core::{Document, Error, Form, RingDigest, Source};

use super::{
    commit::exists,
    opened::Inputs,
    paths::{
        directory_of, is_dash, is_directory, is_regular_file, is_symlink, metadata_at, same_file,
    },
    staged::Output,
};
use crate::ui::{At, Code, Console, Failure, Label};

/// Where a command would like to write.
pub struct Target<'a> {
    pub path: &'a Path,
    pub force: bool,
    /// The ring that it may replace without `--force`.
    pub replaces: Option<RingDigest>,
    /// The one input that the output may be.
    pub in_place_of: Option<&'a Path>,
    /// The user did not write this path out, so a symlink there is replaced, not followed.
    pub derived: bool,
}

impl<'a> Target<'a> {
    pub fn new(path: &'a Path, force: bool) -> Self {
        Self {
            path,
            force,
            replaces: None,
            in_place_of: None,
            derived: false,
        }
    }

    /// For a file that was read, and is now to be replaced by its changed self.
    pub fn in_place(path: &'a Path) -> Self {
        Self {
            in_place_of: Some(path),
            ..Self::new(path, true)
        }
    }

    /// Reads the regular file that is there, if any. It is no input, so it may be replaced.
    pub fn existing<T>(
        &self,
        read: impl FnOnce(Source) -> ringseal_core::Result<T>,
    ) -> Result<Option<T>> {
        if is_dash(self.path) || !is_regular_file(self.path)? {
            return Ok(None);
        }
        match Source::open(self.path).and_then(read) {
            Err(cause) if cause.is_system() || matches!(cause.root(), Error::Io(_)) => {
                Err(cause).at(self.path)
            }
            outcome => Ok(outcome.ok()),
        }
    }

    /// Decides whether the file may be written.
    pub fn permit(self, inputs: &Inputs, console: &Console) -> Result<Output> {
        let path = self.path;
        let mut output = Output {
            label: path.into(),
            path: Some(path.into()),
            replace: self.force,
            old: None,
            in_place: false,
            time: None,
            is_secret: false,
        };
        if is_dash(path) {
            console.yield_stdout()?;
            (output.label, output.path) = (Label::Role("standard output"), None);
            return Ok(output);
        }
        let Some(metadata) = metadata_at(path)? else {
            if !is_directory(directory_of(path))? {
                bail!(
                    Failure::new(Code::NotFound, "its directory does not exist")
                        .hint("make it first")
                        .at(path)
                );
            }
            if !self.force && is_symlink(path)? {
                bail!(exists().at(path));
            }
            return Ok(output);
        };
        if let Some(input) = self.in_place_of {
            output.in_place = same_file(input, path).at(path)?;
        }
        if let Some(input) = inputs.find(path)?.filter(|_| !output.in_place) {
            bail!(
                Failure::new(Code::OutputIsInput, "the output is also an input")
                    .hint("name another file with -o")
                    .at(input)
            );
        }
        if !metadata.is_file() {
            bail!(
                Failure::new(Code::Exists, "the output exists and is not a regular file")
                    .hint("name a file, or standard output with `-o -`")
                    .at(path)
            );
        }
        if !self.force {
            self.check_replaceable(metadata.len()).at(path)?;
        }
        let replaced = match !self.derived && is_symlink(path)? {
            true => path.canonicalize().at(path)?,
            false => path.into(),
        };
        if !output.in_place && inputs.has_folder_of(&replaced)? {
            bail!(
                Failure::new(Code::OutputIsInput, "it lies in a folder that is an input")
                    .hint("name a file outside that folder")
                    .at(path)
            );
        }
        (output.path, output.replace, output.old) = (Some(replaced), true, Some(metadata));
        Ok(output)
    }

    /// `len` is that of the file that is there.
    fn check_replaceable(&self, len: u64) -> Result<()> {
        let Some(digest) = self.replaces else {
            bail!(exists());
        };
        let Some((Document::Ring(old), form)) = self.existing(Document::read)? else {
            bail!(exists());
        };
        if old.digest() != digest {
            bail!(
                Failure::new(Code::Exists, "a ring with another digest is there").hint(
                    "its signatures cannot be verified without it: keep a copy, then add --force"
                )
            );
        }
        // Text around an armoured block would be lost.
        if form == Form::Armor {
            let alone = old.to_bytes(form)?;
            let lines = alone.iter().filter(|byte| **byte == b'\n').count();
            if ![alone.len(), alone.len() + lines].contains(&(len as usize)) {
                bail!(exists());
            }
        }
        Ok(())
    }
}
