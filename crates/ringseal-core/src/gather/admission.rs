//! The members that one set gives to a ring of a known type.

use super::key_set::{Content, KeySet};
use crate::{
    error::{Error, Result},
    foreign::{KeyList, MAX_FAULTS, described},
    format::check_name,
    ring::{Names, Ring},
    scheme::{KeyType, Scheme},
    shown::{FileName, quote},
    warning::{Warning, WarningCode},
};

/// Each key is checked by its scheme.
pub enum Admitted {
    Nobody,
    /// The set's one key, or those of its list, which stay where they are: there may be a million sets.
    InPlace,
    Copied(Box<Copied>),
}

/// A ring's members.
#[derive(Default)]
pub struct Copied {
    /// Back to back.
    keys: Vec<u8>,
    names: Names,
    count: usize,
}

impl Admitted {
    pub fn count(&self, set: &KeySet) -> usize {
        match self {
            Self::Nobody => 0,
            Self::InPlace => set.keys(),
            Self::Copied(copied) => copied.count,
        }
    }

    /// Gives `offer` every member's name, and all that is known of her key, which starts with what
    /// stands for her in a ring. `set` is the one that was admitted.
    pub fn for_each<'a>(&'a self, set: &'a KeySet, mut offer: impl FnMut(&'a str, &'a [u8])) {
        match (self, &set.content) {
            (Self::InPlace, Content::Key(name, key)) => offer(name, key.published()),
            (Self::InPlace, Content::List(list)) => {
                for (_, listed) in &list.keys {
                    let name = listed.name.as_deref().unwrap_or_default();
                    offer(name, &listed.key.whole);
                }
            }
            (Self::Copied(copied), _) if copied.count > 0 => {
                let keys = copied.keys.chunks_exact(copied.keys.len() / copied.count);
                (keys.zip(copied.names.iter())).for_each(|(key, name)| offer(name, key));
            }
            _ => {}
        }
    }
}

impl KeySet {
    /// Its members in a ring of `key_type`, but for those of a ring whose index fails `keep`. A list
    /// keeps the faults of its lines, for [`KeySet::report`].
    pub(super) fn admit(
        &mut self,
        key_type: Option<KeyType>,
        skip_unsupported: bool,
        keep: &dyn Fn(usize) -> bool,
    ) -> Result<Admitted> {
        let found = self.key_type();
        match (&mut self.content, key_type) {
            (Content::List(list), _) => {
                take_list(list, &self.file, key_type, skip_unsupported).map(|()| Admitted::InPlace)
            }
            (Content::Key(name, key), Some(key_type)) if key.fits(key_type) => {
                // A key has passed the check of its own type.
                let checked = (found != Some(key_type)).then(|| key_type.check_key(key.as_raw()));
                (checked.transpose().and(check_name(name))).map(|()| Admitted::InPlace)
            }
            (Content::Ring(ring), Some(key_type)) if ring.key_type() == key_type => {
                take_ring(ring, keep).map(|copied| Admitted::Copied(copied.into()))
            }
            (_, Some(key_type)) if let Some(found) = found => Err(Error::MixedKeys(format!(
                "its scheme is {found}, and the ring's is {key_type}"
            ))),
            _ => Ok(Admitted::Nobody),
        }
    }

    /// How many keys of its list `skip_unsupported` leaves out, once it has been admitted.
    pub(super) fn unsupported(&self, key_type: Option<KeyType>) -> usize {
        let algorithm = key_type.and_then(KeyType::foreign_keys);
        match &self.content {
            Content::List(list) => list.unsupported + list.keys.len() - self.listed(algorithm),
            _ => 0,
        }
    }

