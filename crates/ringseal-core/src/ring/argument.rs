//! A member as a user names her: by a fingerprint, a pasted key, a key file or a name.

use std::path::{self, Path};

use super::select::Selector;
use crate::{
    error::{Error, Result},
    format::Source,
    keys::PublicKey,
    shown::FileName,
};

/// What looks like a key file is never taken as a name, or a member could pass for another by
/// choosing one.
pub struct MemberArgument {
    selector: Selector,
    is_path: bool,
}

impl MemberArgument {
    /// See [`Selector::parse`]. A pasted key is no path, though its base64 holds slashes.
    pub fn parse(member: &Path) -> Result<Self> {
        let file = FileName::new(member);
        let text = file.as_member_name();
        let selector = Selector::parse(member.to_str().unwrap_or(&text))?;
        let is_path = text == "-"
            || text.contains(path::is_separator)
            || ["pub", "key"].iter().any(|end| file.has_extension(end));
        Ok(Self { selector, is_path })
    }

    /// Whether to [read](MemberArgument::read) a file. `is_file` says whether one has this name.
    pub fn names_file<E>(&self, is_file: impl FnOnce() -> Result<bool, E>) -> Result<bool, E> {
        Ok(self.selector.is_name() && (self.is_path || is_file()?))
    }

    /// The key in the file. A file that merely has a member's name, and is no public key, leaves the
    /// argument a name.
    pub fn read(self, source: Source) -> Result<Selector> {
        use Error::*;
        match PublicKey::read(source) {
            Err(cause) if !self.is_path => match cause.root() {
                Empty | Unrecognised | Malformed(_) | WrongKind { .. } => Ok(self.selector),
                Foreign(_) | TooLarge(_) | Limit(_) => Ok(self.selector),
                _ => Err(cause),
            },
            read => read.map(Selector::from),
        }
    }
}

impl From<MemberArgument> for Selector {
    fn from(argument: MemberArgument) -> Self {
        argument.selector
    }
}
