//! A member as a user names her: by a fingerprint, a pasted key, a key file or a name.

use std::path::{self, Path};

use super::select::Selector;
use crate::{
    error::{Error, Result},
    format::Source,
    keys::PublicKey,
    paths::present,
    shown::FileName,
};

impl Selector {
    /// [`Selector::parse`], or the key in the file that `member` names, which `open` opens.
    ///
    /// What looks like a key file is never taken as a name, or a member could pass for another by
    /// choosing one. A file that merely has a member's name, and is no public key, leaves it a name.
    pub fn of_argument<'a, E: From<Error>>(
        member: &Path,
        open: impl FnOnce() -> Result<Source<'a>, E>,
    ) -> Result<Self, E> {
        let file = FileName::new(member);
        let text = file.as_member_name();
        let selector = Self::parse(member.to_str().unwrap_or(&text))?;
        // A pasted key is no path, though its base64 holds slashes.
        if !selector.is_name() {
            return Ok(selector);
        }
        let is_path = text == "-"
            || text.contains(path::is_separator)
            || ["pub", "key"].iter().any(|end| file.has_extension(end));
        let found = || present(member.metadata()).map_err(|cause| Error::Io(cause).in_file(member));
        if !is_path && !found()?.is_some_and(|found| found.is_file()) {
            return Ok(selector);
        }
        use Error::*;
        PublicKey::read(open()?)
            .map(Self::from)
            .or_else(|cause| match cause.root() {
                Empty | Unrecognised | Malformed(_) | WrongKind { .. } if !is_path => Ok(selector),
                Foreign(_) | TooLarge(_) | Limit(_) if !is_path => Ok(selector),
                _ => Err(cause.in_file(file).into()),
            })
    }
}
