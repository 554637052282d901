//! Putting a ring together from keys, lists and other rings.

use std::{collections::BTreeSet, time::SystemTime};

use ringseal_scheme::internal::ForeignKeys;

use super::{
    admission::Admitted,
    candidates::Candidates,
    folder::warn_of_secrets,
    key_set::{Content, KeySet},
};
use crate::{
    error::{Error, Result},
    foreign::MAX_FAULTS,
    keys::PublicKey,
    ring::Ring,
    scheme::{KeyType, Scheme},
    shown::FileName,
    warning::Warning,
};

/// A ring in the making. Every fault is kept, so that one run lists them all.
///
/// Members are sorted by key, so the same keys give the same digest anywhere.
#[derive(Default)]
pub struct RingBuilder {
    sets: Vec<KeySet>,
    /// What a folder holds and does not give.
    strays: Vec<KeySet>,
    secrets: Vec<FileName>,
    warnings: Vec<Warning>,
    scheme: Option<Scheme>,
    /// The type of the ring that is being changed, which is the first set.
    fixed: Option<KeyType>,
    removed: BTreeSet<usize>,
    now: Option<SystemTime>,
    dedupe: bool,
    skip_unsupported: bool,
    allow_several_keys: bool,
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

    /// Takes a key that is in several files once, under its least name, where it would be an error.
    /// Keys that only begin alike are never merged.
    pub fn dedupe(self, dedupe: bool) -> Self {
        Self { dedupe, ..self }
    }

    /// Leaves out, with a warning, other tools' keys that the scheme cannot take, that have expired
    /// or that OpenSSH would reject.
    pub fn skip_unsupported(self, skip_unsupported: bool) -> Self {
        Self {
            skip_unsupported,
            ..self
        }
    }

    /// Takes several keys under one name, which are otherwise [`Error::SeveralKeys`]. They keep that
    /// name, so [`Ring::check_one_key_each`] still finds them.
    pub fn allow_several_keys(self, allow_several_keys: bool) -> Self {
        Self {
            allow_several_keys,
            ..self
        }
    }

    /// Judges the dates in lists and certificates at `now`, and not by the system's clock.
    /// WebAssembly has no clock, so without this a key with a date is unsupported there.
    pub fn at(self, now: SystemTime) -> Self {
        let now = Some(now);
        Self { now, ..self }
    }

    /// Offers more members.
    pub fn add(&mut self, keys: KeySet) {
        match keys.content {
            Content::Several(sets) => sets.into_iter().for_each(|set| self.add(set)),
            Content::Stray(stray) => match stray.content {
                Content::Several(sets) => self.strays.extend(sets),
                _ => self.strays.push(*stray),
            },
            Content::Secret => self.secrets.push(keys.file),
            Content::Nothing(warning) => self.warnings.extend(warning.map(|warning| *warning)),
            _ => self.sets.push(keys),
        }
    }

    /// The type that the ring would have now. Of equally common types, it is the first.
    pub fn key_type(&self) -> Option<KeyType> {
        let types = self.sets.iter().filter_map(|set| match self.scheme {
            Some(scheme) => set.key_type_in(scheme),
            None => set.key_type(),
        });
        self.fixed.or_else(|| commonest(types))
    }

    /// Makes the ring, which is not prepared. `warn` is told of all that was left out or looks odd.
    /// Each fault names its file, and several come as [`Error::Several`].
    pub fn build(mut self, mut warn: impl FnMut(Warning)) -> Result<Ring> {
        let secrets = warn_of_secrets(&self.secrets);
        secrets
            .into_iter()
            .chain(self.warnings.drain(..))
            .for_each(&mut warn);
        self.judge_lists()?;
        let key_type = self.key_type();
        if let Some(key_type) = key_type {
            self.check_count(key_type)?;
            self.check_scheme_is_evident(key_type)?;
        }
        let (admitted, mut faults) = self.admit(key_type, &mut warn);
        let strays = std::mem::take(&mut self.strays);
        let Some(key_type) = key_type else {
            faults.extend(self.check_strays(strays, None, &mut warn)?);
            Error::all(faults)?;
            let found = commonest(self.sets.iter().filter_map(KeySet::key_type));
            return Err(Error::NoKeys(match found {
                Some(found) => format!("the keys are {found}, which is not the scheme asked for"),
                None => "no public key was found, and a ring needs at least 2".into(),
            }));
        };

        let mut members = Candidates::sorted(key_type, &self.sets, &admitted)?;
        faults.extend(members.merge(self.dedupe));
        faults.extend(self.check_strays(strays, Some(&members), &mut warn)?);
        if !self.allow_several_keys {
            faults.extend(members.check_names(self.fixed.map(|_| 0)).err());
        }
        Error::all(faults)?;
        members.into_ring()
    }

