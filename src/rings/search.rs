//! Finding the key files among the paths given and in their directories.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    files::{has_extension, is_dash, is_hidden},
    ui::{At, Code, Failure},
};

#[derive(Default)]
pub struct Search {
    recursive: bool,
    pub files: Vec<PathBuf>,
    pub secret_keys: Vec<PathBuf>,
    pub failures: Vec<Failure>,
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
                search.files[first..].sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
            } else {
                search.files.push(path.clone());
            }
        }
        search
    }

    fn directory(&mut self, root: &Path) {
        let mut pending = vec![root.to_owned()];
        while let Some(directory) = pending.pop() {
            let listed = fs::read_dir(&directory).and_then(|entries| {
                for entry in entries {
                    let entry = entry?;
                    match entry.file_type()? {
                        _ if is_hidden(&entry.file_name()) => {}
                        kind if kind.is_dir() => {
                            pending.extend(self.recursive.then(|| entry.path()))
                        }
                        kind => self.file(entry.path(), kind),
                    }
                }
                Ok(())
            });
            self.failures.extend(listed.at(&directory).err());
        }
    }

    fn file(&mut self, path: PathBuf, kind: fs::FileType) {
        if has_extension(&path, "key") {
            self.secret_keys.push(path);
        } else if has_extension(&path, "pub") {
            let target = if kind.is_symlink() {
                fs::metadata(&path).map(|found| found.file_type())
            } else {
                Ok(kind)
            };
            match target.at(&path) {
                Ok(kind) if kind.is_file() => self.files.push(path),
                Ok(kind) if kind.is_dir() => {}
                Ok(_) => self
                    .failures
                    .push(Failure::new(Code::Io, "not a regular file").at(&path)),
                Err(failure) => self.failures.push(failure),
            }
        }
    }
}
