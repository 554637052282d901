//! The signed messages in a file that was handed in.

use std::collections::HashSet;

use crate::{
    error::{Error, Result},
    format::Source,
    kind::Kind,
    mail::{Inbox, Item},
    shown::FileName,
    signature::Signature,
    warning::{Warning, WarningCode},
};

/// What a pasted text, a saved mail or a mailbox holds for [`Ring::open`](crate::Ring::open).
/// No mail header is in it.
#[derive(Debug)]
pub enum Received {
    /// A signed message, not yet verified, and its place, such as `inbox.mbox: mail 17`.
    Signed(FileName, Signature),
    /// A mail without a signed message, or a damaged block beside a whole one.
    Skipped(Warning),
    /// A mail that may have held a signed message, and cannot be read.
    Unread(Error),
}

impl Received {
    /// Gives `each` what `source`, which is called `file`, holds. A mailbox is streamed, and a signed
    /// message that it repeats is given once. It fails if there is none at all.
    pub fn for_each<E: From<Error>>(
        file: &FileName,
        source: Source,
        mut each: impl FnMut(Self) -> Result<(), E>,
    ) -> Result<(), E> {
        if !source.is_mail() {
            return each(Self::Signed(
                file.clone(),
                Signature::read_attached(source)?,
            ));
        }
        let (mut seen, is_mailbox) = (HashSet::new(), source.is_mailbox());
        for item in Inbox::new().items(source) {
            let item = item?;
            let place = item.place.name(file);
            let (signatures, fault) = signed_messages(item)?;
            let skipped = |detail: String| {
                Self::Skipped(Warning::new(WarningCode::LeftOut, detail).about(place.clone()))
            };
            match (fault, signatures.is_empty()) {
                (Some(cause), true) if !is_mailbox => return Err(cause.into()),
                (Some(cause), true) => each(Self::Unread(cause.in_file(place.clone())))?,
                (Some(cause), false) => each(skipped(format!("skipped a part of it: {cause}")))?,
                (None, true) if is_mailbox => each(skipped(NONE.into()))?,
                (None, _) => {}
            }
            for signature in signatures {
                if seen.insert(blake3::hash(&signature.canonical_bytes()?)) {
                    each(Self::Signed(place.clone(), signature))?;
                }
            }
        }
        match seen.is_empty() {
            true => Err(Error::malformed(NONE).into()),
            false => Ok(()),
        }
    }
}

const NONE: &str = "it holds no signed message";

/// The whole ones, and what is wrong with any other.
fn signed_messages(item: Item) -> Result<(Vec<Signature>, Option<Error>)> {
    let (mut whole, mut fault) = (Vec::new(), item.fault);
    for found in item.files {
        if found.kind().is_none_or(|kind| kind == Kind::SignedMessage) {
            match found.source().and_then(Signature::read_attached) {
                Ok(signature) => whole.push(signature),
                Err(cause) if cause.is_system() => return Err(cause),
                Err(cause) => fault = Some(cause),
            }
        }
    }
    Ok((whole, fault))
}
