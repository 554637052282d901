//! Putting whole files in their places: all of them, or none.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::Result;
use tempfile::{Builder, TempPath};

use super::{lock::Lock, paths::directory_of, platform};
use crate::{
    process::Uninterrupted,
    ui::{At, Code, Failure, Label},
};

pub(super) fn exists() -> Failure {
    Failure::new(Code::Exists, "the file exists").hint("add --force to replace it")
}

/// The leading dot keeps a file left by a crash out of rings and tallies.
pub(super) fn temporary_name() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".ringseal-");
    builder
}

/// A whole file that is not yet in its place. Dropping it removes it. Ctrl-C waits until then, so
/// that no copy of a secret is left behind.
pub struct Staged(pub(super) Option<Waiting>);

pub(super) struct Waiting {
    pub unsynced: Option<File>,
    pub temporary: TempPath,
    pub path: PathBuf,
    pub label: Label,
    pub replace: bool,
    pub sync_name: bool,
    // Last, so that it is dropped after the file is gone.
    pub uninterrupted: Uninterrupted,
}

impl Staged {
    pub(super) fn synced(mut self) -> Result<Self> {
        if let Some(waiting) = &mut self.0
            && let Some(file) = waiting.unsynced.take()
        {
            file.sync_all().at(&waiting.label)?;
        }
        Ok(self)
    }

    pub fn commit(self) -> Result<()> {
        Self::commit_all([self])
    }

    /// Puts the files in place in order. If one fails, those before it are taken back. Give a
    /// secret last, since the others' old content is kept under a second name meanwhile.
    pub fn commit_all(files: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut waiting = Vec::new();
        for staged in files {
            waiting.extend(staged.synced()?.0);
        }
        let secrets = waiting.iter().filter(|file| file.sync_name);
        let secrets: Vec<_> = secrets
            .map(|at| (at.path.clone(), at.label.clone()))
            .collect();
        place(&mut waiting.into_iter())?;
        for (path, label) in secrets {
            platform::sync_directory(directory_of(&path)).at(label)?;
        }
        Ok(())
    }

    /// Puts a secret key and its public half in place, so that neither a signal nor another command
    /// comes between the two.
    pub fn commit_pair(secret: Self, public: Self) -> Result<()> {
        let replaced = secret.0.as_ref().filter(|waiting| waiting.replace);
        let _until_unlocked = Uninterrupted::new();
        let _lock = replaced
            .map(|waiting| Lock::on(&waiting.path))
            .transpose()?;
        Self::commit_all([public, secret])
    }
}

fn place(files: &mut impl ExactSizeIterator<Item = Waiting>) -> Result<()> {
    let Some(file) = files.next() else {
        return Ok(());
    };
    let (path, _until_the_rest_are_placed) = (&file.path, &file.uninterrupted);
    let old = match file.replace && files.len() > 0 {
        true => keep_old(path).at(&file.label)?,
        false => None,
    };
    let moved = match file.replace {
        true => file.temporary.persist(path),
        false => file.temporary.persist_noclobber(path),
    };
    match moved.map_err(|failed| failed.error) {
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists => Err(exists()).at(&file.label),
        moved => moved.at(&file.label),
    }?;
    place(files).or_else(|cause| {
        let undone = match old {
            Some(old) => old.persist(path).map_err(|failed| failed.error),
            None => fs::remove_file(path),
        };
        let left = format!("{} was written, and could not be taken back", file.label);
        match undone {
            Ok(()) => Err(cause),
            Err(_) => Err(cause).hint(left),
        }
    })
}

/// A second name for what is at `path`, or a copy where the disk has no hard links.
fn keep_old(path: &Path) -> io::Result<Option<TempPath>> {
    let keep = |name: &Path| {
        fs::hard_link(path, name).or_else(|_| {
            io::copy(&mut File::open(path)?, &mut File::create_new(name)?)
                .map(drop)
                .inspect_err(|_| _ = fs::remove_file(name))
        })
    };
    match temporary_name().make_in(directory_of(path), keep) {
        Ok(kept) => Ok(Some(kept.into_temp_path())),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(cause),
    }
}
