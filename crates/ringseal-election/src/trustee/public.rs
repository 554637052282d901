//! A trustee's public key.

use std::{fmt, sync::Arc};

use ringseal_core::{Hash, SchemeError, Source, extend::Cursor, quote};
use ringseal_scheme::internal::ml_dsa;
use x_wing::{Decapsulator, ENCAPSULATION_KEY_SIZE, EncapsulationKey, KeyInit};

use crate::{
    error::{Flaw, Place, Result, malformed},
    kinds::{self, Code},
    time::Time,
    wire::{
        PREAMBLE_LEN, Secret, Version, armoured, preamble, put_counted, read_binary, take_text,
    },
};

/// A trustee's X-Wing key, as in draft 06. Whether an X25519 point of small order fails to
/// decapsulate is open there. No honest ballot has one, so either way it spoils that ballot alone.
pub(crate) type OpeningKey = x_wing::DecapsulationKeyRejectNonContrib;

/// A trustee has a key for each layer, numbered from 1, and so there are at most this many trustees.
pub(crate) const MAX_LAYERS: usize = 7;
/// The number of her key to the answers, which is her only one in version 1.
pub(crate) const PAPER_KEY: usize = 0;
pub(crate) const MAX_NAME_LEN: usize = 255;
const MAX_TITLE_LEN: usize = 1024;
const VERIFYING_KEY_LEN: usize = 1952;
/// An X-Wing key is an ML-KEM-768 key of this length, and then an X25519 point.
const ML_KEM_KEY_LEN: usize = 1184;

/// What a trustee signs.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Release,
    Step,
}

impl Purpose {
    /// ML-DSA-65's.
    pub const SIGNATURE_LEN: usize = 3309;

    pub(super) fn context(self) -> &'static [u8] {
        match self {
            Self::Release => b"ringseal-1 election release",
            Self::Step => b"ringseal-2 election step",
        }
    }
}

/// A trustee's public key, made for the one election whose title and closing time it names.
#[derive(Clone)]
pub struct Trustee(Arc<Fields>);

struct Fields {
    label: Label,
    sealing: Vec<SealingKey>,
    verifying: [u8; VERIFYING_KEY_LEN],
}

struct SealingKey {
    bytes: [u8; ENCAPSULATION_KEY_SIZE],
    encapsulation: EncapsulationKey,
    /// A fixed multiple of the X25519 point, which is one for all the ways of writing that point.
    point: [u8; 32],
}

impl SealingKey {
    fn new(bytes: [u8; ENCAPSULATION_KEY_SIZE]) -> Result<Self, SchemeError> {
        let encapsulation = EncapsulationKey::try_from(&bytes[..])
            .map_err(|_| SchemeError::BadKey("the trustee's ML-KEM key is malformed"))?;
        let point = x25519_dalek::x25519([1; 32], *bytes.last_chunk().expect("it is longer"));
        if point == [0; 32] {
            return Err(SchemeError::BadKey(
                "the trustee's X25519 key has a small order",
            ));
        }
        Ok(Self {
            bytes,
            encapsulation,
            point,
        })
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.bytes[..ML_KEM_KEY_LEN] == other.bytes[..ML_KEM_KEY_LEN] || self.point == other.point
    }
}

/// Whose key it is, and for which election.
#[derive(Debug, Clone)]
pub(super) struct Label {
    pub title: String,
    pub name: String,
    /// `None` in version 1.
    pub closes: Option<Time>,
}

/// For an election, and for the keys that are made for it before it exists.
pub(crate) fn check_title(title: &str) -> Result<(), Flaw> {
    Place::Title.require_text("the title", title, MAX_TITLE_LEN)
}

impl Label {
    pub fn new(title: String, name: String, closes: Option<Time>) -> Result<Self, Flaw> {
        check_title(&title)?;
        Place::Trustees.require_text("the trustee's name", &name, MAX_NAME_LEN)?;
        Ok(Self {
            title,
            name,
            closes,
        })
    }

    pub fn version(&self) -> Version {
        self.closes.map_or(Version::One, |_| Version::Two)
    }

    /// How many X-Wing keys she has.
    pub fn sealing_keys(&self) -> usize {
        self.closes.map_or(1, |_| 1 + MAX_LAYERS)
    }

    pub fn put(&self, out: &mut Vec<u8>) {
        put_counted(out, &self.title);
        put_counted(out, &self.name);
        out.extend(
            self.closes
                .iter()
                .flat_map(|time| time.millis().to_le_bytes()),
        );
    }

