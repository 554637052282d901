//! The one policy on what a command may write over.

use std::{fs, path::Path};

use anyhow::{Result, bail};
use ringseal_core::{Document, Form, MessageDigest, RingDigest, Source};

use super::{
    opened::Inputs,
    paths::{directory_of, is_dash, same_file},
    staged::{Output, exists},
};
use crate::ui::{At, Code, Console, Failure, Label};

/// The existing file that an output may replace without `--force`.
#[derive(Clone, Copy)]
pub enum Replaces {
    Nothing,
    /// A signature, unless it holds another message than this, which may be that message's only copy.
    Signature(MessageDigest),
    Ring(RingDigest),
}

/// Where a command would like to write.
pub struct Target<'a> {
    pub path: &'a Path,
    pub force: bool,
    pub replaces: Replaces,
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
            replaces: Replaces::Nothing,
            in_place_of: None,
            derived: false,
        }
    }

    /// Reads the regular file that is there, if any. It is no input, so it may be replaced.
    pub fn existing<T>(
        &self,
        read: impl FnOnce(Source) -> ringseal_core::Result<T>,
    ) -> Result<Option<T>> {
        if is_dash(self.path) || !self.path.is_file() {
            return Ok(None);
        }
        match Source::open(self.path).and_then(read) {
            Err(cause) if cause.is_system() => Err(cause).at(self.path),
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
        };
        if is_dash(path) {
            console.yield_stdout()?;
            (output.label, output.path) = (Label::Role("standard output"), None);
            return Ok(output);
        }
        let Ok(metadata) = fs::metadata(path) else {
            if !directory_of(path).is_dir() {
                bail!(
                    Failure::new(Code::NotFound, "its directory does not exist")
                        .hint("make it first")
                        .at(path)
                );
            }
            if path.is_symlink() && !self.force {
                bail!(exists().at(path));
            }
            return Ok(output);
        };
        output.in_place = self.in_place_of.is_some_and(|input| same_file(input, path));
        if let Some(input) = inputs.find(path).filter(|_| !output.in_place) {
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
            self.check_replaceable().at(path)?;
        }
        if !self.derived && path.is_symlink() {
            output.path = Some(path.canonicalize().at(path)?);
        }
        (output.replace, output.old) = (true, Some(metadata));
        Ok(output)
    }

    /// The file that is there, if it holds nothing besides: text around an armoured block would be lost.
    fn existing_document(&self) -> Result<Option<Document>> {
        let Some((document, form)) = self.existing(Document::read)? else {
            return Ok(None);
        };
        if form != Form::Armor {
            return Ok(Some(document));
        }
        let mut alone = Vec::new();
        document.write(form, &mut alone)?;
        let (len, lines) = (
            alone.len(),
            alone.iter().filter(|byte| **byte == b'\n').count(),
        );
        let is_alone = [len, len + lines].contains(&(fs::metadata(self.path)?.len() as usize));
        Ok(is_alone.then_some(document))
    }

    fn check_replaceable(&self) -> Result<()> {
        if matches!(self.replaces, Replaces::Nothing) {
            bail!(exists());
        }
        match (self.replaces, self.existing_document()?) {
            (Replaces::Signature(message), Some(Document::Signature(old))) => {
                if old.attached_len().is_some() && old.message() != message {
                    bail!(
                        Failure::new(Code::Exists, "another signed message is there")
                            .hint("add --force to replace it")
                    );
                }
            }
            (Replaces::Ring(digest), Some(Document::Ring(old))) => {
                if old.digest() != digest {
                    bail!(Failure::new(Code::Exists, "a ring with another digest is there")
                        .hint("its signatures cannot be verified without it: keep a copy, then add --force"));
                }
            }
            _ => bail!(exists()),
        }
        Ok(())
    }
}
