//! Several keys under one name, which give one person several votes.

use std::{borrow::Cow, collections::HashMap};

use unicode_normalization::UnicodeNormalization;

use super::held::Ring;
use crate::{
    error::{Error, Result},
    foreign::MAX_FAULTS,
    shown::quote,
};

pub fn folded(name: &str) -> Cow<'_, str> {
    match name.is_ascii() {
        true if !name.bytes().any(|byte| byte.is_ascii_uppercase()) => name.into(),
        true => name.to_ascii_lowercase().into(),
        false => (name
            .nfkc()
            .collect::<String>()
            .to_uppercase()
            .to_lowercase())
        .into(),
    }
}

/// Fails if a name among `new` is there twice, or is among `old` too. `places` says where the keys
/// of a folded name are.
pub fn check_distinct<'a>(
    new: impl Iterator<Item = &'a str>,
    old: impl Iterator<Item = &'a str>,
    places: impl Fn(&str) -> String,
) -> Result<()> {
    let mut counts = HashMap::new();
    counts.try_reserve(new.size_hint().1.unwrap_or(0))?;
    let add = |(least, count): &mut (&'a str, usize), name: &'a str| {
        (*least, *count) = (name.min(*least), *count + 1);
    };
    for name in new.filter(|name| !name.is_empty()) {
        counts.try_reserve(1)?;
        add(counts.entry(folded(name)).or_insert((name, 0)), name);
    }
    for name in old.take(if counts.is_empty() { 0 } else { usize::MAX }) {
        if let Some(counted) = counts.get_mut(&*folded(name)) {
            add(counted, name);
        }
    }
    let mut repeated: Vec<_> = (counts.into_iter().filter(|(_, (_, count))| *count > 1)).collect();
    repeated.sort_unstable();
    let faults = repeated
        .iter()
        .take(MAX_FAULTS)
        .map(|(folded, (name, count))| {
            let (name, places) = (quote(name), places(folded));
            Error::SeveralKeys(format!(
                "{count} keys are named {name}{places}: that person would have {count} votes"
            ))
        });
    Error::all(faults.collect())
}

impl Ring {
    /// Fails with [`Error::SeveralKeys`] if two members have one name, in any letter case or Unicode
    /// form. That person would count once for each key. An empty name is nobody's.
    pub fn check_one_key_each(&self) -> Result<()> {
        check_distinct(self.names()?.iter(), std::iter::empty(), |_| String::new())
    }
}