    pub fn take(version: Version, cursor: &mut Cursor) -> ringseal_core::Result<Self> {
        let (title, name) = (take_text(cursor)?, take_text(cursor)?);
        let untimed = || malformed("the trustee's key has no closing time");
        let closes = match version {
            Version::One => None,
            Version::Two => Some(Time::take(cursor)?.ok_or_else(untimed)?),
        };
        Self::new(title, name, closes).map_err(|Flaw(_, detail)| malformed(detail))
    }
}

impl Trustee {
    /// Reads a file, armoured or binary.
    pub fn read(source: Source) -> Result<Self> {
        let bytes = read_binary(source, kinds::TRUSTEE_PUBLIC_KEY)?;
        let mut cursor = Cursor(&bytes[PREAMBLE_LEN..]);
        let trustee = Self::take(Version::of(&bytes), &mut cursor)?;
        Ok(cursor.finish().map(|()| trustee)?)
    }

    /// [`Trustee::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }

    /// The bytes of its file, which is armoured text.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut binary = preamble(Code::TrusteePublicKey, self.0.label.version());
        self.put(&mut binary);
        Ok(armoured(&binary)?)
    }

    /// What she calls herself. Only her fingerprint shows that the key is hers.
    pub fn name(&self) -> &str {
        &self.0.label.name
    }

    /// The title of the election that the key was made for.
    pub fn title(&self) -> &str {
        &self.0.label.title
    }

    /// When the election that the key was made for closes. A key of version 1 does not say.
    pub fn closes(&self) -> Option<Time> {
        self.0.label.closes
    }

    /// Covers the title, the name, the time and all keys. She announces it, and voters compare it.
    pub fn fingerprint(&self) -> Hash {
        let mut bytes = Vec::new();
        self.put(&mut bytes);
        self.0.label.version().hash("trustee", &[&bytes])
    }

    pub(super) fn new(
        label: Label,
        sealing: Vec<[u8; ENCAPSULATION_KEY_SIZE]>,
        verifying: [u8; VERIFYING_KEY_LEN],
    ) -> Result<Self, SchemeError> {
        let sealing = sealing.into_iter().map(SealingKey::new);
        Ok(Self(Arc::new(Fields {
            label,
            sealing: sealing.collect::<Result<_, _>>()?,
            verifying,
        })))
    }

    pub(crate) fn put(&self, out: &mut Vec<u8>) {
        self.0.label.put(out);
        (self.0.sealing.iter()).for_each(|key| out.extend_from_slice(&key.bytes));
        out.extend(self.0.verifying);
    }

    pub(crate) fn take(version: Version, cursor: &mut Cursor) -> ringseal_core::Result<Self> {
        let label = Label::take(version, cursor)?;
        let sealing = (0..label.sealing_keys()).map(|_| cursor.array().copied());
        let sealing = sealing.collect::<Result<_, _>>()?;
        Ok(Self::new(label, sealing, *cursor.array()?)?)
    }

    /// One person behind two trustees would count twice towards the threshold.
    pub(crate) fn shares_a_key_with(&self, other: &Self) -> bool {
        let is_shared = |key: &SealingKey| other.0.sealing.iter().any(|its| its.overlaps(key));
        self.0.verifying == other.0.verifying || self.0.sealing.iter().any(is_shared)
    }

    /// A key that is given away for one layer must open no other.
    pub(crate) fn repeats_a_key(&self) -> bool {
        let keys = &self.0.sealing;
        (0..keys.len()).any(|at| keys[..at].iter().any(|earlier| earlier.overlaps(&keys[at])))
    }

    pub(crate) fn encapsulation_key(&self, number: usize) -> &EncapsulationKey {
        &self.0.sealing[number].encapsulation
    }

    /// Fails unless the `seed` that she has given away is that of her key with this number.
    pub(crate) fn check_given(&self, number: usize, seed: &Secret) -> Result<(), String> {
        let given = OpeningKey::new((&**seed).into());
        if given.encapsulation_key() != self.encapsulation_key(number) {
            let name = quote(self.name());
            return Err(format!("trustee {name} gave another key than her own"));
        }
        Ok(())
    }

    pub(crate) fn signed(&self, purpose: Purpose, message: &[u8], signature: &[u8]) -> bool {
        ml_dsa::verify_65(&self.0.verifying, purpose.context(), message, signature)
    }
}

impl fmt::Debug for Trustee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Trustee").field(&self.0.label).finish()
    }
}
