//! The one policy on writing files: what may be replaced, with which mode, and always atomically.

use std::{
    fs::{self, File, Permissions},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use ringseal_format::internal::{Document, Form, Kind};
use ringseal_scheme::RingDigest;
use tempfile::{NamedTempFile, TempPath};

use super::{
    Input, directory_of, has_extension, is_dash,
    platform::{self, FileId},
};
use crate::{
    context::Context,
    ui::{At, Code, Failure, Label, Result},
};

/// The existing file that an output may replace without `--force`.
#[derive(Clone, Copy)]
pub enum Replaces {
    Nothing,
    Signature,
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

    /// Decides whether the file may be written. Call it after opening the inputs.
    pub fn claim(self, cx: &Context) -> Result<Output> {
        let path = self.path;
        let mut output = Output {
            label: path.into(),
            path: Some(path.into()),
            replace: self.force,
            permissions: None,
        };
        if is_dash(path) {
            cx.console.yield_stdout()?;
            return Ok(Output {
                label: Label::Role("standard output"),
                path: None,
                ..output
            });
        }
        let Ok(metadata) = fs::metadata(path) else {
            if !directory_of(path).is_dir() {
                let failure = Failure::new(Code::NotFound, "its directory does not exist");
                return Err(failure.hint("make it first").at(path));
            }
            let dangling_link = path.is_symlink();
            return if dangling_link && !self.force {
                Err(exists().at(path))
            } else {
                Ok(output)
            };
        };
        let id = FileId::new(path, &metadata);
        let is_output =
            |input| fs::metadata(input).is_ok_and(|found| FileId::new(input, &found) == id);
        if let Some(input) = cx.inputs.find(&id, path)
            && !self.in_place_of.is_some_and(is_output)
        {
            let failure = Failure::new(Code::OutputIsInput, "the output is also an input");
            return Err(failure.hint("name another file with -o").at(input));
        }
        if !metadata.is_file() {
            let failure = Failure::new(Code::Exists, "the output exists and is not a regular file");
            return Err(failure
                .hint("name a file, or standard output with `-o -`")
                .at(path));
        }
        if !self.force {
            self.check_replaceable().at(path)?;
        }
        if !self.derived && path.is_symlink() {
            output.path = Some(path.canonicalize().at(path)?);
        }
        Ok(Output {
            replace: true,
            permissions: Some(metadata.permissions()),
            ..output
        })
    }

    fn check_replaceable(&self) -> Result<()> {
        let existing = || Input::new(File::open(self.path)?, self.path.into());
        match self.replaces {
            Replaces::Signature if existing().and_then(Input::signature).is_ok() => Ok(()),
            Replaces::Ring(digest) => match existing().and_then(Input::named_ring) {
                Ok(old) if old.ring.header().digest == digest => Ok(()),
                Ok(_) => Err(Failure::new(Code::Exists, "a ring with another digest is there").hint(
                    "its signatures cannot be verified without it: keep a copy, then add --force",
                )),
                Err(_) => Err(exists()),
            },
            _ => Err(exists()),
        }
    }
}

fn exists() -> Failure {
    Failure::new(Code::Exists, "the file exists").hint("add --force to replace it")
}

/// A place that may be written.
pub struct Output {
    label: Label,
    /// `None` for standard output.
    path: Option<PathBuf>,
    replace: bool,
    /// Those of the file being replaced.
    permissions: Option<Permissions>,
}

impl Output {
    /// Writes the file so that a crash or a full disk leaves the old one or the new one.
    pub fn write(self, document: &Document, form: Option<Form>) -> Result<()> {
        self.stage(document, form, true)?.commit()
    }

    /// Writes the file under a temporary name. Unless `sync`, the caller sends it to the disk.
    pub fn stage(self, document: &Document, form: Option<Form>, sync: bool) -> Result<Staged> {
        let named_json = self
            .path
            .as_ref()
            .is_some_and(|path| has_extension(path, "json"));
        let binary = document.kind() == Kind::Ring && !named_json;
        let form = form.unwrap_or(if binary { Form::Binary } else { Form::Json });
        let secret = document.kind() == Kind::SecretKey;
        self.stage_with(form, secret, sync, |file| Ok(document.write(form, file)?))
    }

    /// The same for raw bytes, which it sends to the disk.
    pub fn stage_bytes(self, bytes: &[u8], secret: bool) -> Result<Staged> {
        self.stage_with(
            Form::Binary,
            secret,
            true,
            |file| Ok(file.write_all(bytes)?),
        )
    }

    fn stage_with(
        self,
        form: Form,
        secret: bool,
        sync: bool,
        write: impl FnOnce(&mut File) -> Result<()>,
    ) -> Result<Staged> {
        let temporary = match &self.path {
            None => standard_output(form)
                .and_then(|mut out| write(&mut out))
                .map(|()| None),
            Some(path) => self.temporary(path, secret).and_then(|mut temporary| {
                write(temporary.as_file_mut())?;
                if sync {
                    temporary.as_file().sync_all()?;
                }
                Ok(Some(temporary.into_temp_path()))
            }),
        };
        Ok(Staged {
            temporary: temporary.at(&self.label)?,
            output: self,
            sync_name: sync && secret,
        })
    }

    fn temporary(&self, path: &Path, secret: bool) -> Result<NamedTempFile> {
        let mut builder = tempfile::Builder::new();
        if let Some(permissions) = platform::permissions(secret) {
            builder.permissions(permissions);
        }
        // The leading dot hides a file left by a crash from `ring build` and `tally`.
        let created = builder.prefix(".ringseal-").tempfile_in(directory_of(path));
        // The full error holds the temporary path, unescaped.
        let temporary = created.map_err(|cause| io::Error::from(cause.kind()))?;
        if let Some(permissions) = self.permissions.clone().filter(|_| !secret) {
            temporary.as_file().set_permissions(permissions)?;
        }
        Ok(temporary)
    }
}

fn standard_output(form: Form) -> Result<File> {
    if form == Form::Binary && io::stdout().is_terminal() {
        return Err(Failure::usage("a binary file would garble the terminal")
            .hint("redirect the output, or add --format json if the command has it"));
    }
    Ok(platform::unbuffered(io::stdout())?)
}

/// A whole file that is not yet in its place. Dropping it removes it.
pub struct Staged {
    output: Output,
    temporary: Option<TempPath>,
    sync_name: bool,
}

impl Staged {
    pub fn commit(self) -> Result<()> {
        let Output {
            label,
            path,
            replace,
            ..
        } = self.output;
        let Some((temporary, path)) = self.temporary.zip(path) else {
            return Ok(());
        };
        let moved = if replace {
            temporary.persist(&path)
        } else {
            temporary.persist_noclobber(&path)
        };
        moved.map_err(|failed| match failed.error.kind() {
            io::ErrorKind::AlreadyExists => exists().at(&label),
            _ => Failure::from(failed.error).at(&label),
        })?;
        if self.sync_name {
            // Not every system can sync a directory, and the file is in place either way.
            let _ = File::open(directory_of(&path)).and_then(|directory| directory.sync_all());
        }
        Ok(())
    }
}
