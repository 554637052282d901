//! Writing a file whole or not at all.

use std::{
    fs::{File, FileTimes, Metadata},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use anyhow::{Result, bail};
use ringseal_core::{Document, Form, paths::default_form_at};
use tempfile::NamedTempFile;

use super::{
    commit::{Staged, Waiting, temporary_name},
    paths::directory_of,
    places, platform,
};
use crate::{
    process::Uninterrupted,
    ui::{At, Failure, Label},
};

/// Noon UTC on 1 January 2000. Zip keeps only even seconds, and none before 1980 in local time.
const FIXED_TIME: Duration = Duration::from_secs(946_728_000);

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
    pub(super) time: Option<SystemTime>,
    pub(super) is_secret: bool,
}

impl Output {
    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
    }

    /// How many other names the file being replaced has. They keep its old content.
    pub fn other_links(&self) -> u64 {
        self.old.as_ref().map_or(0, platform::other_links)
    }

    /// Gives the file a fixed time, since the moment at which it was made could name its maker.
    pub fn undated(self) -> Self {
        let time = self.time.or(Some(SystemTime::UNIX_EPOCH + FIXED_TIME));
        Self { time, ..self }
    }

    /// Gives it this time in place of the fixed one.
    pub fn dated(self, time: Option<SystemTime>) -> Self {
        Self { time, ..self }
    }

    /// Lets only its owner read the file.
    pub fn secret(mut self) -> Self {
        self.is_secret = true;
        self
    }

    /// Writes the file so that a crash or a full disk leaves the old one or the new one.
    pub fn write(self, document: &Document, form: Option<Form>) -> Result<()> {
        self.stage(document, form, Syncing::Now)?.commit()
    }

    /// Writes the file under a temporary name.
    pub fn stage(self, document: &Document, form: Option<Form>, sync: Syncing) -> Result<Staged> {
        let form = form.unwrap_or(match &self.path {
            Some(path) => default_form_at(path, document.kind()),
            None => document.kind().default_form(),
        });
        if form == Form::Binary {
            self.check_takes_binary()?;
        }
        let output = match document {
            Document::SecretKey(_) => self.secret(),
            Document::Signature(_) => self.undated(),
            _ => self,
        };
        output.stage_file(sync, |file| Ok(document.write(form, file)?))
    }

    /// The same for any text, which it sends to the disk.
    pub fn stage_text(self, text: &[u8]) -> Result<Staged> {
        self.stage_file(Syncing::Now, |file| Ok(file.write_all(text)?))
    }

    /// The same for the binary file that `write` writes.
    pub fn stage_binary(self, write: impl FnOnce(&mut File) -> Result<()>) -> Result<Staged> {
        self.check_takes_binary()?;
        self.stage_file(Syncing::Now, write)
    }

    pub fn stage_bytes(self, bytes: &[u8]) -> Result<Staged> {
        self.stage_binary(|file| Ok(file.write_all(bytes)?))
    }

    fn check_takes_binary(&self) -> Result<()> {
        if self.is_stdout() && io::stdout().is_terminal() {
            bail!(
                Failure::usage("a binary file would garble the terminal")
                    .hint("redirect the output, or add --format json if the command has it")
                    .at(&self.label)
            );
        }
        Ok(())
    }

    fn stage_file(
        self,
        sync: Syncing,
        write: impl FnOnce(&mut File) -> Result<()>,
    ) -> Result<Staged> {
        let Some(path) = self.path.clone() else {
            write(&mut platform::unbuffered(io::stdout()).at(&self.label)?).at(&self.label)?;
            return Ok(Staged(None));
        };
        let uninterrupted = Uninterrupted::new();
        let temporary = self.temporary(&path).and_then(|mut temporary| {
            let file = temporary.as_file_mut();
            write(file)?;
            if let Some(time) = self.time {
                let times = FileTimes::new().set_modified(time).set_accessed(time);
                file.set_times(times)
                    .hint("its time must be hidden: write it to another disk, or use `-o -`")?;
            }
            match sync {
                Syncing::Now => file.sync_all()?,
                Syncing::Later => platform::start_syncing(file),
                Syncing::ByCaller => {}
            }
            Ok(temporary.into_parts())
        });
        let (file, temporary) = temporary.at(&self.label)?;
        // What the caller syncs is millions of new keys, whose names cannot meet.
        if sync != Syncing::ByCaller {
            places::take(&path).at(&self.label)?;
        }
        Ok(Staged(Some(Waiting {
            unsynced: (sync == Syncing::Later).then_some(file),
            temporary,
            path,
            label: self.label,
            replace: self.replace,
            sync_name: sync != Syncing::ByCaller && self.is_secret,
            uninterrupted,
        })))
    }

    fn temporary(&self, path: &Path) -> Result<NamedTempFile> {
        let mut builder = temporary_name();
        if let Some(permissions) = platform::permissions(self.is_secret) {
            builder.permissions(permissions);
        }
        // The full error holds the temporary path, unescaped.
        let created = builder.tempfile_in(directory_of(path));
        let temporary = created.map_err(|cause| io::Error::from(cause.kind()))?;
        if let Some(old) = &self.old {
            if self.in_place {
                platform::keep_owner(temporary.as_file(), old)?;
            }
            if !self.is_secret {
                temporary.as_file().set_permissions(old.permissions())?;
            }
        }
        Ok(temporary)
    }
}
