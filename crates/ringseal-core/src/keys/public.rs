//! A member's public key.

use std::{fmt, io::Write};

use ringseal_scheme::internal::sha3_256;

use crate::{
    error::{Error, Result},
    foreign::{self, ForeignKey},
    format::{
        self, Body, Code, Codec, MAX_SEARCHED_LEN, Source, encode_public, file_methods,
        key_type_field, preamble, to_json,
    },
    hash::Hash,
    kind::Kind,
    scheme::KeyType,
};

/// The SHA3-256 of a key's bytes, by which people compare keys. `Display` writes it in hex.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Fingerprint(Hash);

impl Fingerprint {
    /// The fingerprint of the key with these bytes.
    pub fn of(key: &[u8]) -> Self {
        Self(Hash(sha3_256(key)))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A member's public key, known to be well formed.
///
/// Its own file holds only its ring entry. So keep another tool's ML-DSA key in that tool's file,
/// which a claim is checked against.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PublicKey {
    pub(super) key_type: KeyType,
    pub(super) key: Vec<u8>,
    pub(crate) foreign: Option<ForeignKey>,
}

impl PublicKey {
    /// Reads a file in any form, or one that holds one of OpenSSH's or OpenSSL's keys.
    pub fn read(mut source: Source) -> Result<Self> {
        match source.foreign_file()? {
            // The text around one of ours may mention anything.
            Some(file) => {
                let start = source.first(MAX_SEARCHED_LEN as usize)?;
                let ours = format::read(Source::bytes(start)?);
                match ours {
                    Ok((key, _)) => Ok(key),
                    Err(cause) if cause.is_system() => Err(cause),
                    Err(cause @ Error::Malformed(_)) if source.is_mail() => Err(cause),
                    _ => Self::from_foreign(foreign::public_keys(source, file)?.into_only_key()?),
                }
            }
            None => Ok(format::read(source)?.0),
        }
    }

    file_methods!();

    /// Checks a key's own bytes, such as a scheme's crate gives.
    pub fn from_raw(key_type: impl Into<KeyType>, key: &[u8]) -> Result<Self> {
        let key_type = key_type.into();
        key_type.check_key(key)?;
        Ok(Self {
            key_type,
            key: key.into(),
            foreign: None,
        })
    }

    pub(crate) fn from_foreign(foreign: ForeignKey) -> Result<Self> {
        let key = Self::from_raw(foreign::default_type(foreign.algorithm)?, foreign.entry())?;
        let foreign = Some(foreign);
        Ok(Self { foreign, ..key })
    }

    /// Its scheme and dimension. Another tool's Ed25519 key says `clsag`, and serves in `lsag` too.
    pub fn key_type(&self) -> KeyType {
        self.key_type
    }

    /// The bytes that stand for it in a ring.
    pub fn as_raw(&self) -> &[u8] {
        &self.key
    }

    /// The fingerprint of those bytes.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.key)
    }

    pub(crate) fn fits(&self, ring: KeyType) -> bool {
        (self.key_type).fits(self.foreign.as_ref().map(|key| key.algorithm), ring)
    }

    /// The whole key as its owner publishes it, which for ML-DSA is more than its ring entry.
    pub(crate) fn published(&self) -> &[u8] {
        self.foreign.as_ref().map_or(&self.key, |key| &key.whole)
    }
}

impl Codec for PublicKey {
    const KIND: Kind = Kind::PublicKey;

    fn decode(body: Body) -> Result<Self, Error> {
        match body {
            Body::Binary(_, scheme, cursor) => {
                let key_type = cursor.key_type(scheme)?;
                Self::from_raw(key_type, cursor.slice(key_type.key_len())?)
            }
            Body::Json(_, scheme, fields) => {
                Self::from_raw(key_type_field(fields, scheme)?, &fields.base64("key")?)
            }
            other => Err(other.instead_of(Self::KIND)),
        }
    }

    fn write_binary(&self, out: &mut dyn Write) -> Result<()> {
        let preamble = preamble(Code::PublicKey, self.key_type);
        Ok(out.write_all(&[&preamble[..], &self.key].concat())?)
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let fields = [("key", encode_public(&self.key))];
        Ok(out.write_all(&to_json(Code::PublicKey, self.key_type, &fields))?)
    }
}
