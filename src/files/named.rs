//! The files of a glob, which holds their signatures too once they are signed.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use ringseal_core::{Warning, WarningCode, paths::with_suffix};

use super::{output::Target, paths::is_dash};
use crate::ui::{Console, Failure};

pub struct Named<'a> {
    files: &'a [PathBuf],
    suffix: &'static str,
    all: HashSet<PathBuf>,
    signatures: HashSet<PathBuf>,
}

/// A file, and where its signature goes.
pub struct ToSign<'a> {
    pub file: &'a Path,
    pub output: PathBuf,
    derived: bool,
}

impl ToSign<'_> {
    pub fn target(&self, force: bool) -> Target<'_> {
        Target {
            derived: self.derived,
            ..Target::new(&self.output, force)
        }
    }
}

/// The same for `x` and `./x`.
fn plain(path: &Path) -> PathBuf {
    Path::new(".").join(path)
}

impl<'a> Named<'a> {
    pub fn new(files: &'a [PathBuf], suffix: &'static str) -> Self {
        let signature = |file: &PathBuf| plain(&with_suffix(file, suffix));
        Self {
            files,
            suffix,
            all: files.iter().map(|file| plain(file)).collect(),
            signatures: files.iter().map(signature).collect(),
        }
    }

    fn is_signature(&self, file: &Path) -> bool {
        self.signatures.contains(&plain(file))
    }

    /// Whether its own signature is named too.
    fn is_signed(&self, file: &Path) -> bool {
        self.all.contains(&plain(&with_suffix(file, self.suffix)))
    }

    /// All but the signatures, each once. `X.sig.sig` is no signature of anything signed, so it is
    /// warned of. `output` is the flag `-o`.
    pub fn to_sign(&self, output: Option<&Path>, console: &Console) -> Result<Vec<ToSign<'a>>> {
        let (mut jobs, mut seen) = (Vec::new(), HashSet::new());
        for file in self.files.iter().filter(|file| seen.insert(plain(file))) {
            let beside = with_suffix(file, self.suffix);
            if !self.is_signature(file) {
                let (derived, named) = (output.is_none(), output.or(is_dash(file).then_some(file)));
                let output = named.map_or(beside, PathBuf::from);
                jobs.push(ToSign {
                    file,
                    output,
                    derived,
                });
            } else if self.is_signed(file) {
                let detail = "not signed: it is named as the signature of a signature";
                console.warn(Warning::new(WarningCode::LeftOut, detail).about(&beside));
            }
        }
        if output.is_some() && jobs.len() > 1 {
            let hint = format!("without it, each gets FILE{}", self.suffix);
            bail!(Failure::usage("-o takes one FILE").hint(hint));
        }
        if jobs.iter().any(|job| is_dash(&job.output)) {
            console.yield_stdout()?;
        }
        Ok(jobs)
    }

    /// Every file that is not just another's signature, so that nothing named goes unchecked.
    /// `signature` is the flag `-s`.
    pub fn to_verify(&self, signature: Option<&Path>) -> Result<Vec<&'a Path>> {
        let (files, suffix) = (self.files.iter().map(PathBuf::as_path), self.suffix);
        let files = files.filter(|file| !self.is_signature(file) || self.is_signed(file));
        let files: Vec<_> = files.collect();
        if signature.is_some() && files.len() > 1 {
            let hint = format!("without it, each needs FILE{suffix}");
            bail!(Failure::usage("-s takes one FILE").hint(hint));
        }
        if signature.is_none() && files.iter().copied().any(is_dash) {
            let detail = format!("standard input has no FILE{suffix}");
            bail!(Failure::usage(detail).hint("name it with -s"));
        }
        Ok(files)
    }
}
