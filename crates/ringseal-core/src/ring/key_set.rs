//! The members that one file offers to a ring.

use ringseal_scheme::internal::ForeignKeys;

use super::{
    held::Ring,
    names::{Names, check_name},
};
use crate::{
    error::{Error, Result},
    foreign::{self, KeyList, MAX_FAULTS, default_type, described},
    format::{self, Codec, Source},
    keys::PublicKey,
    kind::Kind,
    scheme::{KeyType, Scheme},
    shown::{FileName, quote},
    warning::{Warning, WarningCode},
};

/// One public key, a ring, or a list of OpenSSH's or OpenSSL's keys, for a
/// [`RingBuilder`](crate::RingBuilder).
pub struct KeySet {
    pub(super) file: FileName,
    pub(super) content: Content,
}

pub(super) enum Content {
    Key(String, Box<PublicKey>),
    Ring(Box<Ring>),
    List(Box<KeyList>),
}

/// The members that a ring or a list gives, each key checked by its scheme.
#[derive(Default)]
pub(super) struct Copied {
    /// Back to back.
    keys: Vec<u8>,
    names: Names,
    count: usize,
}

/// The members that a set gives.
#[derive(Default)]
pub(super) enum Admitted {
    #[default]
    Nobody,
    /// Its one key, which stays where it is: there may be a million such sets.
    OwnKey,
    Copied(Box<Copied>),
}

impl Admitted {
    pub fn count(&self) -> usize {
        match self {
            Self::Nobody => 0,
            Self::OwnKey => 1,
            Self::Copied(copied) => copied.count,
        }
    }

    /// Gives `each` every key and name. `set` is the one that was admitted.
    pub fn for_each<'a>(&'a self, set: &'a KeySet, mut each: impl FnMut(&'a [u8], &'a str)) {
        match (self, &set.content) {
            (Self::OwnKey, Content::Key(name, key)) => each(key.as_raw(), name),
            (Self::Copied(copied), _) if copied.count > 0 => {
                let keys = copied.keys.chunks_exact(copied.keys.len() / copied.count);
                (keys.zip(copied.names.iter())).for_each(|(key, name)| each(key, name));
            }
            _ => {}
        }
    }
}

impl Copied {
    fn push(&mut self, key_type: KeyType, key: &[u8], name: &str) -> Result<()> {
        key_type.check_key(key)?;
        self.names.push(name)?;
        self.keys.try_reserve(key.len())?;
        self.keys.extend(key);
        self.count += 1;
        Ok(())
    }
}

impl KeySet {
    /// Reads a file. A key with no name of its own is named by `file`, without folder and extension.
    pub fn read(file: impl Into<FileName>, source: Source) -> Result<Self> {
        let file = file.into();
        let content = match source.foreign_file()? {
            Some(found) if !found.is_secret() => {
                Content::List(foreign::public_keys(source, found)?.into())
            }
            _ => {
                let is_pub = file.as_str().to_ascii_lowercase().ends_with(".pub");
                let largest = if is_pub { Kind::PublicKey } else { Kind::Ring };
                let take = |body: format::Body| match body.kind() {
                    Kind::PublicKey => {
                        Ok(Content::Key(file.stem(), PublicKey::decode(body)?.into()))
                    }
                    Kind::Ring => Ok(Content::Ring(Ring::decode(body)?.into())),
                    _ => Err(body.instead_of(Kind::PublicKey)),
                };
                format::decode(source, largest, u64::MAX, take)?.0
            }
        };
        Ok(Self { file, content })
    }

    /// One key, and its owner's name.
    pub fn key(name: &str, key: PublicKey) -> Self {
        Self {
            file: String::from(name).into(),
            content: Content::Key(name.into(), key.into()),
        }
    }

    /// The members of a ring, which errors call `file`.
    pub fn ring(file: impl Into<FileName>, ring: Ring) -> Self {
        Self {
            file: file.into(),
            content: Content::Ring(ring.into()),
        }
    }

    /// Whether it is a whole ring.
    pub fn is_ring(&self) -> bool {
        matches!(self.content, Content::Ring(_))
    }

    /// How many of its keys could join some ring.
    pub fn keys(&self) -> usize {
        match &self.content {
            Content::Key(..) => 1,
            Content::Ring(ring) => ring.members(),
            Content::List(list) => list.keys.len(),
        }
    }

    /// The type of ring that it asks for. Ed25519 keys ask for none, since several schemes take
    /// them and none of those is post-quantum.
    pub fn key_type(&self) -> Option<KeyType> {
        match &self.content {
            Content::Key(_, key) => Some(key.key_type()),
            Content::Ring(ring) => Some(ring.key_type()),
            Content::List(list) => (list.keys.iter())
                .find(|(_, listed)| listed.key.algorithm == ForeignKeys::MlDsa)
                .and_then(|_| default_type(ForeignKeys::MlDsa).ok()),
        }
    }

    /// The type that it has in a ring of `scheme`.
    pub(super) fn key_type_in(&self, scheme: Scheme) -> Option<KeyType> {
        let plain = KeyType::from(scheme);
        match &self.content {
            Content::List(_) => plain.foreign_keys().map(|_| plain),
            Content::Key(_, key) if key.fits(plain) => Some(plain),
            _ => self.key_type().filter(|found| found.scheme() == scheme),
        }
    }

