//! Finding the key files among the paths given and in their directories.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use crate::{
    files::{has_extension, is_dash, is_hidden},
    ui::{At, Code, Failure},
};

const KEY_EXTENSIONS: [&str; 4] = ["pub", "pem", "der", "keys"];
/// How far a subdirectory that is not searched is looked into, for a warning.
const MAX_GLANCED: usize = 10_000;

#[derive(Default)]
pub struct Search {
    recursive: bool,
    /// Each with whether the user named it.
    pub files: Vec<(PathBuf, bool)>,
    pub secret_keys: Vec<PathBuf>,
    /// The other regular files, which may hold a key all the same.
    pub others: Vec<PathBuf>,
    /// The subdirectories that were not searched, and seem to hold keys.
    pub below: Vec<PathBuf>,
    pub errors: Vec<anyhow::Error>,
}

impl Search {
    pub fn run(paths: &[PathBuf], recursive: bool) -> Self {
        let mut search = Self {
            recursive,
            ..Self::default()
        };
        for path in paths {
            if !is_dash(path) && path.is_dir() {
                let first = search.files.len();
                search.directory(path);
                search.files[first..].sort_unstable_by(|a, b| a.0.as_os_str().cmp(b.0.as_os_str()));
            } else {
                search.files.push((path.clone(), true));
            }
        }
        // What the user also named was not left out.
        let named: HashSet<_> = paths.iter().map(|path| Path::new(".").join(path)).collect();
        search
            .others
            .retain(|path| !named.contains(&Path::new(".").join(path)));
        search
            .below
            .retain(|path| !named.contains(&Path::new(".").join(path)));
        search.others.sort_unstable();
        search.below.sort_unstable();
        search
    }

    fn directory(&mut self, root: &Path) {
        let mut pending = vec![root.to_owned()];
        while let Some(directory) = pending.pop() {
            let listed = fs::read_dir(&directory).and_then(|entries| {
                for entry in entries {
                    let entry = entry?;
                    match (entry.file_type()?, is_hidden(&entry.file_name())) {
                        (kind, true) => self.others.extend(kind.is_file().then(|| entry.path())),
                        (kind, _) if kind.is_dir() && self.recursive => pending.push(entry.path()),
                        (kind, _) if kind.is_dir() => self
                            .below
                            .extend(Some(entry.path()).filter(|path| holds_keys(path))),
                        (kind, _) => self.file(entry.path(), kind),
                    }
                }
                Ok(())
            });
            self.errors.extend(listed.at(&directory).err());
        }
    }

    fn file(&mut self, path: PathBuf, kind: fs::FileType) {
        let target = match kind.is_symlink() {
            true => fs::metadata(&path).map(|found| found.file_type()),
            false => Ok(kind),
        };
        match target.at(&path) {
            _ if has_extension(&path, "key") => self.secret_keys.push(path),
            Ok(kind) if kind.is_file() && !has_extension(&path, "pub") => self.others.push(path),
            _ if !has_extension(&path, "pub") => {}
            Ok(kind) if kind.is_file() => self.files.push((path, false)),
            Ok(kind) if kind.is_dir() => {}
            Ok(_) => (self.errors).push(
                Failure::new(Code::Io, "not a regular file")
                    .at(&path)
                    .into(),
            ),
            Err(error) => self.errors.push(error),
        }
    }
}

/// Whether a file that is named as a key lies among the first entries below `directory`.
fn holds_keys(directory: &Path) -> bool {
    let (mut pending, mut seen) = (vec![directory.to_owned()], 0);
    while let Some(directory) = pending.pop().filter(|_| seen < MAX_GLANCED) {
        for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
            seen += 1;
            match entry.file_type() {
                _ if is_hidden(&entry.file_name()) => {}
                Ok(kind) if kind.is_dir() => pending.push(entry.path()),
                _ if KEY_EXTENSIONS
                    .iter()
                    .any(|end| has_extension(&entry.path(), end)) =>
                {
                    return true;
                }
                _ => {}
            }
        }
    }
    false
}
