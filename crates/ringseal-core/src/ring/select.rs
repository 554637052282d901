//! Finding members: by key, by fingerprint or by name.

use std::{collections::HashMap, fmt::Display, slice};

use ringseal_scheme::internal::ForeignKeys;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::held::{Member, Ring};
use crate::{
    error::{Error, Result},
    format::Source,
    keys::{Fingerprint, PublicKey},
    kind::ForeignFile,
    memory::push,
    shown::quote,
    warning::{Warning, WarningCode},
};

/// Says which member is meant.
#[derive(Debug, Clone)]
pub struct Selector(Wanted);

#[derive(Debug, Clone)]
enum Wanted {
    Key(Box<PublicKey>),
    Text(Mark, String),
}

/// What of a member a text is compared with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Mark {
    Fingerprint,
    SshFingerprint,
    /// In NFC, since file systems differ in how they store an accent.
    Name,
}

impl Selector {
    /// Takes a fingerprint, OpenSSH's `SHA256:…`, a pasted public key, or else a name.
    ///
    /// What looks like one of the first three is never taken as a name, or a member could pass for
    /// another by choosing it.
    pub fn parse(text: &str) -> Result<Self> {
        let word = text.trim();
        if word.len() == 64 && word.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Ok(Self(Wanted::Text(
                Mark::Fingerprint,
                word.to_ascii_lowercase(),
            )));
        }
        // `ssh-keygen -l` puts the key's size before it, and its comment after.
        if let Some(word) =
            (word.split_whitespace().take(2)).find(|word| word.starts_with("SHA256:"))
        {
            let word = word.trim_end_matches('=');
            let is_digit = |byte: u8| byte.is_ascii_alphanumeric() || b"+/".contains(&byte);
            if word.len() != 50 || !word.bytes().skip(7).all(is_digit) {
                return Err(Error::malformed(
                    "SHA256: must be followed by 43 digits of base64",
                ));
            }
            return Ok(Self(Wanted::Text(Mark::SshFingerprint, word.into())));
        }
        let source = Source::bytes(word.as_bytes())?;
        let is_line =
            source.foreign_file()? == Some(ForeignFile::OpenSshPublic) && word.contains("AAAA");
        if is_line
            || word.contains("-----BEGIN ")
            || word.starts_with('{') && word.contains("\"key\"")
        {
            return PublicKey::read(source).map(Self::from);
        }
        Ok(Self(Wanted::Text(Mark::Name, text.nfc().collect())))
    }

    pub(crate) fn is_key(&self) -> bool {
        matches!(self.0, Wanted::Key(_))
    }

    /// What to tell someone who relies on the member that it finds.
    pub fn warning(&self) -> Option<Warning> {
        let detail = "names are not authenticated: ask by key file or fingerprint to be sure";
        (self.is_name()).then(|| Warning::new(WarningCode::UnauthenticatedName, detail))
    }

    /// Whether it is a name, which nothing authenticates.
    pub fn is_name(&self) -> bool {
        matches!(self.0, Wanted::Text(Mark::Name, _))
    }
}

impl From<PublicKey> for Selector {
    fn from(key: PublicKey) -> Self {
        Self(Wanted::Key(key.into()))
    }
}

/// A member that a [`Selector`] found.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// Her place in the order of the keys, from 0.
    #[serde(skip)]
    pub index: usize,
    /// Her name in the ring.
    pub name: String,
    /// The fingerprint of her key.
    pub fingerprint: Fingerprint,
}

impl Match {
    /// The one of `matches`, which were found for what an error calls `member`.
    pub fn only(matches: &[Self], member: impl Display) -> Result<&Self> {
        match (matches, matches.len()) {
            ([only], _) => Ok(only),
            ([], _) => Err(Error::NotMember(format!("{member} is not a member"))),
            (_, count) => Err(Error::AmbiguousMember(format!(
                "{count} members are named {member}"
            ))),
        }
    }
}

impl Ring {
    /// The members that each selector matches, from one pass over the ring.
    pub fn find(&self, selectors: &[Selector]) -> Result<Vec<Vec<Match>>> {
        let key_type = self.key_type();
        let mut wanted: HashMap<Mark, HashMap<String, Vec<usize>>> = HashMap::new();
        let mut by_key: HashMap<&[u8], Vec<usize>> = HashMap::new();
        for (asked, Selector(selector)) in selectors.iter().enumerate() {
            match selector {
                Wanted::Key(key) if key.fits(key_type) => {
                    by_key.entry(key.as_raw()).or_default().push(asked)
                }
                Wanted::Key(_) => {}
                Wanted::Text(Mark::SshFingerprint, _)
                    if key_type.foreign_keys() == Some(ForeignKeys::MlDsa) =>
                {
                    let reason = "this ring holds only a part of each ML-DSA key, so it cannot tell \
                                  an OpenSSH fingerprint: give the key's line or its file";
                    return Err(Error::Unsupported(reason.into()));
                }
                Wanted::Text(mark, text) => {
                    wanted
                        .entry(*mark)
                        .or_default()
                        .entry(text.clone())
                        .or_default()
                        .push(asked);
                }
            }
        }
        let (mut found, mut indices) = (vec![Vec::new(); selectors.len()], 0..);
        self.for_each_member(|member| {
            let index = indices.next().expect("it has no end");
            let by_text =
                (wanted.iter()).filter_map(|(mark, texts)| texts.get(&mark_of(member, *mark)?));
            for asked in by_text.chain(by_key.get(member.key)).flatten() {
                let (name, fingerprint) = (member.name.into(), member.fingerprint());
                push(
                    &mut found[*asked],
                    Match {
                        index,
                        name,
                        fingerprint,
                    },
                )?;
            }
            Ok::<_, Error>(())
        })?;
        Ok(found)
    }

    /// Whether `key` is a member's.
    pub fn contains(&self, key: &PublicKey) -> Result<bool> {
        Ok(!self.find(&[key.clone().into()])?[0].is_empty())
    }

    /// The key that `member` is, or else what the ring holds of the key that it names.
    pub(crate) fn key_of(&self, member: &Selector) -> Result<PublicKey> {
        let text = match &member.0 {
            Wanted::Key(key) => return Ok(*key.clone()),
            Wanted::Text(_, text) => text,
        };
        let index = Match::only(&self.find(slice::from_ref(member))?[0], quote(text))?.index;
        let (mut entry, mut indices) = (Vec::new(), 0..);
        self.for_each_member(|member| {
            if indices.next() == Some(index) {
                entry = member.key.to_vec();
            }
            Ok::<_, Error>(())
        })?;
        PublicKey::from_raw(self.key_type(), &entry)
    }
}

fn mark_of(member: Member, mark: Mark) -> Option<String> {
    match mark {
        Mark::Fingerprint => Some(member.fingerprint().to_string()),
        Mark::SshFingerprint => member.ssh_fingerprint(),
        Mark::Name if member.name.is_ascii() => Some(member.name.into()),
        Mark::Name => Some(member.name.nfc().collect()),
    }
}
