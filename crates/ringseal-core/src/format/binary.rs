//! The binary form's first bytes, and reading the rest. Numbers are little-endian.

use crate::{
    error::{Error, Result},
    kind::{Kind, OtherKind, other_kinds},
    scheme::{KeyType, Scheme},
};

/// As in PNG, the bytes around the name show up a transfer that treats the file as text.
pub const MAGIC: [u8; 8] = *b"\x89RSL\r\n\x1a\n";
pub const VERSION: u8 = 1;

/// The byte after the magic.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Code {
    PublicKey,
    SecretKey,
    EncryptedKey,
    Ring,
    Signature,
    PreparedRing,
    SignedMessage,
    Claim,
    Other(u8, &'static OtherKind),
}

impl Code {
    /// This crate's own, in the order of their bytes, from 1.
    pub(super) const OWN: [Self; 8] = [
        Self::PublicKey,
        Self::SecretKey,
        Self::EncryptedKey,
        Self::Ring,
        Self::Signature,
        Self::PreparedRing,
        Self::SignedMessage,
        Self::Claim,
    ];

    /// The one that the start of a binary file states.
    pub(crate) fn peek(start: &[u8]) -> Option<Self> {
        let byte = *start.strip_prefix(&MAGIC)?.first()?;
        let own = Self::OWN.get(usize::from(byte).checked_sub(1)?).copied();
        let other = || other_kinds().find(|kind| kind.codes.contains(&byte));
        own.or_else(|| Some(Self::Other(byte, other()?)))
    }

    fn byte(self) -> u8 {
        match self {
            Self::Other(byte, _) => byte,
            _ => 1 + Self::OWN.iter().take_while(|own| **own != self).count() as u8,
        }
    }

    pub(super) fn has_dimension(self) -> bool {
        matches!(self.kind(), Kind::PublicKey | Kind::SecretKey | Kind::Ring)
    }

    /// What such a file holds.
    pub fn kind(self) -> Kind {
        match self {
            Self::PublicKey => Kind::PublicKey,
            Self::SecretKey | Self::EncryptedKey => Kind::SecretKey,
            Self::Ring | Self::PreparedRing => Kind::Ring,
            Self::Signature => Kind::Signature,
            Self::SignedMessage => Kind::SignedMessage,
            Self::Claim => Kind::Claim,
            Self::Other(_, other) => Kind::Other(other),
        }
    }
}

/// Whether a file is in the binary form, even a damaged one.
pub fn is_binary(start: &[u8]) -> bool {
    start.starts_with(&MAGIC[..4])
}

/// The bytes of a binary file that are not yet read. Reading past their end is an error.
pub struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    /// Takes `len` bytes.
    pub fn slice(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).ok_or_else(Error::truncated)
    }

    /// Takes `N` bytes.
    pub fn array<const N: usize>(&mut self) -> Result<&'a [u8; N]> {
        let (array, rest) = self.0.split_first_chunk().ok_or_else(Error::truncated)?;
        self.0 = rest;
        Ok(array)
    }

    /// Takes a number.
    pub fn u32(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(*self.array()?))
    }

    /// Takes four bytes of length, and that many more.
    pub fn counted(&mut self) -> Result<&'a [u8]> {
        let len = self.u32()?;
        self.slice(len as usize)
    }

    /// Takes all that is left.
    pub fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.0)
    }

    /// Fails if anything is left.
    pub fn finish(self) -> Result<()> {
        match self.0 {
            [] => Ok(()),
            _ => Err(trailing_bytes()),
        }
    }

    /// Takes the magic, the kind's byte and the version, and gives that byte.
    pub fn kind_byte(&mut self) -> Result<u8> {
        self.code().map(Code::byte)
    }

    pub(crate) fn code(&mut self) -> Result<Code> {
        let code = Code::peek(self.0);
        if *self.array()? != MAGIC {
            return Err(Error::malformed(
                "this binary file was damaged by being copied as text",
            ));
        }
        let newest = match code {
            Some(Code::Other(_, other)) => other.version,
            _ => VERSION,
        };
        match *self.array()? {
            [_, 0] => Err(Error::malformed("there is no version 0")),
            [kind, version] if version <= newest => {
                code.ok_or_else(|| Error::malformed(format!("unknown kind of file {kind}")))
            }
            [_, version] => Err(Error::NewerVersion(version.into())),
        }
    }

    /// Takes a scheme's byte.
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
pub(crate) fn preamble(code: Code, key_type: KeyType) -> Vec<u8> {
    let mut bytes = [
        &MAGIC[..],
        &[code.byte(), VERSION, key_type.scheme.info().id],
    ]
    .concat();
    if code.has_dimension() {
        bytes.push(key_type.dimension().unwrap_or(0));
    }
    bytes
}
