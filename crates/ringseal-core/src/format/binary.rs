//! The binary form's first bytes, and reading the rest. Numbers are little-endian.

use crate::{
    error::{Error, Result},
    kind::Kind,
    scheme::{KeyType, Scheme},
};

/// As in PNG, the bytes around the name show up a transfer that treats the file as text.
pub const MAGIC: [u8; 8] = *b"\x89RSL\r\n\x1a\n";
pub const VERSION: u8 = 1;

/// The byte after the magic.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Code {
    PublicKey = 1,
    SecretKey = 2,
    EncryptedKey = 3,
    Ring = 4,
    Signature = 5,
    PreparedRing = 6,
    SignedMessage = 7,
    Claim = 8,
    Election = 9,
    Ballot = 10,
    BallotBox = 11,
    TrusteePublicKey = 12,
    TrusteeSecretKey = 13,
    EncryptedTrusteeKey = 14,
    Release = 15,
}

const KINDS: &[(Code, Kind)] = &[
    (Code::PublicKey, Kind::PublicKey),
    (Code::SecretKey, Kind::SecretKey),
    (Code::EncryptedKey, Kind::SecretKey),
    (Code::Ring, Kind::Ring),
    (Code::Signature, Kind::Signature),
    (Code::PreparedRing, Kind::Ring),
    (Code::SignedMessage, Kind::SignedMessage),
    (Code::Claim, Kind::Claim),
    (Code::Election, Kind::Election),
    (Code::Ballot, Kind::Ballot),
    (Code::BallotBox, Kind::BallotBox),
    (Code::TrusteePublicKey, Kind::TrusteePublicKey),
    (Code::TrusteeSecretKey, Kind::TrusteeSecretKey),
    (Code::EncryptedTrusteeKey, Kind::TrusteeSecretKey),
    (Code::Release, Kind::Release),
];

impl Code {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        KINDS.iter().map(|(code, _)| *code)
    }

    /// The one that the start of a binary file states.
    pub(crate) fn peek(start: &[u8]) -> Option<Self> {
        let byte = *start.strip_prefix(&MAGIC)?.first()?;
        Self::all().find(|code| *code as u8 == byte)
    }

    pub(super) fn has_dimension(self) -> bool {
        matches!(self.kind(), Kind::PublicKey | Kind::SecretKey | Kind::Ring)
    }

    /// What such a file holds.
    pub fn kind(self) -> Kind {
        let row = KINDS.iter().find(|(code, _)| *code == self);
        row.expect("every code is listed").1
    }
}

/// Whether a file is in the binary form, even a damaged one.
pub fn is_binary(start: &[u8]) -> bool {
    start.starts_with(&MAGIC[..4])
}

/// The bytes not yet read.
pub struct Cursor<'a>(pub &'a [u8]);

#[allow(missing_docs)]
impl<'a> Cursor<'a> {
    pub fn slice(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).ok_or_else(Error::truncated)
    }

    pub fn array<const N: usize>(&mut self) -> Result<&'a [u8; N]> {
        let (array, rest) = self.0.split_first_chunk().ok_or_else(Error::truncated)?;
        self.0 = rest;
        Ok(array)
    }

    pub fn u32(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(*self.array()?))
    }

    /// Takes four bytes of length, and that many more.
    pub fn counted(&mut self) -> Result<&'a [u8]> {
        let len = self.u32()?;
        self.slice(len as usize)
    }

    pub fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.0)
    }

    pub fn finish(self) -> Result<()> {
        match self.0 {
            [] => Ok(()),
            _ => Err(trailing_bytes()),
        }
    }

    /// Reads the magic, the kind and the version.
    pub fn code(&mut self) -> Result<Code> {
        let code = Code::peek(self.0);
        if *self.array()? != MAGIC {
            return Err(Error::malformed(
                "this binary file was damaged by being copied as text",
            ));
        }
        match *self.array()? {
            [_, 0] => Err(Error::malformed("there is no version 0")),
            [kind, VERSION] => {
                code.ok_or_else(|| Error::malformed(format!("unknown kind of file {kind}")))
            }
            [_, version] => Err(Error::NewerVersion(version.into())),
        }
    }

    pub fn scheme(&mut self) -> Result<Scheme> {
        let &[id] = self.array()?;
        Scheme::with_id(id)
    }

    /// Reads the dimension that follows the scheme in a key or ring.
    pub fn key_type(&mut self, scheme: Scheme) -> Result<KeyType> {
        let &[dimension] = self.array()?;
        let given = dimension != 0 || scheme.info().max_dimension.is_some();
        KeyType::new(scheme, given.then_some(dimension))
    }
}

pub fn trailing_bytes() -> Error {
    Error::malformed("the file has extra bytes at its end")
}

/// A file's first bytes. Only keys and rings have a dimension among them.
pub fn preamble(code: Code, key_type: KeyType) -> Vec<u8> {
    let mut bytes = [
        &MAGIC[..],
        &[code as u8, VERSION, key_type.scheme.info().id],
    ]
    .concat();
    if code.has_dimension() {
        bytes.push(key_type.dimension().unwrap_or(0));
    }
    bytes
}
