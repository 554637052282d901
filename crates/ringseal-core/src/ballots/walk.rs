//! Listing the files in folders of ballots, without following what was planted there.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use cap_fs_ext::DirExt;
use cap_std::{
    ambient_authority,
    fs::{Dir, DirEntry, FileType},
};

use super::{
    folders::{Folders, ListedFile},
    open::unless_machine,
};
use crate::{
    error::{Error, Result},
    paths::{signature_of, signed_by},
    reason::Reason,
    shown::FileName,
};

/// Bounds the open directories.
const MAX_DEPTH: usize = 64;
/// The most bytes in a folder's path below the one named. Every ballot's row in a report repeats it.
const MAX_FOLDER_LEN: usize = 512;

/// All that lies at or below `paths`. If `paired`, to name `FILE` or `FILE.sig` is to name both.
///
/// Fails for a path that the user gave or a fault of the machine, never for what is found below it.
pub fn list_folders(paths: &[PathBuf], paired: bool) -> Result<Folders> {
    let mut files = Vec::new();
    for path in paths {
        let named = |cause| Error::Io(cause).in_file(path);
        if let Ok(target) = unless_machine(fs::metadata(path), path)?
            && target.is_dir()
        {
            let folder = Dir::open_ambient_dir(path, ambient_authority()).and_then(with_entries);
            let (root, folder) = (path.as_path().into(), folder.map_err(named)?);
            descend(&root, Path::new(""), folder, &mut files)?;
            continue;
        }
        let is_file = fs::symlink_metadata(path).map_err(named)?.is_file();
        files.push(ListedFile::named(path, unless_file(is_file)));
        let other = signed_by(path).unwrap_or_else(|| signature_of(path));
        if paired
            && let Ok(found) = unless_machine(fs::symlink_metadata(&other), &other)?
            && !found.is_dir()
        {
            files.push(ListedFile::named(&other, unless_file(found.is_file())));
        }
    }
    Ok(Folders::new(files))
}

/// The files that an earlier run, perhaps on another machine, called by these names.
pub fn files_called<'a>(names: impl Iterator<Item = &'a FileName>) -> Folders {
    let file = |name: &FileName| ListedFile::named(&name.to_path(), None);
    Folders::new(names.map(file).collect())
}

type Folder = (Dir, Vec<(PathBuf, FileType)>);

fn with_entries(folder: Dir) -> io::Result<Folder> {
    let mut entries = Vec::new();
    for entry in folder.entries()? {
        let entry = entry?;
        let kind = type_of(&entry, entry.file_type()?)?;
        entries.push((entry.file_name().into(), kind));
    }
    Ok((folder, entries))
}

/// Some file systems list no types.
fn type_of(entry: &DirEntry, listed: FileType) -> io::Result<FileType> {
    if listed == FileType::unknown() {
        return Ok(entry.metadata()?.file_type());
    }
    Ok(listed)
}

fn descend(
    root: &Arc<Path>,
    below: &Path,
    (folder, entries): Folder,
    files: &mut Vec<ListedFile>,
) -> Result<()> {
    for (name, kind) in entries {
        let below = below.join(&name);
        let refusal = if !kind.is_dir() {
            unless_file(kind.is_file())
        } else if below.iter().count() > MAX_DEPTH || below.as_os_str().len() > MAX_FOLDER_LEN {
            Some(Reason::TooDeep)
        } else {
            let child = folder.open_dir_nofollow(name).and_then(with_entries);
            match unless_machine(child, &root.join(&below))? {
                Ok(child) => {
                    descend(root, &below, child, files)?;
                    continue;
                }
                Err(reason) => Some(reason),
            }
        };
        files.push(ListedFile::found(root.clone(), &below, refusal));
    }
    Ok(())
}

fn unless_file(is_file: bool) -> Option<Reason> {
    (!is_file).then_some(Reason::NotAFile)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_that_is_listed_without_a_type_is_looked_at() {
        let folder = Dir::open_ambient_dir(env!("CARGO_MANIFEST_DIR"), ambient_authority());
        let mut entries = folder.unwrap().entries().unwrap().map(Result::unwrap);
        let source = entries.find(|entry| entry.file_name() == "src").unwrap();
        assert!(type_of(&source, FileType::unknown()).unwrap().is_dir());
        assert!(type_of(&source, FileType::file()).unwrap().is_file());
    }
}
