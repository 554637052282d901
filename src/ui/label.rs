//! How messages refer to a file.

use std::{fmt, path::Path};

use ringseal_core::FileName;

#[derive(Debug, Clone)]
pub enum Label {
    Path(FileName),
    /// For a file whose path would name the signer.
    Role(&'static str),
}

impl<P: AsRef<Path> + ?Sized> From<&P> for Label {
    fn from(path: &P) -> Self {
        Self::Path(FileName::new(path))
    }
}

impl From<&Label> for Label {
    fn from(label: &Label) -> Self {
        label.clone()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.fmt(f),
            Self::Role(role) => f.pad(role),
        }
    }
}
