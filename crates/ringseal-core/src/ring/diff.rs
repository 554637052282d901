//! How one ring's members differ from another's.

use std::{
    collections::{HashMap, VecDeque},
    fmt,
};

use serde::Serialize;

use super::held::Ring;
use crate::{
    error::{Error, Result},
    keys::Fingerprint,
    memory::push,
    shown::escape,
};

/// What [`Ring::diff`] found. Each list is sorted by name.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// The rings have one digest, and each key has the same name in both. The lists may be empty
    /// though this is false, since two schemes can take the same keys.
    pub same: bool,
    /// A new key under a new name.
    pub joined: Vec<Change>,
    /// Neither the key nor its name is left.
    pub left: Vec<Change>,
    /// The same key under another name.
    pub renamed: Vec<Change>,
    /// The same name with another key.
    pub rekeyed: Vec<Change>,
}

/// One member in a [`Diff`].
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Her name in the new ring, or in the old one if she left.
    pub name: String,
    /// Her key, likewise.
    pub fingerprint: Fingerprint,
    /// Her name in the old ring, if she was renamed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_name: Option<String>,
    /// Her key in the old ring, if she was rekeyed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_fingerprint: Option<Fingerprint>,
}

impl Change {
    fn new(name: String, fingerprint: Fingerprint) -> Self {
        Self {
            name,
            fingerprint,
            old_name: None,
            old_fingerprint: None,
        }
    }
}

/// A line for each change, each after a line end, so that they can follow a heading.
impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists = [
            ("joined", &self.joined),
            ("left", &self.left),
            ("renamed", &self.renamed),
            ("rekeyed", &self.rekeyed),
        ];
        for (what, changes) in lists {
            for change in changes {
                write!(f, "\n{what:7}  {}", escape(&change.name))?;
                if let Some(old) = &change.old_name {
                    write!(f, "  was {}", escape(old))?;
                }
            }
        }
        if !self.same && lists.iter().all(|(_, changes)| changes.is_empty()) {
            f.write_str("\nthe scheme, though the members are the same")?;
        }
        Ok(())
    }
}

impl Ring {
    /// What changed from this ring to `new`. Members are matched by key, and the rest by name.
    pub fn diff(&self, new: &Ring) -> Result<Diff> {
        let (mut unmatched, mut diff) = (HashMap::new(), Diff::default());
        self.check()?;
        unmatched.try_reserve(self.members())?;
        self.for_each_member(|member| {
            unmatched.insert(member.fingerprint(), member.name.to_owned());
            Ok::<_, Error>(())
        })?;
        let mut new_keys = Vec::new();
        new.for_each_member(|member| {
            let mut change = Change::new(member.name.into(), member.fingerprint());
            change.old_name = unmatched.remove(&change.fingerprint);
            match &change.old_name {
                None => push(&mut new_keys, change),
                Some(old) if *old != change.name => push(&mut diff.renamed, change),
                Some(_) => Ok(()),
            }
        })?;

        // A name may repeat. Sorting makes the pairs the same on every run.
        let mut old_keys: Vec<_> = unmatched.into_iter().collect();
        old_keys.sort_unstable();
        let mut by_name = HashMap::<_, VecDeque<_>>::new();
        for (fingerprint, name) in old_keys {
            by_name.entry(name).or_default().push_back(fingerprint);
        }
        for mut change in new_keys {
            change.old_fingerprint = by_name.get_mut(&change.name).and_then(VecDeque::pop_front);
            match change.old_fingerprint {
                Some(_) => push(&mut diff.rekeyed, change)?,
                None => push(&mut diff.joined, change)?,
            }
        }
        for (name, fingerprints) in by_name {
            for fingerprint in fingerprints {
                push(&mut diff.left, Change::new(name.clone(), fingerprint))?;
            }
        }
        diff.joined.sort_unstable();
        diff.left.sort_unstable();
        diff.renamed.sort_unstable();
        diff.rekeyed.sort_unstable();
        diff.same = self.digest() == new.digest() && diff.renamed.is_empty();
        Ok(diff)
    }
}
