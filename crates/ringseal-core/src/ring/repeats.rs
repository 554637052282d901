//! Signs that one person has several keys in a ring, and so several votes.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use super::key_set::{Content, KeySet};
use crate::{foreign::ForeignKey, shown::quote, warning::Warning};

const CODE: &str = "several-votes";

pub fn folded(name: &str) -> String {
    match name.is_ascii() {
        true => name.to_ascii_lowercase(),
        false => name
            .nfkc()
            .collect::<String>()
            .to_uppercase()
            .to_lowercase(),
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
        Warning::new(CODE, detail).about(set.file.clone())
    })
}

/// Takes each member's name, and whether she is new. Names that an old ring repeats are known.
pub fn repeated_names<'a>(
    members: impl Iterator<Item = (&'a str, bool)> + Clone,
) -> impl Iterator<Item = Warning> {
    let new = members.clone().filter(|(_, is_new)| *is_new);
    let mut counts: BTreeMap<_, _> = new.map(|(name, _)| (folded(name), (name, 0))).collect();
    if !counts.is_empty() {
        for (name, _) in members {
            if let Some((least, count)) = counts.get_mut(&folded(name)) {
                (*least, *count) = (name.min(*least), *count + 1);
            }
        }
    }
    let repeated = counts.into_values().filter(|(_, count)| *count > 1);
    repeated.map(|(name, count)| {
        let detail = format!(
            "{count} keys are named {}: that person has {count} votes",
            quote(name)
        );
        Warning::new(CODE, detail)
    })
}
