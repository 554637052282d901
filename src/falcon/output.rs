//! Writing raw bytes, atomically, wherever [`Target::claim`] allows.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::{
    context::Context,
    files::{Target, directory_of, is_dash},
    ui::{At, Code, Failure, Result},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Public,
    Secret,
}

/// A place that may be written.
pub struct RawOutput {
    path: PathBuf,
    replace: bool,
}

impl RawOutput {
    pub fn claim(cx: &Context, target: Target<'_>) -> Result<Self> {
        let (path, replace) = (target.path, target.force);
        let followed = (!target.derived && !is_dash(path) && path.is_symlink())
            .then(|| path.canonicalize().ok())
            .flatten();
        target.claim(cx)?;
        if is_dash(path) && io::stdout().is_terminal() {
            return Err(Failure::usage("a binary file would garble the terminal")
                .hint("redirect the output, or name a file with -o"));
        }
        let path = followed.unwrap_or_else(|| path.into());
        if !directory_of(&path).is_dir() {
            let failure = Failure::new(Code::NotFound, "its directory does not exist");
            return Err(failure.hint("make it first").at(&path));
        }
        Ok(Self { path, replace })
    }

    pub fn write(self, cx: &Context, bytes: &[u8]) -> Result<()> {
        if is_dash(&self.path) {
            return cx.console.product(bytes);
        }
        self.stage(bytes, Access::Public)?.commit()
    }

    /// Writes the file under a temporary name.
    pub fn stage(self, bytes: &[u8], access: Access) -> Result<Staged> {
        // The full error holds the temporary path, unescaped.
        let written = write_beside(&self.path, bytes, access).map_err(|cause| cause.kind());
        Ok(Staged {
            temporary: written.map_err(io::Error::from).at(&self.path)?,
            output: self,
        })
    }
}

fn write_beside(path: &Path, bytes: &[u8], access: Access) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(match access {
        Access::Public => 0o666,
        Access::Secret => 0o600,
    }));
    let mut temporary = (builder.prefix(".ringseal-")).tempfile_in(directory_of(path))?;
    if let (Access::Public, Ok(replaced)) = (access, fs::metadata(path)) {
        (temporary.as_file()).set_permissions(replaced.permissions())?;
    }
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}

/// A whole file that is not yet in its place. Dropping it removes it.
pub struct Staged {
    output: RawOutput,
    temporary: NamedTempFile,
}

impl Staged {
    pub fn commit(self) -> Result<()> {
        let path = &self.output.path;
        let moved = match self.output.replace {
            true => self.temporary.persist(path),
            false => self.temporary.persist_noclobber(path),
        };
        moved.map_err(|failed| failed.error).at(path)?;
        // Not every system can sync a directory, and the file is in place either way.
        let _ = File::open(directory_of(path)).and_then(|directory| directory.sync_all());
        Ok(())
    }
}
