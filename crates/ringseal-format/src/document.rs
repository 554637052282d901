//! What the files hold, whatever their form.

use std::{fmt, io::Write};

use ringseal_scheme::{
    LinkBy, RingDigest, Scope,
    internal::{Header, Parameters, Ring, Scheme, Seed, Statement},
};

use crate::{binary, encryption::Sealed, error::Error, json};

pub(crate) const VERSION: u8 = 1;
pub const MAX_KEY_FILE_LEN: usize = 64 << 10;
pub const MAX_NAME_LEN: usize = 255;

/// The schemes that a reader knows.
pub type Schemes<'a> = &'a [&'static dyn Scheme];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Json,
    Binary,
}

impl Form {
    /// The form of a file that starts with `bytes`, if it is one of ours at all.
    pub fn of(bytes: &[u8]) -> Self {
        if bytes.starts_with(&binary::MAGIC[..4]) {
            Self::Binary
        } else {
            Self::Json
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Binary => "binary",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    PublicKey,
    SecretKey,
    Ring,
    Signature,
}

impl Kind {
    /// As in a JSON file's `type`.
    pub fn name(self) -> &'static str {
        match self {
            Self::PublicKey => "public-key",
            Self::SecretKey => "secret-key",
            Self::Ring => "ring",
            Self::Signature => "signature",
        }
    }

    pub fn max_file_len(self) -> u64 {
        match self {
            Self::PublicKey | Self::SecretKey => MAX_KEY_FILE_LEN as u64,
            Self::Signature => 16 << 20,
            // The largest ring fits, even as indented JSON in UTF-16.
            Self::Ring => 16 << 30,
        }
    }

    pub(crate) fn check_len(self, len: u64) -> Result<(), Error> {
        if len > self.max_file_len() {
            return Err(Error::TooLarge { kind: self });
        }
        Ok(())
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name().replace('-', " "))
    }
}

/// A scheme with its parameters: what all keys of one ring share.
#[derive(Clone, Copy)]
pub struct KeyType {
    pub scheme: &'static dyn Scheme,
    pub parameters: Parameters,
}

impl KeyType {
    pub fn new(scheme: &'static dyn Scheme, dimension: Option<u8>) -> Result<Self, Error> {
        let parameters = scheme.info().parameters(dimension)?;
        Ok(Self { scheme, parameters })
    }

    /// What an `ssh-ed25519` key is in `scheme`, if it takes them.
    pub fn of_openssh(scheme: &'static dyn Scheme) -> Option<Self> {
        Self::new(scheme, None).ok().filter(|_| {
            scheme.info().foreign_keys == Some(ringseal_scheme::internal::ForeignKeys::Ed25519)
        })
    }

    pub fn key_len(self) -> usize {
        self.scheme.key_len(self.parameters)
    }
}

impl From<&Header> for KeyType {
    fn from(
        &Header {
            scheme, parameters, ..
        }: &Header,
    ) -> Self {
        Self { scheme, parameters }
    }
}

impl PartialEq for KeyType {
    fn eq(&self, other: &Self) -> bool {
        self.scheme.info().id == other.scheme.info().id && self.parameters == other.parameters
    }
}

impl fmt::Display for KeyType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.scheme.info().name)?;
        match self.parameters.dimension() {
            Some(dimension) => write!(f, " (dimension {dimension})"),
            None => Ok(()),
        }
    }
}

pub struct PublicKey {
    pub key_type: KeyType,
    pub key: Vec<u8>,
}

impl PublicKey {
    pub(crate) fn checked(key_type: KeyType, key: Vec<u8>) -> Result<Self, Error> {
        key_type.scheme.check_key(key_type.parameters, &key)?;
        Ok(Self { key_type, key })
    }
}

pub struct SecretKey {
    pub key_type: KeyType,
    pub secret: Secret,
}

pub enum Secret {
    Plain(Seed),
    Sealed(Sealed),
}

pub struct NamedRing {
    pub ring: Ring,
    /// One for each key, in the keys' order, each passed by [`check_name`].
    pub names: Vec<String>,
}

