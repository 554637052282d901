//! The members of a ring in the making, sorted by key, and the rules on keys and names that repeat.

use ringseal_scheme::internal::{self as seam, ForeignKeys};

use super::{admission::Admitted, key_set::KeySet};
use crate::{
    error::{Error, Result},
    ring::{Names, Ring, check_distinct, folded},
    scheme::KeyType,
    shown::quote,
};

#[derive(Clone, Copy)]
struct Candidate<'a> {
    /// The key's first bytes, which spare sorting a fetch of the key.
    start: u64,
    name: &'a str,
    whole: &'a [u8],
    set: usize,
}

pub struct Candidates<'a> {
    key_type: KeyType,
    sets: &'a [KeySet],
    members: Vec<Candidate<'a>>,
}

impl<'a> Candidates<'a> {
    /// `admitted` has what each of `sets` gives.
    pub fn sorted(key_type: KeyType, sets: &'a [KeySet], admitted: &'a [Admitted]) -> Result<Self> {
        let (mut members, pairs) = (Vec::new(), admitted.iter().zip(sets));
        members.try_reserve_exact(pairs.clone().map(|(given, set)| given.count(set)).sum())?;
        for (set, (given, keys)) in pairs.enumerate() {
            given.for_each(keys, |name, whole| {
                let start = whole.first_chunk().copied().map_or(0, u64::from_be_bytes);
                members.push(Candidate {
                    start,
                    name,
                    whole,
                    set,
                })
            });
        }
        let linking_len = key_type.linking_len();
        members
            .sort_unstable_by_key(|m| (m.start, &m.whole[..linking_len], m.name, m.whole, m.set));
        Ok(Self {
            key_type,
            sets,
            members,
        })
    }

    /// Keeps the first of the keys that would have one link tag, and gives the faults of the others.
    pub fn merge(&mut self, dedupe: bool) -> Vec<Error> {
        let (mut members, mut faults) = (std::mem::take(&mut self.members), Vec::new());
        let linking_len = self.key_type.linking_len();
        members.dedup_by(|later, kept| {
            let links = later.whole[..linking_len] == kept.whole[..linking_len];
            faults.extend(links.then(|| self.clash(later, kept, dedupe)).flatten());
            links
        });
        self.members = members;
        faults
    }

    fn clash(&self, later: &Candidate, kept: &Candidate, dedupe: bool) -> Option<Error> {
        let (ours, theirs) = (&self.sets[later.set], &self.sets[kept.set]);
        // An `mldsa` ring keeps only the start of each key, which anyone can copy into her own. So
        // there the names must agree, or the copier's would take the seat.
        let is_ml_dsa = self.key_type.foreign_keys() == Some(ForeignKeys::MlDsa);
        let is_same = match is_ml_dsa && (ours.is_ring() || theirs.is_ring()) {
            true => later.name == kept.name,
            false => later.whole == kept.whole,
        };
        if is_same && (dedupe || (later.set, later.name) == (kept.set, kept.name)) {
            return None;
        }
        // Says which member is meant where the file holds several.
        let [own, other] = [later, kept].map(|member| match self.sets[member.set].keys() {
            1 => String::new(),
            _ => format!(" (member {})", quote(member.name)),
        });
        let file = &theirs.file;
        let fault = match is_same {
            true => Error::DuplicateKey(format!("its key{own} is also in {file}{other}")),
            false => Error::CopiedKey(format!(
                "its key{own} begins as one in {file}{other} does, so the two cannot have a seat each"
            )),
        };
        Some(fault.in_file(ours.file.clone()))
    }

    /// Whether a member has this whole key, or all that a ring keeps of it.
    pub fn contains(&self, whole: &[u8]) -> bool {
        let len = self.key_type.linking_len();
        let found = (self.members).binary_search_by_key(&&whole[..len], |m| &m.whole[..len]);
        found.is_ok_and(|at| whole.starts_with(self.members[at].whole))
    }

    /// Refuses several keys under one name, but for names that only the set `old` repeats.
    pub fn check_names(&self, old: Option<usize>) -> Result<()> {
        let [new, old] = [false, true].map(|is_old| {
            let members = self.members.iter();
            (members.filter(move |m| is_old == (Some(m.set) == old))).map(|m| m.name)
        });
        check_distinct(new, old, |name| {
            let named = self.members.iter().filter(|m| folded(m.name) == name);
            let files = named.map(|m| (&self.sets[m.set].file, m.name));
            let files = files.filter_map(|(file, name)| (file.as_str() != name).then_some(file));
            let files = std::collections::BTreeSet::from_iter(files);
            let shown: Vec<_> = files.iter().take(3).map(|file| file.to_string()).collect();
            match files.len() {
                0 => String::new(),
                1..=3 => format!(", in {}", shown.join(" and ")),
                _ => format!(", in {} and others", shown.join(", ")),
            }
        })
    }

    pub fn into_ring(self) -> Result<Ring> {
        let (key_type, mut keys, mut names) = (self.key_type, Vec::new(), Names::default());
        let key_len = key_type.key_len();
        keys.try_reserve_exact(self.members.len() * key_len)?;
        for member in self.members {
            keys.extend(&member.whole[..key_len]);
            names.push(member.name)?;
        }
        let keys = seam::Ring::from_sorted(key_type.scheme.0, key_type.parameters, keys)?;
        Ok(Ring::checked(keys, names))
    }
}
