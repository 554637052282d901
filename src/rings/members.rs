//! A `MEMBER` argument: a fingerprint, a pasted key, a key file or a name.

use std::path::{self, Path};

use anyhow::Result;
use ringseal_core::{Error, FileName, PublicKey, Selector};

use crate::{
    context::Context,
    files::{has_extension, is_dash},
};

/// What looks like a key file is never taken as a name, or a member could pass for another by
/// choosing one.
pub fn selector(cx: &Context, member: &Path) -> Result<Selector> {
    let text = FileName::new(member).as_member_name();
    // A pasted key's comment may be a path, and its base64 holds slashes.
    let selector = Selector::parse(member.to_str().unwrap_or(&text))?;
    let is_path = is_dash(member)
        || text.contains(path::is_separator)
        || has_extension(member, "pub")
        || has_extension(member, "key");
    if !selector.is_name() || !is_path && !member.is_file() {
        return Ok(selector);
    }
    match cx.inputs.open(member)?.read(PublicKey::read) {
        Ok(key) => Ok(key.into()),
        Err(error) if !is_path && error.downcast_ref().is_some_and(is_no_public_key) => {
            Ok(selector)
        }
        Err(error) => Err(error),
    }
}

/// Whether a file that has a member's name is something else, and not a faulty public key.
fn is_no_public_key(error: &Error) -> bool {
    use Error::*;
    matches!(
        error.root(),
        Empty
            | Unrecognised
            | Malformed(_)
            | WrongKind { .. }
            | Foreign(_)
            | TooLarge(_)
            | Limit(_)
    )
}
