//! Naming members: by fingerprint, by key file or by name.

use std::{
    cell::LazyCell,
    ffi::OsStr,
    path::{self, Path},
};

use ringseal_format::internal::{KeyType, NamedRing, PublicKey};
use serde::Serialize;
use sha3::{Digest, Sha3_256};
use unicode_normalization::UnicodeNormalization;

use crate::{
    context::Context,
    files::{has_extension, is_dash},
    ui::{Code, Failure, PathText, Result},
};

pub fn fingerprint(key: &[u8]) -> String {
    hex::encode(Sha3_256::digest(key))
}

/// A file stem or an argument as a name. A byte that is not UTF-8 becomes `%` and two hex digits.
pub fn name_from(text: &OsStr) -> String {
    PathText::new(text.as_ref()).as_str().replace('\0', "%")
}

pub enum Selector {
    Fingerprint(String),
    Key(PublicKey),
    /// In NFC, since file systems differ in how they store an accent.
    Name(String),
}

impl Selector {
    /// What looks like a fingerprint or a key file is never taken as a name, or a member could pass
    /// for another by choosing one.
    pub fn parse(cx: &Context, member: &Path) -> Result<Self> {
        let text = name_from(member.as_os_str());
        if text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Ok(Self::Fingerprint(text.to_ascii_lowercase()));
        }
        let is_path = is_dash(member)
            || text.contains(path::is_separator)
            || has_extension(member, "pub")
            || has_extension(member, "key");
        if is_path || member.is_file() {
            match cx.inputs.open(member)?.public_key() {
                Ok(key) => return Ok(Self::Key(key)),
                Err(failure) if is_path || failure.code == Code::BadKey => return Err(failure),
                Err(_) => {}
            }
        }
        Ok(Self::Name(text.nfc().collect()))
    }

    /// The members that each selector matches, from one pass over the ring.
    pub fn find_all(selectors: &[Self], named: &NamedRing) -> Result<Vec<Vec<Match>>> {
        let key_type = KeyType::from(named.ring.header());
        let mut found = vec![Vec::new(); selectors.len()];
        let mut index = 0;
        named.for_each_member(|name, key| {
            let print = LazyCell::new(|| fingerprint(key));
            for (selector, matches) in selectors.iter().zip(&mut found) {
                if match selector {
                    Self::Fingerprint(wanted) => *wanted == *print,
                    Self::Key(wanted) => wanted.key == key && wanted.key_type == key_type,
                    Self::Name(wanted) if name.is_ascii() => wanted == name,
                    Self::Name(wanted) => wanted.chars().eq(name.nfc()),
                } {
                    matches.push(Match {
                        index,
                        name: name.into(),
                        fingerprint: print.clone(),
                    });
                }
            }
            index += 1;
            Ok::<_, Failure>(())
        })?;
        Ok(found)
    }
}

#[derive(Clone, Serialize)]
pub struct Match {
    #[serde(skip)]
    pub index: usize,
    pub name: String,
    pub fingerprint: String,
}
