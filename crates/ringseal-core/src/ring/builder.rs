//! Putting a ring together from keys, lists and other rings.

use std::collections::BTreeSet;

use ringseal_scheme::internal as seam;

use super::{
    held::Ring,
    key_set::{Admitted, Content, KeySet},
    names::Names,
    repeats::{one_persons_list, repeated_names},
};
use crate::{
    error::{Error, Result},
    keys::PublicKey,
    scheme::{KeyType, Scheme},
    shown::{FileName, quote},
    warning::Warning,
};

/// A ring in the making. Every fault is kept, so that one run lists them all.
///
/// Members are sorted by key, so the same keys give the same digest anywhere.
#[derive(Default)]
pub struct RingBuilder {
    sets: Vec<KeySet>,
    scheme: Option<Scheme>,
    /// The type of the ring that is being changed, which is the first set.
    fixed: Option<KeyType>,
    removed: BTreeSet<usize>,
    dedupe: bool,
    skip_unsupported: bool,
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    /// The key's first bytes, which spare sorting a fetch of the key.
    start: u64,
    key: &'a [u8],
    name: &'a str,
    set: usize,
}

impl RingBuilder {
    /// Starts with no members. Without a `scheme`, the ring is of the commonest type of key. With
    /// one, it refuses keys of any other, and takes other tools' keys as keys of that scheme.
    pub fn new(scheme: Option<Scheme>) -> Self {
        Self {
            scheme,
            ..Self::default()
        }
    }

