//! The binary form. Numbers are little-endian.

use std::io::Write;

use ringseal_scheme::{
    LinkBy, MessageDigest, RingDigest, Scope,
    internal::{Scheme, Seed, Statement},
};
use zeroize::Zeroizing;

use crate::{
    document::{
        Document, KeyType, Kind, LINK_CODES, PublicKey, Schemes, Secret, SecretKey, Signature,
        VERSION,
    },
    encryption::{Costs, Sealed},
    error::Error,
    stored_ring::{self, StoredRing},
};

/// As in PNG, the bytes around the name show up a transfer that treats the file as text.
pub(crate) const MAGIC: [u8; 8] = *b"\x89RSL\r\n\x1a\n";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Code {
    PublicKey = 1,
    SecretKey = 2,
    EncryptedKey = 3,
    Ring = 4,
    Signature = 5,
    PreparedRing = 6,
}

impl Code {
    fn from_byte(byte: u8) -> Option<Self> {
        use Code::*;
        [
            PublicKey,
            SecretKey,
            EncryptedKey,
            Ring,
            Signature,
            PreparedRing,
        ]
        .into_iter()
        .find(|code| *code as u8 == byte)
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::PublicKey => Kind::PublicKey,
            Self::SecretKey | Self::EncryptedKey => Kind::SecretKey,
            Self::Ring | Self::PreparedRing => Kind::Ring,
            Self::Signature => Kind::Signature,
        }
    }
}

/// The kind that the start of a binary file claims.
pub(crate) fn peek_kind(start: &[u8]) -> Option<Kind> {
    Code::from_byte(*start.strip_prefix(&MAGIC)?.first()?).map(Code::kind)
}

/// The bytes not yet read.
pub(crate) struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn slice(&mut self, len: usize) -> Result<&'a [u8], Error> {
        self.0.split_off(..len).ok_or_else(Error::truncated)
    }

    pub fn array<const N: usize>(&mut self) -> Result<&'a [u8; N], Error> {
        let (array, rest) = self.0.split_first_chunk().ok_or_else(Error::truncated)?;
        self.0 = rest;
        Ok(array)
    }

    pub fn u32(&mut self) -> Result<u32, Error> {
        Ok(u32::from_le_bytes(*self.array()?))
    }

    pub fn finish(self) -> Result<(), Error> {
        match self.0 {
            [] => Ok(()),
            _ => Err(stored_ring::trailing_bytes()),
        }
    }

    /// Reads the magic, the kind, the version and the scheme.
    pub fn preamble(&mut self, schemes: Schemes) -> Result<(Code, &'static dyn Scheme), Error> {
        if *self.array()? != MAGIC {
            return Err(Error::malformed(
                "this binary file was damaged by being copied as text",
            ));
        }
        let &[kind, version, id] = self.array()?;
        match version {
            0 => return Err(Error::malformed("there is no version 0")),
            VERSION => {}
            _ => return Err(Error::NewerVersion(version.into())),
        }
        let code = Code::from_byte(kind);
        let code = code.ok_or_else(|| Error::malformed(format!("unknown kind of file {kind}")))?;
        let scheme = schemes.iter().find(|scheme| scheme.info().id == id);
        Ok((
            code,
            *scheme.ok_or_else(|| Error::UnknownScheme(format!("number {id}")))?,
        ))
    }

    /// Reads the parameters that follow the preamble of a key or ring.
    pub fn key_type(&mut self, scheme: &'static dyn Scheme) -> Result<KeyType, Error> {
        let &[dimension] = self.array()?;
        let given = dimension != 0 || scheme.info().max_dimension.is_some();
        KeyType::new(scheme, given.then_some(dimension))
    }
}

pub(crate) fn preamble(code: Code, KeyType { scheme, parameters }: KeyType) -> Vec<u8> {
    let mut bytes = [&MAGIC[..], &[code as u8, VERSION, scheme.info().id]].concat();
    if code != Code::Signature {
        bytes.push(parameters.dimension().unwrap_or(0));
    }
    bytes
}

