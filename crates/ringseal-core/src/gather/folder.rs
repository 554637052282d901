//! Which files in a folder are members' keys. Every public key there joins the ring, or stops it.

use std::{io, path::Path};

use super::{
    key_file::{is_falcon_key, read_mails},
    key_set::{Content, KeySet},
};
use crate::{
    error::{Error, Result},
    format::{Code, Source, is_only, sniff, text::holds},
    keys::StoredKey,
    kind::Kind,
    paths::has_extension,
    shown::{FileName, counted},
    warning::{Warning, WarningCode},
};

/// Such a file must hold keys.
const KEY_ENDINGS: [&str; 2] = ["pub", "keys"];
/// Such a file gives the public keys that it holds. It may be a secret key or a signature instead.
const CARRIER_ENDINGS: [&str; 8] = ["pem", "der", "crt", "cer", "cert", "asc", "eml", "mbox"];
/// How much of any other file is searched for a key. Of one that is out of reach, it is the start.
const MAX_SEARCHED_LEN: usize = 16 << 20;
/// Zip, which office documents are too, gzip, 7-Zip and xz.
const PACKED_MAGICS: [&[u8]; 4] = [b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"\xfd7zXZ"];

/// A file that was found in a folder of keys, and not named by the user.
pub struct FoundFile {
    pub(crate) file: FileName,
    is_in_reach: bool,
}

impl FoundFile {
    /// `is_searched` is false for a file in a subfolder whose keys were not asked for.
    pub fn new(file: impl Into<FileName>, is_searched: bool) -> Self {
        let file = file.into();
        let is_hidden =
            (file.as_str().rsplit('/').next()).is_some_and(|name| name.starts_with('.'));
        let is_in_reach = is_searched && !is_hidden;
        Self { file, is_in_reach }
    }

    /// Whether it is not hidden, and lies where keys were asked for.
    pub fn is_in_reach(&self) -> bool {
        self.is_in_reach
    }

    pub(crate) fn must_hold_keys(&self) -> bool {
        self.is_in_reach && self.ends_in(&KEY_ENDINGS)
    }

    /// Whether its keys join the ring. Under any other name, such as `ann.pub.old`, a key may be one
    /// that was retired. It then stops the build, unless it is a member's anyway.
    pub fn is_taken(&self) -> bool {
        self.must_hold_keys() || self.is_in_reach && self.ends_in(&CARRIER_ENDINGS)
    }

    /// Whether it is one of the `NAME.keys` in a folder that is a list of people.
    pub fn is_list(&self) -> bool {
        self.is_in_reach && self.ends_in(&["keys"])
    }

    /// Whether it may be a person's key or her voucher, and is no secret key or ring that lies among those.
    pub fn may_be_handed_in(&self) -> bool {
        let path = Path::new(self.file.as_str());
        !["key", "ring"].iter().any(|end| has_extension(path, end))
    }

    fn ends_in(&self, endings: &[&str]) -> bool {
        endings.iter().any(|end| self.file.has_extension(end))
    }

    /// What to [add](crate::RingBuilder::add) for it. A file without a public key gives no member,
    /// and neither does a ring.
    pub fn read(&self, source: Source) -> Result<KeySet> {
        if self.must_hold_keys() {
            return KeySet::read(self.file.clone(), source);
        }
        let content = match self.content(source) {
            Ok(Content::Ring(_)) => Content::Nothing(None),
            Ok(found @ (Content::Secret | Content::Nothing(_))) => found,
            Ok(found) if self.is_taken() => found,
            Ok(found) => Content::Stray(KeySet::new(self.file.clone(), found).into()),
            Err(cause) if self.is_taken() || cause.is_system() => return Err(cause),
            // What is damaged in a mail may be no key.
            Err(cause @ (Error::Io(_) | Error::InFile { .. } | Error::Several(_))) => {
                return Err(cause);
            }
            Err(_) => return Err(Error::StrayKey),
        };
        Ok(KeySet::new(self.file.clone(), content))
    }

    /// [`FoundFile::read`], by its path. A `*.key` that may not be read is somebody's secret key.
    pub fn open(&self, path: &Path) -> Result<KeySet> {
        match Source::open(path) {
            Err(Error::Io(cause)) if is_denied(&cause) && self.ends_in(&["key"]) => {
                Ok(KeySet::new(self.file.clone(), Content::Secret))
            }
            source => self.read(source?),
        }
    }

    fn content(&self, mut source: Source) -> Result<Content> {
        if source.is_mail() {
            return read_mails(&self.file, source).map(Content::Several);
        }
        let start = source.start();
        if PACKED_MAGICS.iter().any(|magic| start.starts_with(magic)) {
            // Zip and gzip leave their files' names readable.
            if holds(start, ".pub") {
                return Err(Error::StrayKey);
            }
            let detail = "it is compressed, so it was not searched for keys";
            let warning = Warning::new(WarningCode::LeftOut, detail).about(self.file.clone());
            return Ok(Content::Nothing(self.is_in_reach.then(|| warning.into())));
        }
        let holds_key = match Code::peek(start) {
            Some(code) if code.kind() != Kind::SecretKey => code.kind() == Kind::PublicKey,
            _ if is_only::<StoredKey>(start) => false,
            _ => {
                let bytes = match self.is_in_reach {
                    true => source.first(MAX_SEARCHED_LEN)?,
                    false => start,
                };
                is_falcon_key(bytes)
                    || sniff::shows_own_key(bytes)?
                    || sniff::shows_foreign_key(bytes)?
            }
        };
        Ok(match holds_key {
            true => KeySet::read(self.file.clone(), source)?.content,
            false if self.is_in_reach && self.ends_in(&["key"]) => Content::Secret,
            false => Content::Nothing(None),
        })
    }
}

pub(super) fn is_denied(cause: &io::Error) -> bool {
    cause.kind() == io::ErrorKind::PermissionDenied
}

/// One warning for all the secret keys that lie among the public ones.
pub(super) fn warn_of_secrets(files: &[FileName]) -> Option<Warning> {
    let (example, files) = (files.iter().min()?, counted(files.len(), "*.key file"));
    let detail = format!("skipped {files} such as {example}: secret keys belong with their owners");
    Some(Warning::new(WarningCode::LeftOut, detail))
}