    /// Starts from the members of `ring`, which errors call `file`, but for those at the indices
    /// `removed`. [`Ring::find`] gives a member's index.
    pub fn from_ring(
        file: impl Into<FileName>,
        ring: Ring,
        removed: impl IntoIterator<Item = usize>,
    ) -> Self {
        Self {
            fixed: Some(ring.key_type()),
            sets: vec![KeySet::ring(file, ring)],
            removed: removed.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Takes a repeated key once, under its least name, where it would be an error.
    pub fn dedupe(self, dedupe: bool) -> Self {
        Self { dedupe, ..self }
    }

    /// Leaves out, with a warning, the keys of a list that the scheme cannot take.
    pub fn skip_unsupported(self, skip_unsupported: bool) -> Self {
        Self {
            skip_unsupported,
            ..self
        }
    }

    /// Offers more members.
    pub fn add(&mut self, keys: KeySet) {
        self.sets.push(keys);
    }

    /// The type that the ring would have now. Of equally common types, it is the first.
    pub fn key_type(&self) -> Option<KeyType> {
        let types = self.sets.iter().filter_map(|set| match self.scheme {
            Some(scheme) => set.key_type_in(scheme),
            None => set.key_type(),
        });
        self.fixed.or_else(|| commonest(types))
    }

    /// Whether `keys` ask for the type that the ring has now, or could give it its type.
    ///
    /// Internal to ringseal: this may change in any release.
    #[doc(hidden)]
    pub fn would_take(&self, keys: &KeySet) -> bool {
        keys.key_type().is_some_and(|theirs| match self.key_type() {
            Some(ours) => ours == theirs,
            None => self.scheme.is_none_or(|scheme| scheme == theirs.scheme()),
        })
    }

    /// Makes the ring, which is not prepared. `warn` is told of all that was left out or looks odd.
    /// Each fault names its file, and several come as [`Error::Several`].
    pub fn build(mut self, mut warn: impl FnMut(Warning)) -> Result<Ring> {
        let key_type = self.key_type();
        key_type
            .map(|key_type| self.check_count(key_type))
            .transpose()?;
        let (admitted, mut faults) = self.admit(key_type, &mut warn);
        let Some(key_type) = key_type else {
            Error::all(faults)?;
            let found = commonest(self.sets.iter().filter_map(KeySet::key_type));
            return Err(Error::NoKeys(match found {
                Some(found) => format!("the keys are {found}, which is not the scheme asked for"),
                None => "no public key was found, and a ring needs at least 2".into(),
            }));
        };

        let mut members = Vec::new();
        members.try_reserve_exact(admitted.iter().map(Admitted::count).sum())?;
        for (set, admitted) in admitted.iter().enumerate() {
            admitted.for_each(&self.sets[set], |key, name| {
                let start = key.first_chunk().copied().map_or(0, u64::from_be_bytes);
                members.push(Candidate {
                    start,
                    key,
                    name,
                    set,
                })
            });
        }
        let linking_len = key_type.scheme.0.linking_len(key_type.parameters);
        members.sort_unstable_by_key(|m| (m.start, &m.key[..linking_len], m.name, m.key, m.set));
        members.dedup_by(|later, kept| {
            let same = later.key[..linking_len] == kept.key[..linking_len];
            faults.extend((same && !self.dedupe).then(|| self.duplicate(later, kept, &admitted)));
            same
        });
        Error::all(faults)?;
        let named = members
            .iter()
            .map(|m| (m.name, !self.sets[m.set].is_ring()));
        repeated_names(named).for_each(warn);

        let (mut keys, mut names) = (Vec::new(), Names::default());
        keys.try_reserve_exact(members.len() * key_type.key_len())?;
        for member in members {
            keys.extend(member.key);
            names.push(member.name)?;
        }
        let keys = seam::Ring::from_sorted(key_type.scheme.0, key_type.parameters, keys)?;
        Ok(Ring::checked(keys, names))
    }

    /// Refuses too many keys before any memory or arithmetic is spent on them.
    fn check_count(&self, key_type: KeyType) -> Result<()> {
        let counts = self.sets.iter().map(|set| match &set.content {
            Content::List(list) => (list.keys.iter())
                .filter(|(_, listed)| Some(listed.key.algorithm) == key_type.foreign_keys())
                .count(),
            _ => set.keys(),
        });
        let (largest, max) = (
            counts.clone().max().unwrap_or(0),
            key_type.scheme.max_members(),
        );
        let members = if self.dedupe || largest > max {
            largest
        } else {
            counts.sum()
        };
        let members = members.saturating_sub(self.removed.len());
        (members <= max)
            .then_some(())
            .ok_or(Error::TooManyMembers { members, max })
    }

    fn admit(
        &mut self,
        key_type: Option<KeyType>,
        warn: &mut dyn FnMut(Warning),
    ) -> (Vec<Admitted>, Vec<Error>) {
        let (mut admitted, mut faults) = (Vec::new(), Vec::new());
        let algorithm = key_type.and_then(KeyType::foreign_keys);
        for (index, set) in self.sets.iter_mut().enumerate() {
            one_persons_list(set, |key| Some(key.algorithm) == algorithm).map(&mut *warn);
            let keep = |member| index > 0 || !self.removed.contains(&member);
            let taken = set.admit(key_type, self.skip_unsupported, &keep, warn);
            admitted.push(taken.unwrap_or_else(|errors| {
                faults.extend(errors);
                Admitted::default()
            }));
        }
        (admitted, faults)
    }

    fn duplicate(&self, later: &Candidate, kept: &Candidate, admitted: &[Admitted]) -> Error {
        // Says which member is meant where the file holds several.
        let within = |member: &Candidate| match admitted[member.set].count() {
            1 => String::new(),
            _ => format!(" (member {})", quote(member.name)),
        };
        let other = &self.sets[kept.set].file;
        let detail = format!(
            "its key{} is also in {other}{}",
            within(later),
            within(kept)
        );
        Error::DuplicateKey(detail).in_file(self.sets[later.set].file.clone())
    }
}

fn commonest(types: impl Iterator<Item = KeyType>) -> Option<KeyType> {
    let mut counts: Vec<(KeyType, usize)> = Vec::new();
    for key_type in types {
        match counts.iter_mut().find(|(counted, _)| *counted == key_type) {
            Some((_, count)) => *count += 1,
            None => counts.push((key_type, 1)),
        }
    }
    let most = counts.into_iter().rev().max_by_key(|(_, count)| *count);
    most.map(|(key_type, _)| key_type)
}

impl Ring {
    /// The ring of these names and keys, in any order. [`RingBuilder`] takes files too, and warns
    /// of repeated names.
    pub fn new(members: impl IntoIterator<Item = (impl AsRef<str>, PublicKey)>) -> Result<Self> {
        let mut builder = RingBuilder::new(None);
        for (name, key) in members {
            builder.add(KeySet::key(name.as_ref(), key));
        }
        builder.build(drop)
    }
}
