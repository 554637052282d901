//! Naming members: by fingerprint, by key file or by name.

use std::{
    cell::LazyCell,
    ffi::OsStr,
    path::{self, Path},
};

use ringseal_format::internal::{Document, KeyType, Kind, NamedRing, PublicKey};
use serde::Serialize;
use sha3::{Digest, Sha3_256};
use unicode_normalization::UnicodeNormalization;

use super::openssh::only_key;
use crate::{
    context::Context,
    files::{Input, PublicKeys, has_extension, is_dash},
    ui::{At, Code, Failure, PathText, Result},
};

pub fn fingerprint(key: &[u8]) -> String {
    hex::encode(fingerprint_bytes(key))
}

pub fn fingerprint_bytes(key: &[u8]) -> [u8; 32] {
    Sha3_256::digest(key).into()
}

/// A file stem or an argument as a name. A byte that is not UTF-8 becomes `%` and two hex digits.
pub fn name_from(text: &OsStr) -> String {
    PathText::new(text.as_ref()).as_str().replace('\0', "%")
}

/// These say that a file which has a member's name is something else, not a faulty public key.
const NO_PUBLIC_KEY: [Code; 4] = [Code::Malformed, Code::WrongKind, Code::Limit, Code::Io];

pub enum Selector {
    Fingerprint(String),
    Key(PublicKey),
    OpenSshKey([u8; 32]),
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
            match Self::from_file(cx.inputs.open(member)?).at(member) {
                Ok(key) => return Ok(key),
                Err(failure) if is_path || !NO_PUBLIC_KEY.contains(&failure.code) => {
                    return Err(failure);
                }
                Err(_) => {}
            }
        }
        Ok(Self::Name(text.nfc().collect()))
    }

    fn from_file(input: Input) -> Result<Self> {
        match input.public_keys(Kind::PublicKey)? {
            PublicKeys::Own(Document::PublicKey(key)) => Ok(Self::Key(key)),
            PublicKeys::Own(other) => Err(other.instead_of(Kind::PublicKey).into()),
            PublicKeys::OpenSsh(bytes) => only_key(&bytes).map(Self::OpenSshKey),
        }
    }

    /// The members that each selector matches, from one pass over the ring.
    pub fn find_all(selectors: &[Self], named: &NamedRing) -> Result<Vec<Vec<Match>>> {
        let key_type = KeyType::from(named.ring.header());
        let takes_openssh = KeyType::of_openssh(key_type.scheme) == Some(key_type);
        let mut found = vec![Vec::new(); selectors.len()];
        let mut index = 0;
        named.for_each_member(|name, key| {
            let print = LazyCell::new(|| fingerprint(key));
            for (selector, matches) in selectors.iter().zip(&mut found) {
                if match selector {
                    Self::Fingerprint(wanted) => *wanted == *print,
                    Self::Key(wanted) => wanted.key == key && wanted.key_type == key_type,
                    Self::OpenSshKey(wanted) => wanted == key && takes_openssh,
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