impl NamedRing {
    /// Gives `each` every member's name and key. See [`Ring::pass`] on what may be released.
    pub fn for_each_member<E: From<ringseal_scheme::Error>>(
        &self,
        mut each: impl FnMut(&str, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let key_len = self.ring.header().key_len();
        let mut names = self.names.iter();
        let mut outcome = Ok(());
        self.ring.pass(&mut |block| {
            if outcome.is_ok() {
                let mut members = block.chunks_exact(key_len).zip(&mut names);
                outcome = members.try_for_each(|(key, name)| each(name, key));
            }
            Ok(())
        })?;
        outcome
    }
}

pub fn check_name(name: &str) -> Result<(), Error> {
    if name.len() > MAX_NAME_LEN {
        return Err(Error::Limit(
            "a member's name is longer than the limit of 255 bytes",
        ));
    }
    Ok(())
}

pub struct Signature {
    pub scheme: &'static dyn Scheme,
    pub ring: RingDigest,
    pub statement: Statement,
    pub proof: Vec<u8>,
}

/// The `scope` that stands beside `link_by` in JSON.
pub fn scope_text(scope: &Scope) -> Option<String> {
    scope
        .as_text()
        .map(String::from)
        .or(scope.nonce().map(hex::encode))
}

/// The scope that JSON's `link_by` and `scope` describe.
pub fn scope_from_fields(link_by: &str, text: Option<&str>) -> Result<Scope, Error> {
    let fault = |cause: &str| Err(Error::malformed(cause));
    match (link_by, text) {
        ("ring", None) => Ok(Scope::ring()),
        ("key", None) => Ok(Scope::key()),
        ("message", None) => Ok(Scope::message()),
        ("scope", Some(text)) => Ok(Scope::text(text)?),
        ("none", Some(text)) => match hex::FromHex::from_hex(text) {
            Ok(nonce) => Ok(Scope::from_nonce(nonce)),
            Err(_) => fault("\"scope\" must be 64 hex digits when \"link_by\" is none"),
        },
        ("scope" | "none", None) => fault("the field \"scope\" is missing"),
        ("ring" | "key" | "message", Some(_)) => {
            fault("\"scope\" has no place beside this \"link_by\"")
        }
        _ => fault("\"link_by\" must be ring, scope, key, message or none"),
    }
}

/// The kinds of scope, in the order of their codes in a binary signature, from 1.
pub(crate) const LINK_CODES: [LinkBy; 5] = [
    LinkBy::Ring,
    LinkBy::Scope,
    LinkBy::Key,
    LinkBy::Message,
    LinkBy::None,
];

pub enum Document {
    PublicKey(PublicKey),
    SecretKey(SecretKey),
    Ring(NamedRing),
    Signature(Signature),
}

impl Document {
    /// Reads a whole file of any kind and form. A public key is checked by its scheme, and a ring's
    /// keys against its digest.
    pub fn parse(bytes: &[u8], schemes: Schemes) -> Result<Self, Error> {
        let document = match Form::of(bytes) {
            Form::Binary => binary::parse(bytes, schemes),
            Form::Json => json::parse(bytes, schemes),
        }?;
        document.kind().check_len(bytes.len() as u64)?;
        Ok(document)
    }

    /// Writes the file. For a secret key, `out` should have no buffer, which would keep a copy.
    pub fn write(&self, form: Form, out: &mut dyn Write) -> Result<(), Error> {
        match form {
            Form::Binary => binary::write(self, out),
            Form::Json => json::write(self, out),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::PublicKey(_) => Kind::PublicKey,
            Self::SecretKey(_) => Kind::SecretKey,
            Self::Ring(_) => Kind::Ring,
            Self::Signature(_) => Kind::Signature,
        }
    }

    /// A signature has no parameters of its own: its ring gives them.
    pub fn key_type(&self) -> KeyType {
        match self {
            Self::PublicKey(key) => key.key_type,
            Self::SecretKey(key) => key.key_type,
            Self::Ring(named) => named.ring.header().into(),
            Self::Signature(signature) => KeyType {
                scheme: signature.scheme,
                parameters: Parameters::default(),
            },
        }
    }

    /// The error for finding this where a file of another kind belongs.
    pub fn instead_of(&self, wanted: Kind) -> Error {
        Error::WrongKind {
            found: self.kind(),
            wanted,
        }
    }
}
