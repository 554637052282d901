//! The public keys in one of another tool's files.
#![cfg_attr(not(feature = "foreign-keys"), allow(dead_code))]

use std::{collections::HashSet, time::SystemTime};

use super::{key::ForeignKey, validity::Validity};
use crate::{
    error::{Error, Result},
    memory::push,
    warning::Warning,
};

/// After this many bad lines, the rest of a file is not worth listing.
pub const MAX_FAULTS: usize = 20;

#[derive(Debug, PartialEq, Eq)]
pub struct ListedKey {
    pub key: ForeignKey,
    /// Its first principal, else its comment; or a certificate's common name.
    pub name: Option<String>,
    pub validity: Validity,
    /// It has neither principals nor options, as in the list that a code forge serves.
    pub bare: bool,
    pub certified: Option<Box<Certified>>,
}

/// The two names in a certificate.
#[derive(Debug, PartialEq, Eq)]
pub struct Certified {
    pub subject: String,
    pub issuer: String,
}

type Entry = (usize, Result<ListedKey>);

/// Each key is listed with its line or its block, from 1.
#[derive(Default)]
pub struct KeyList {
    /// `line` or `key`.
    pub unit: &'static str,
    pub keys: Vec<(usize, ListedKey)>,
    /// The first few that are damaged, and the first few that are unsupported.
    pub faults: Vec<(usize, Error)>,
    damaged: usize,
    pub unsupported: usize,
    pub warnings: Vec<Warning>,
}

impl KeyList {
    /// It reads no further than [`MAX_FAULTS`] damaged entries.
    pub fn new(unit: &'static str, entries: impl IntoIterator<Item = Entry>) -> Result<Self> {
        let mut list = Self {
            unit,
            ..Self::default()
        };
        list.extend(entries).map(|()| list)
    }

    /// A file whose one key can join no ring.
    pub fn of_other_type(reason: String) -> Result<Self> {
        Self::new("key", [(1, Err(Error::OtherKeyType(reason)))])
    }

    fn extend(&mut self, entries: impl IntoIterator<Item = Entry>) -> Result<()> {
        for (number, entry) in entries {
            match entry {
                Ok(key) => push(&mut self.keys, (number, key))?,
                Err(fault) => {
                    let count = match fault {
                        Error::OtherKeyType(_) => &mut self.unsupported,
                        _ => &mut self.damaged,
                    };
                    *count += 1;
                    self.faults
                        .extend((*count <= MAX_FAULTS).then_some((number, fault)));
                }
            }
            if self.damaged >= MAX_FAULTS {
                break;
            }
        }
        Ok(())
    }

    /// Moves the keys that fail `check` to the faults.
    pub fn sift(&mut self, mut check: impl FnMut(&ListedKey) -> Result<()>) -> Result<()> {
        let keys = std::mem::take(&mut self.keys).into_iter();
        self.extend(keys.map(|(number, listed)| (number, check(&listed).map(|()| listed))))
    }

    /// Who issued its certificates, but for those that their own subjects did.
    pub fn issuers(&self) -> impl Iterator<Item = String> {
        let names = (self.keys.iter()).filter_map(|(_, listed)| listed.certified.as_ref());
        (names.filter(|names| names.issuer != names.subject)).map(|names| names.issuer.clone())
    }

    /// Counts as unsupported the keys that are not valid `now`, and those of `issuers`.
    pub fn judge(&mut self, now: Option<SystemTime>, issuers: &HashSet<String>) -> Result<()> {
        self.sift(|listed| match listed.is_among(issuers) {
            true => Err(Error::OtherKeyType(
                "this certificate issued another one here, so it is an authority's".into(),
            )),
            false => listed.validity.check(now),
        })
    }

    /// The key of a file that names one member. Of a chain of certificates, that is the holder's.
    pub fn into_only_key(mut self) -> Result<ForeignKey> {
        let issuers = self.issuers().collect();
        self.keys.retain(|(_, listed)| !listed.is_among(&issuers));
        self.keys.dedup_by(|a, b| a.1.key == b.1.key);
        match (self.keys.pop(), self.faults.pop()) {
            (Some((_, listed)), None) if self.keys.is_empty() => Ok(listed.key),
            (None, Some((_, Error::OtherKeyType(cause)))) if self.faults.is_empty() => {
                Err(Error::Unsupported(cause))
            }
            (None, Some((_, fault))) if self.faults.is_empty() => Err(fault),
            _ => Err(Error::AmbiguousMember(
                "it does not hold exactly one key".into(),
            )),
        }
    }
}

impl ListedKey {
    pub fn is_among(&self, issuers: &HashSet<String>) -> bool {
        (self.certified.as_ref()).is_some_and(|names| issuers.contains(&names.subject))
    }
}
