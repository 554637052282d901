//! Writing a file whole or not at all.

use std::{
    fs::{File, Metadata},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use ringseal_core::{Document, Form, Kind};
use tempfile::{NamedTempFile, TempPath};

use super::{
    lock::Lock,
    paths::{directory_of, has_extension},
    platform,
};
use crate::{
    process::Uninterrupted,
    ui::{At, Code, Failure, Label},
};

pub(super) fn exists() -> Failure {
    Failure::new(Code::Exists, "the file exists").hint("add --force to replace it")
}

/// When a file is sent to the disk.
#[derive(Clone, Copy, PartialEq)]
pub enum Syncing {
    Now,
    /// Before it takes its name. It stays open until then.
    Later,
    ByCaller,
}

/// A place that may be written.
#[derive(Clone)]
pub struct Output {
    pub(super) label: Label,
    /// `None` for standard output.
    pub(super) path: Option<PathBuf>,
    pub(super) replace: bool,
    /// That of the file being replaced.
    pub(super) old: Option<Metadata>,
    /// The new file is the old one, changed, so it keeps its owner.
    pub(super) in_place: bool,
}

impl Output {
    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
    }

    /// How many other names the file being replaced has. They keep its old content.
    pub fn other_links(&self) -> u64 {
        self.old.as_ref().map_or(0, platform::other_links)
    }

    /// Writes the file so that a crash or a full disk leaves the old one or the new one.
    pub fn write(self, document: &Document, form: Option<Form>) -> Result<()> {
        self.stage(document, form, Syncing::Now)?.commit()
    }

    /// Writes the file under a temporary name.
    pub fn stage(self, document: &Document, form: Option<Form>, sync: Syncing) -> Result<Staged> {
        let named_json = (self.path.as_ref()).is_some_and(|path| has_extension(path, "json"));
        let form = form.unwrap_or(match document.kind() {
            Kind::Ring if !named_json => Form::Binary,
            Kind::SignedMessage => Form::Armor,
            _ => Form::Json,
        });
        let secret = document.kind() == Kind::SecretKey;
        self.stage_file(form, secret, sync, |file| Ok(document.write(form, file)?))
    }

    /// The same for raw bytes, which it sends to the disk.
    pub fn stage_bytes(self, bytes: &[u8], secret: bool) -> Result<Staged> {
        self.stage_with(Form::Binary, secret, |file| Ok(file.write_all(bytes)?))
    }

    /// The same for whatever `write` writes, in `form`.
    pub fn stage_with(
        self,
        form: Form,
        secret: bool,
        write: impl FnOnce(&mut File) -> Result<()>,
    ) -> Result<Staged> {
        self.stage_file(form, secret, Syncing::Now, write)
    }

    fn stage_file(
        self,
        form: Form,
        secret: bool,
        sync: Syncing,
        write: impl FnOnce(&mut File) -> Result<()>,
    ) -> Result<Staged> {
        let Some(path) = &self.path else {
            standard_output(form)
                .and_then(|mut out| write(&mut out))
                .at(&self.label)?;
            return Ok(Staged(None));
        };
        let uninterrupted = Uninterrupted::new();
        let temporary = self.temporary(path, secret).and_then(|mut temporary| {
            write(temporary.as_file_mut())?;
            match sync {
                Syncing::Now => temporary.as_file().sync_all()?,
                Syncing::Later => platform::start_syncing(temporary.as_file()),
                Syncing::ByCaller => {}
            }
            Ok(temporary.into_parts())
        });
        let (file, temporary) = temporary.at(&self.label)?;
        Ok(Staged(Some(Waiting {
            unsynced: (sync == Syncing::Later).then_some(file),
            temporary,
            path: path.clone(),
            output: self,
            sync_name: sync != Syncing::ByCaller && secret,
            _uninterrupted: uninterrupted,
        })))
    }

    fn temporary(&self, path: &Path, secret: bool) -> Result<NamedTempFile> {
        let mut builder = tempfile::Builder::new();
        if let Some(permissions) = platform::permissions(secret) {
            builder.permissions(permissions);
        }
        // The leading dot keeps a file left by a crash out of rings and tallies.
        let created = builder.prefix(".ringseal-").tempfile_in(directory_of(path));
        // The full error holds the temporary path, unescaped.
        let temporary = created.map_err(|cause| io::Error::from(cause.kind()))?;
        if let Some(old) = &self.old {
            if self.in_place {
                platform::keep_owner(temporary.as_file(), old);
            }
            if !secret {
                temporary.as_file().set_permissions(old.permissions())?;
            }
        }
        Ok(temporary)
    }
}

fn standard_output(form: Form) -> Result<File> {
    if form == Form::Binary && io::stdout().is_terminal() {
        bail!(
            Failure::usage("a binary file would garble the terminal")
                .hint("redirect the output, or add --format json if the command has it")
        );
    }
    Ok(platform::unbuffered(io::stdout())?)
}

/// A whole file that is not yet in its place. Dropping it removes it. Ctrl-C waits until then, so
/// that no copy of a secret is left behind.
pub struct Staged(Option<Waiting>);

struct Waiting {
    unsynced: Option<File>,
    temporary: TempPath,
    path: PathBuf,
    output: Output,
    sync_name: bool,
    // Last, so that it is dropped after the file is gone.
    _uninterrupted: Uninterrupted,
}

impl Staged {
    pub(super) fn synced(mut self) -> Result<Self> {
        if let Some(waiting) = &mut self.0
            && let Some(file) = waiting.unsynced.take()
        {
            file.sync_all().at(&waiting.output.label)?;
        }
        Ok(self)
    }

    pub fn commit(self) -> Result<()> {
        let Some(waiting) = self.synced()?.0 else {
            return Ok(());
        };
        let moved = match waiting.output.replace {
            true => waiting.temporary.persist(&waiting.path),
            false => waiting.temporary.persist_noclobber(&waiting.path),
        };
        match moved.map_err(|failed| failed.error) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
                Err(exists()).at(&waiting.output.label)
            }
            moved => moved.at(&waiting.output.label),
        }?;
        if waiting.sync_name {
            // Not every system can sync a directory, and the file is in place either way.
            let _ =
                File::open(directory_of(&waiting.path)).and_then(|directory| directory.sync_all());
        }
        Ok(())
    }

    /// Puts a secret key and its public half in place, so that neither a signal nor another command
    /// comes between the two.
    pub fn commit_pair(secret: Self, public: Self) -> Result<()> {
        let replaced = secret.0.as_ref().filter(|waiting| waiting.output.replace);
        let _lock = replaced.map(|waiting| Lock::on(&waiting.path));
        secret.commit()?;
        public.commit()
    }
}
