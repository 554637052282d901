//! The members that one file offers to a ring.

use ringseal_scheme::internal::ForeignKeys;

use crate::{
    foreign::{KeyList, default_type},
    keys::PublicKey,
    ring::Ring,
    scheme::{KeyType, Scheme},
    shown::FileName,
    warning::Warning,
};

/// One public key, a ring, a list of OpenSSH's or OpenSSL's keys, or the keys in a mailbox, for a
/// [`RingBuilder`](crate::RingBuilder).
pub struct KeySet {
    pub(super) file: FileName,
    pub(super) content: Content,
}

pub(super) enum Content {
    Key(String, Box<PublicKey>),
    Ring(Box<Ring>),
    List(Box<KeyList>),
    /// What a mail or a mailbox holds. None of them is itself several.
    Several(Vec<KeySet>),
    /// Keys in a folder that are not taken, and so must be members anyway.
    Stray(Box<KeySet>),
    /// A secret key in a folder.
    Secret,
    Nothing(Option<Box<Warning>>),
}

impl KeySet {
    pub(super) fn new(file: FileName, content: Content) -> Self {
        Self { file, content }
    }

    /// One key, and its owner's name.
    pub fn key(name: &str, key: PublicKey) -> Self {
        let content = Content::Key(name.into(), key.into());
        Self::new(String::from(name).into(), content)
    }

    /// The members of a ring, which errors call `file`.
    pub fn ring(file: impl Into<FileName>, ring: Ring) -> Self {
        Self::new(file.into(), Content::Ring(ring.into()))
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
            Content::Several(sets) => sets.iter().map(Self::keys).sum(),
            Content::Stray(_) | Content::Secret | Content::Nothing(_) => 0,
        }
    }

    /// How many of its keys are another tool's, of `algorithm`.
    pub(super) fn listed(&self, algorithm: Option<ForeignKeys>) -> usize {
        let Content::List(list) = &self.content else {
            return 0;
        };
        let algorithms = list.keys.iter().map(|(_, listed)| listed.key.algorithm);
        algorithms.filter(|found| Some(*found) == algorithm).count()
    }

    /// The type of ring that it asks for. Ed25519 keys ask for none, since several schemes take
    /// them and none of those is post-quantum.
    pub fn key_type(&self) -> Option<KeyType> {
        match &self.content {
            Content::Key(_, key) => Some(key.key_type()),
            Content::Ring(ring) => Some(ring.key_type()),
            Content::Several(sets) => sets.iter().find_map(Self::key_type),
            _ if self.listed(Some(ForeignKeys::MlDsa)) > 0 => default_type(ForeignKeys::MlDsa).ok(),
            _ => None,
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
}