pub(crate) fn parse(bytes: &[u8], schemes: Schemes) -> Result<Document, Error> {
    let mut cursor = Cursor(bytes);
    let (code, scheme) = cursor.preamble(schemes)?;
    match code {
        Code::Ring | Code::PreparedRing => StoredRing::from_bytes(bytes, schemes)?
            .with_names()
            .map(Document::Ring),
        Code::Signature => signature(cursor, scheme).map(Document::Signature),
        Code::PublicKey => {
            let key_type = cursor.key_type(scheme)?;
            let key = cursor.slice(key_type.key_len())?.to_vec();
            cursor.finish()?;
            PublicKey::checked(key_type, key).map(Document::PublicKey)
        }
        Code::SecretKey | Code::EncryptedKey => {
            let key_type = cursor.key_type(scheme)?;
            let secret = match code {
                Code::SecretKey => Secret::Plain(Seed::from_bytes(cursor.array()?)),
                _ => Secret::Sealed(Sealed {
                    costs: Costs::new(cursor.u32()?, cursor.u32()?, cursor.u32()?)?,
                    salt: *cursor.array()?,
                    nonce: *cursor.array()?,
                    ciphertext: *cursor.array()?,
                    tag: *cursor.array()?,
                }),
            };
            cursor.finish()?;
            Ok(Document::SecretKey(SecretKey { key_type, secret }))
        }
    }
}

fn signature(mut cursor: Cursor, scheme: &'static dyn Scheme) -> Result<Signature, Error> {
    let ring = RingDigest::from_bytes(*cursor.array()?);
    let message = MessageDigest::from_bytes(*cursor.array()?);
    let &[code, low, high] = cursor.array()?;
    let detail = cursor.slice(u16::from_le_bytes([low, high]).into())?;
    let fault = || Error::malformed("the signature's scope is malformed");
    let scope = match (LINK_CODES.get(usize::from(code).wrapping_sub(1)), detail) {
        (Some(LinkBy::Ring), []) => Scope::ring(),
        (Some(LinkBy::Key), []) => Scope::key(),
        (Some(LinkBy::Message), []) => Scope::message(),
        (Some(LinkBy::Scope), _) => Scope::text(str::from_utf8(detail).map_err(|_| fault())?)?,
        (Some(LinkBy::None), _) => Scope::from_nonce(detail.try_into().map_err(|_| fault())?),
        _ => return Err(fault()),
    };
    let statement = Statement { scope, message };
    Ok(Signature {
        scheme,
        ring,
        statement,
        proof: cursor.0.to_vec(),
    })
}

/// All of an encrypted key's file before the ciphertext. The cipher authenticates it in either form.
pub(crate) fn sealed_header(key_type: KeyType, sealed: &Sealed) -> Vec<u8> {
    let costs = [
        sealed.costs.memory_kib(),
        sealed.costs.passes(),
        sealed.costs.lanes(),
    ];
    let costs = costs.map(u32::to_le_bytes);
    let preamble = preamble(Code::EncryptedKey, key_type);
    [&preamble, costs.as_flattened(), &sealed.salt, &sealed.nonce].concat()
}

pub(crate) fn write(document: &Document, out: &mut dyn Write) -> Result<(), Error> {
    let key_type = document.key_type();
    let start = |code| preamble(code, key_type);
    let bytes = match document {
        Document::Ring(named) => return stored_ring::write(named, out),
        Document::PublicKey(public) => [&start(Code::PublicKey)[..], &public.key].concat(),
        Document::SecretKey(key) => match &key.secret {
            Secret::Plain(seed) => [&start(Code::SecretKey)[..], seed.expose()].concat(),
            Secret::Sealed(sealed) => [
                &sealed_header(key_type, sealed)[..],
                &sealed.ciphertext,
                &sealed.tag,
            ]
            .concat(),
        },
        Document::Signature(signature) => {
            let Statement { scope, message } = &signature.statement;
            let index = LINK_CODES.iter().position(|kind| *kind == scope.link_by());
            let index = index.ok_or(ringseal_scheme::Error::UnsupportedScope(scope.link_by()))?;
            let text = scope.as_text().map(str::as_bytes);
            let detail = text
                .or(scope.nonce().map(|nonce| &nonce[..]))
                .unwrap_or_default();
            [
                &start(Code::Signature)[..],
                signature.ring.as_bytes(),
                message.as_bytes(),
                &[index as u8 + 1],
                &(detail.len() as u16).to_le_bytes(),
                detail,
                &signature.proof,
            ]
            .concat()
        }
    };
    Ok(out.write_all(&Zeroizing::new(bytes))?)
}