    fn judge_lists(&mut self) -> Result<()> {
        let clock = || (!cfg!(target_family = "wasm")).then(SystemTime::now);
        let now = self.now.or_else(clock);
        let sets = self.sets.iter_mut().chain(&mut self.strays);
        let mut lists = Vec::from_iter(sets.filter_map(|set| match &mut set.content {
            Content::List(list) => Some(list),
            _ => None,
        }));
        let issuers = lists.iter().flat_map(|list| list.issuers()).collect();
        (lists.iter_mut()).try_for_each(|list| list.judge(now, &issuers))
    }

    /// The keys that each set could give to a ring of `key_type`.
    fn counts(&self, key_type: KeyType) -> impl Iterator<Item = usize> {
        self.sets.iter().map(move |set| match &set.content {
            Content::List(_) => set.listed(key_type.foreign_keys()),
            _ => set.keys(),
        })
    }

    /// Refuses too many keys before any memory or arithmetic is spent on them.
    fn check_count(&self, key_type: KeyType) -> Result<()> {
        let largest = self.counts(key_type).max().unwrap_or(0);
        let max = key_type.scheme.max_members();
        let members = if self.dedupe || largest > max {
            largest
        } else {
            self.counts(key_type).sum()
        };
        let members = members.saturating_sub(self.removed.len());
        (members <= max)
            .then_some(())
            .ok_or(Error::TooManyMembers { members, max })
    }

    /// Ed25519 keys ask for no scheme, so a few other keys would else choose one that drops them all.
    fn check_scheme_is_evident(&self, key_type: KeyType) -> Result<()> {
        let is_chosen = self.scheme.is_some() || self.fixed.is_some();
        if is_chosen || key_type.foreign_keys() != Some(ForeignKeys::MlDsa) {
            return Ok(());
        }
        let sum = |count: &dyn Fn(&KeySet) -> usize| self.sets.iter().map(count).sum();
        let ed25519 = sum(&|set| set.listed(Some(ForeignKeys::Ed25519)));
        let ml_dsa = self.counts(key_type).sum();
        let all = ml_dsa + sum(&|set| set.unsupported(Some(key_type)));
        match ed25519 > ml_dsa {
            true => Err(Error::MostlyEd25519 {
                ed25519,
                ml_dsa,
                all,
            }),
            false => Ok(()),
        }
    }

    fn admit(
        &mut self,
        key_type: Option<KeyType>,
        warn: &mut dyn FnMut(Warning),
    ) -> (Vec<Admitted>, Vec<Error>) {
        let (mut admitted, mut faults) = (Vec::new(), Vec::new());
        let (mut lost, mut kept) = (0, 0);
        for (index, set) in self.sets.iter_mut().enumerate() {
            let keep = |member| index > 0 || !self.removed.contains(&member);
            let given = set.admit(key_type, self.skip_unsupported, &keep);
            let given = given.unwrap_or_else(|cause| {
                faults.push(cause.in_file(set.file.clone()));
                Admitted::Nobody
            });
            (lost, kept) = (lost + set.unsupported(key_type), kept + given.count(set));
            admitted.push(given);
        }
        let all = lost + kept;
        let refuse = |cause| Error::Skippable { cause, lost, all };
        let refuse = (!self.skip_unsupported).then_some(&refuse as _);
        faults.extend(
            self.sets
                .iter_mut()
                .flat_map(|set| set.report(refuse, warn)),
        );
        (admitted, faults)
    }

    /// The faults of those that hold a key which is not among `members`, and may not be skipped.
    fn check_strays(
        &self,
        strays: Vec<KeySet>,
        members: Option<&Candidates>,
        warn: &mut dyn FnMut(Warning),
    ) -> Result<Vec<Error>> {
        let (key_type, mut faults) = (self.key_type(), Vec::new());
        let refuse = (!self.skip_unsupported).then_some(&Error::OtherKeyType as _);
        for mut stray in strays {
            let mut is_left_out = members.is_none() && stray.keys() > 0;
            match stray.admit(key_type, self.skip_unsupported, &|_| true) {
                Ok(given) => given.for_each(&stray, |_, whole| {
                    is_left_out |= !members.is_some_and(|members| members.contains(whole));
                }),
                Err(cause) if cause.is_system() => return Err(cause),
                Err(_) => is_left_out = true,
            }
            if is_left_out || !stray.report(refuse, warn).is_empty() {
                faults.push(Error::StrayKey.in_file(stray.file));
            }
            if faults.len() == MAX_FAULTS {
                break;
            }
        }
        Ok(faults)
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
    /// The ring of these names and keys, in any order. Several keys under one name are
    /// [`Error::SeveralKeys`]. [`RingBuilder`] can allow that, and takes files too.
    pub fn new(members: impl IntoIterator<Item = (impl AsRef<str>, PublicKey)>) -> Result<Self> {
        let mut builder = RingBuilder::new(None);
        for (name, key) in members {
            builder.add(KeySet::key(name.as_ref(), key));
        }
        builder.build(drop)
    }
}