    /// Warns of what its list left out, and gives the faults of its lines. `refuse` makes the error
    /// for an unsupported key, unless those are skipped.
    pub(super) fn report(
        &mut self,
        refuse: Option<&dyn Fn(String) -> Error>,
        warn: &mut dyn FnMut(Warning),
    ) -> Vec<Error> {
        let Content::List(list) = &mut self.content else {
            return Vec::new();
        };
        list.faults.sort_by_key(|(number, _)| *number);
        let (mut faults, mut first_skipped) = (Vec::new(), None);
        for (number, fault) in list.faults.drain(..) {
            let fault = match (fault, refuse) {
                (Error::OtherKeyType(cause), Some(refuse)) => refuse(cause),
                (Error::OtherKeyType(_), None) => {
                    first_skipped.get_or_insert(number);
                    continue;
                }
                (fault, _) => fault,
            };
            let fault = fault.within(format!("{} {number}", list.unit));
            faults.extend((faults.len() < MAX_FAULTS).then(|| fault.in_file(self.file.clone())));
        }
        let place = |first: usize, count: usize| match count {
            0 | 1 => format!("{} {first}", list.unit),
            2 => format!("{} {first} and 1 other", list.unit),
            _ => format!("{} {first} and {} others", list.unit, count - 1),
        };
        let skipped = first_skipped.map(|first| {
            let detail = format!(
                "skipped what is unsupported on {}",
                place(first, list.unsupported)
            );
            Warning::new(WarningCode::LeftOut, detail)
        });
        // Every certificate expires, so that is no news.
        let lines = list.keys.iter().filter(|(_, key)| key.certified.is_none());
        let mut expiring = lines.filter(|(_, key)| key.validity.until.is_some());
        let expiring = expiring.next().map(|(first, _)| {
            let place = place(*first, 1 + expiring.count());
            let detail = format!("a ring has no dates, so it will outlast the key on {place}");
            Warning::new(WarningCode::DatesIgnored, detail)
        });
        for warning in list.warnings.drain(..).chain(skipped).chain(expiring) {
            warn(warning.about(self.file.clone()));
        }
        faults
    }
}

fn take_ring(ring: &Ring, keep: &dyn Fn(usize) -> bool) -> Result<Copied> {
    let (key_type, mut indices, mut copied) = (ring.key_type(), 0.., Copied::default());
    ring.check()?;
    (copied.keys).try_reserve_exact(ring.members() * key_type.key_len())?;
    ring.for_each_member(|member| {
        if indices.next().is_some_and(keep) {
            let checked = key_type.check_key(member.key);
            checked.map_err(|cause| cause.within(format!("member {}", quote(member.name))))?;
            copied.names.push(member.name)?;
            copied.keys.extend(member.key);
            copied.count += 1;
        }
        Ok::<_, Error>(())
    })?;
    Ok(copied)
}

/// Leaves in `list` the keys that the ring takes, each with a name.
fn take_list(
    list: &mut KeyList,
    file: &FileName,
    key_type: Option<KeyType>,
    skip_unsupported: bool,
) -> Result<()> {
    let Some((_, first)) = list.keys.first() else {
        return Ok(());
    };
    let may_take = |ring: &KeyType| skip_unsupported || ring.foreign_keys().is_some();
    let Some(key_type) = key_type.filter(may_take) else {
        let schemes = Scheme::taking(first.key.algorithm).map(Scheme::name);
        return Err(Error::NeedsScheme(schemes.collect()));
    };
    let stem = file.stem();
    list.sift(|listed| {
        if key_type.foreign_keys() != Some(listed.key.algorithm) {
            let found = described(listed.key.algorithm);
            let reason = format!("the key is {found}, which a ring of {key_type} cannot take");
            return Err(Error::OtherKeyType(reason));
        }
        check_name(listed.name.as_ref().unwrap_or(&stem))?;
        key_type.check_key(listed.key.entry())
    })?;

    // A code forge serves one person's keys as `NAME.keys`, and their comments name her machines.
    let bare = list.keys.iter().filter(|(_, listed)| listed.bare);
    let is_one_person = file.has_extension("keys") && bare.count() > 1;
    for (_, listed) in &mut list.keys {
        if listed.name.is_none() || listed.bare && is_one_person {
            listed.name = Some(stem.clone());
        }
    }
    Ok(())
}