    /// Its members in a ring of `key_type`, but for those of a ring whose index fails `keep`.
    pub(super) fn admit(
        &mut self,
        key_type: Option<KeyType>,
        skip_unsupported: bool,
        keep: &dyn Fn(usize) -> bool,
        warn: &mut dyn FnMut(Warning),
    ) -> Result<Admitted, Vec<Error>> {
        let (found, copied) = (self.key_type(), |copied| Admitted::Copied(Box::new(copied)));
        let outcome = match (&mut self.content, key_type) {
            (Content::List(list), _) => {
                let taken = take_list(list, &self.file, key_type, skip_unsupported, warn);
                return (taken.map(copied)).map_err(|errors| in_file(errors, &self.file));
            }
            (Content::Key(name, key), Some(key_type)) if key.fits(key_type) => {
                // A key has passed the check of its own type.
                let checked = (found != Some(key_type)).then(|| key_type.check_key(key.as_raw()));
                (checked.transpose().and(check_name(name))).map(|()| Admitted::OwnKey)
            }
            (Content::Ring(ring), Some(key_type)) if ring.key_type() == key_type => {
                take_ring(ring, keep).map(copied)
            }
            (_, Some(key_type)) => Err(Error::MixedKeys(format!(
                "its scheme is {}, and the ring's is {key_type}",
                found.expect("only a list can have no type")
            ))),
            (_, None) => Ok(Admitted::Nobody),
        };
        outcome.map_err(|cause| in_file(vec![cause], &self.file))
    }
}

fn in_file(errors: Vec<Error>, file: &FileName) -> Vec<Error> {
    let named = |cause: Error| cause.in_file(file.clone());
    errors.into_iter().map(named).collect()
}

fn take_ring(ring: &Ring, keep: &dyn Fn(usize) -> bool) -> Result<Copied> {
    let (key_type, mut indices, mut admitted) = (ring.key_type(), 0.., Copied::default());
    ring.check()?;
    (admitted.keys).try_reserve_exact(ring.members() * key_type.key_len())?;
    ring.for_each_member(|member| match indices.next().is_some_and(keep) {
        true => (admitted.push(key_type, member.key, member.name))
            .map_err(|cause| cause.within(format!("member {}", quote(member.name)))),
        false => Ok(()),
    })?;
    Ok(admitted)
}

fn take_list(
    list: &mut KeyList,
    file: &FileName,
    key_type: Option<KeyType>,
    skip_unsupported: bool,
    warn: &mut dyn FnMut(Warning),
) -> Result<Copied, Vec<Error>> {
    let wanted = key_type.and_then(|key_type| Some((key_type, key_type.foreign_keys()?)));
    if let (None, Some((_, first))) = (wanted, list.keys.first()) {
        let schemes = Scheme::taking(first.key.algorithm).map(Scheme::name);
        return Err(vec![Error::NeedsScheme(schemes.collect())]);
    }
    let (mut admitted, mut dated, stem) = (Copied::default(), Vec::new(), file.stem());
    for (number, listed) in std::mem::take(&mut list.keys) {
        let (key_type, algorithm) = wanted.expect("a list with keys has a type by now");
        let name = listed.name.as_ref().unwrap_or(&stem);
        let added = match listed.key.algorithm == algorithm {
            true => {
                check_name(name).and_then(|()| admitted.push(key_type, listed.key.entry(), name))
            }
            false => Err(Error::OtherKeyType(format!(
                "the key is {}, and a ring of {key_type} takes only {}",
                described(listed.key.algorithm),
                described(algorithm)
            ))),
        };
        dated.extend((listed.dated && added.is_ok()).then_some(number));
        if let Err(fault) = added
            && !list.add(number, Err(fault)).map_err(|cause| vec![cause])?
        {
            break;
        }
    }

    let mut faults = std::mem::take(&mut list.faults);
    faults.sort_by_key(|(number, _)| *number);
    let is_skipped = |fault: &Error| skip_unsupported && matches!(fault, Error::OtherKeyType(_));
    let first_skipped = faults.iter().find(|(_, fault)| is_skipped(fault));
    let unit = list.unit;
    let notes = [
        (
            WarningCode::LeftOut,
            "skipped what is unsupported",
            first_skipped.map(|found| found.0),
            list.of_other_types,
        ),
        (
            WarningCode::DatesIgnored,
            "a ring cannot honour the dates",
            dated.first().copied(),
            dated.len(),
        ),
    ];
    for (code, what, first, count) in notes {
        let others = match count {
            0 | 1 => String::new(),
            2 => " and 1 other".into(),
            _ => format!(" and {} others", count - 1),
        };
        let detail = first.map(|first| format!("{what} on {unit} {first}{others}"));
        list.warnings
            .extend(detail.map(|detail| Warning::new(code, detail)));
    }
    for warning in list.warnings.drain(..) {
        warn(warning.about(file.clone()));
    }
    let faults = faults.into_iter().filter(|(_, fault)| !is_skipped(fault));
    let faults = faults.map(|(number, fault)| fault.within(format!("{unit} {number}")));
    let faults: Vec<_> = faults.take(MAX_FAULTS).collect();
    faults.is_empty().then_some(admitted).ok_or(faults)
}
