//! Signs that one person has several keys in a ring, and so several votes.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashMap},
};

use unicode_normalization::UnicodeNormalization;

use super::{
    held::Ring,
    key_set::{Content, KeySet},
};
use crate::{
    error::{Error, Result},
    foreign::ForeignKey,
    shown::quote,
    warning::{Warning, WarningCode},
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

/// A code forge serves one person's keys as `USER.keys`, and she may have one for each machine.
/// Keys of one name are left to [`repeated_names`].
pub fn one_persons_list(set: &KeySet, is_taken: impl Fn(&ForeignKey) -> bool) -> Option<Warning> {
    let Content::List(list) = &set.content else {
        return None;
    };
    let keys = list.keys.iter().map(|(_, listed)| listed);
    let keys: Vec<_> = keys.filter(|listed| is_taken(&listed.key)).collect();
    let names: BTreeSet<_> = (keys.iter())
        .map(|listed| listed.name.as_deref().map(folded))
        .collect();
    let is_forges = set.file.as_str().to_ascii_lowercase().ends_with(".keys");
    (is_forges && names.len() > 1 && keys.iter().all(|listed| listed.bare)).then(|| {
        let count = keys.len();
        let detail =
            format!("it holds {count} keys: if they are one person's, she has {count} votes");
        Warning::new(WarningCode::SeveralVotes, detail).about(set.file.clone())
    })
}

/// Takes each member's name, and whether she is new. Names that an old ring repeats are known.
pub fn repeated_names<'a>(
    members: impl Iterator<Item = (&'a str, bool)> + Clone,
) -> impl Iterator<Item = Warning> {
    let [new, old] = [true, false].map(|new| members.clone().filter(move |member| member.1 == new));
    let mut counts = HashMap::with_capacity(new.clone().count());
    let add = |(least, count): &mut (&'a str, usize), name: &'a str| {
        (*least, *count) = (name.min(*least), *count + 1);
    };
    for (name, _) in new {
        add(counts.entry(folded(name)).or_insert((name, 0)), name);
    }
    if !counts.is_empty() {
        for (name, _) in old {
            if let Some(counted) = counts.get_mut(&*folded(name)) {
                add(counted, name);
            }
        }
    }
    let repeated: BTreeSet<_> = (counts.into_iter().filter(|(_, (_, count))| *count > 1)).collect();
    repeated.into_iter().map(|(_, (name, count))| {
        let detail = format!(
            "{count} keys are named {}: that person has {count} votes",
            quote(name)
        );
        Warning::new(WarningCode::SeveralVotes, detail)
    })
}

impl Ring {
    /// Fails with [`Error::SeveralKeys`] if two members have one name, in any letter case or Unicode
    /// form. That person would count once for each key. An empty name is nobody's.
    pub fn check_one_key_each(&self) -> Result<()> {
        let names = Vec::from_iter(self.names()?.iter());
        let names = names.iter().map(|name| (*name, true));
        let repeated = repeated_names(names.filter(|(name, _)| !name.is_empty()));
        Error::all(
            repeated
                .take(20)
                .map(|found| Error::SeveralKeys(found.detail))
                .collect(),
        )
    }
}
