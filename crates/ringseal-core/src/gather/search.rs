//! Listing the files among the paths given and in their directories.

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use super::folder::{FoundFile, is_denied};
use crate::{
    error::{Error, Result},
    paths::{is_hidden, present},
};

/// The files that may hold a ring's keys.
#[derive(Default)]
pub struct Search {
    /// Without a [`FoundFile`], the user named it.
    pub files: Vec<(PathBuf, Option<FoundFile>)>,
    /// Each names its file.
    pub errors: Vec<Error>,
}

impl Search {
    /// `-` is never a directory.
    pub fn run(paths: &[PathBuf], recursive: bool) -> Self {
        let mut search = Self::default();
        let named = paths.iter().map(|path| Path::new(".").join(path)).collect();
        for path in paths {
            let first = search.files.len();
            match present(path.metadata()) {
                Ok(Some(found)) if found.is_dir() && path.as_os_str() != "-" => {
                    search.walk(path, if recursive { usize::MAX } else { 1 }, &named)
                }
                Ok(_) => search.files.push((path.clone(), None)),
                Err(cause) => search.errors.push(Error::Io(cause).in_file(path)),
            }
            search.files[first..].sort_unstable_by(|a, b| a.0.as_os_str().cmp(b.0.as_os_str()));
        }
        search
    }

    /// Keys were asked for down to the depth `reach`. That is 0 behind a link, whose target could be
    /// any folder, so only its own files are listed.
    fn walk(&mut self, root: &Path, reach: usize, named: &HashSet<PathBuf>) {
        let is_wanted = |entry: &DirEntry| {
            let is_hidden_folder = entry.file_type().is_dir() && is_hidden(entry.file_name());
            let is_named = named.len() > 1 && named.contains(&Path::new(".").join(entry.path()));
            !is_hidden_folder && !is_named
        };
        let depth = if reach == 0 { 1 } else { usize::MAX };
        let entries = WalkDir::new(root).min_depth(1).max_depth(depth);
        for entry in entries.into_iter().filter_entry(is_wanted) {
            let (path, listed) = match entry {
                Ok(entry) => (entry.path().into(), self.entry(&entry, reach, named)),
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    let cause = error.into_io_error().expect("no link is followed");
                    (path, Err(cause.into()))
                }
            };
            (self.errors).extend(listed.err().map(|cause| cause.in_file(&path)));
        }
    }

    fn entry(&mut self, entry: &DirEntry, reach: usize, named: &HashSet<PathBuf>) -> Result<()> {
        let (path, is_link) = (entry.path(), entry.path_is_symlink());
        let found = FoundFile::new(path, entry.depth() <= reach);
        let is_file_or_folder = match is_link {
            true => (path.metadata()).map(|target| (target.is_file(), target.is_dir())),
            false => Ok((entry.file_type().is_file(), entry.file_type().is_dir())),
        };
        match is_file_or_folder {
            Ok((true, _)) => self.files.push((path.into(), Some(found))),
            Ok((_, true)) if is_link && found.is_in_reach() => self.walk(path, 0, named),
            Ok((_, is_folder)) if is_folder || !found.is_taken() => {}
            Ok(_) => return Err(io::Error::other("not a regular file").into()),
            Err(cause) => {
                // A link that merely leads nowhere, and is not named as a key, is no fault.
                let (is_denied, cause) = (is_denied(&cause), Error::from(cause));
                if found.is_taken() || is_denied || cause.is_system() {
                    return Err(cause);
                }
            }
        }
        Ok(())
    }
}
