//! Any of ringseal's files that has all three forms.

use std::io::Write;

use crate::{
    claim::Claim,
    error::{Error, Result},
    format::{self, Body, Codec, Source},
    keys::{PublicKey, StoredKey},
    kind::{Form, Kind},
    ring::Ring,
    scheme::Scheme,
    signature::Signature,
};

/// A file whose kind is not known beforehand.
#[derive(Debug)]
#[non_exhaustive]
pub enum Document {
    /// A public key.
    PublicKey(PublicKey),
    /// One of ringseal's own secret keys, plain or encrypted.
    SecretKey(StoredKey),
    /// A ring, which has been [checked](Ring::check).
    Ring(Ring),
    /// A signature, with or without its message.
    Signature(Signature),
    /// A claim.
    Claim(Claim),
}

impl Document {
    /// Reads a file, and says which form it was in. Another of ringseal's files is
    /// [`Error::NotADocument`], and another tool's key is [`Error::Foreign`].
    pub fn read(source: Source) -> Result<(Self, Form)> {
        format::decode(source, Kind::Ring, format::as_text, Self::decode)
    }

    fn decode(body: Body) -> Result<Self> {
        match body.kind() {
            Kind::PublicKey => PublicKey::decode(body).map(Self::PublicKey),
            Kind::SecretKey => StoredKey::decode(body).map(Self::SecretKey),
            Kind::Signature | Kind::SignedMessage => Signature::decode(body).map(Self::Signature),
            Kind::Claim => Claim::decode(body).map(Self::Claim),
            Kind::Ring => {
                Ring::decode(body).and_then(|ring| ring.check().map(|()| Self::Ring(ring)))
            }
            other => Err(Error::NotADocument(other)),
        }
    }

    /// Writes the file. For a secret key, `out` should have no buffer, which would keep a copy.
    pub fn write(&self, form: Form, out: impl Write) -> Result<()> {
        match self {
            Self::PublicKey(key) => key.write(form, out),
            Self::SecretKey(key) => key.write(form, out),
            Self::Ring(ring) => ring.write(form, out),
            Self::Signature(signature) => signature.write(form, out),
            Self::Claim(claim) => claim.write(form, out),
        }
    }

    /// What it holds.
    pub fn kind(&self) -> Kind {
        match self {
            Self::PublicKey(_) => Kind::PublicKey,
            Self::SecretKey(_) => Kind::SecretKey,
            Self::Ring(_) => Kind::Ring,
            Self::Signature(signature) => signature.kind(),
            Self::Claim(_) => Kind::Claim,
        }
    }

    /// Its scheme. Only another tool's secret key has none.
    pub fn scheme(&self) -> Option<Scheme> {
        Some(match self {
            Self::PublicKey(key) => key.key_type().scheme(),
            Self::SecretKey(key) => key.key_type()?.scheme(),
            Self::Ring(ring) => ring.scheme(),
            Self::Signature(signature) => signature.scheme(),
            Self::Claim(claim) => claim.scheme(),
        })
    }
}
