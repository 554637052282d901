//! A secret key's file, which may need a passphrase.

use std::{fmt, io::Write};

use ringseal_scheme::internal::Seed;
use serde_json::value::RawValue;
use zeroize::Zeroizing;

use super::{
    encryption::Sealed,
    passphrase::Passphrase,
    secret::{SecretKey, not_of_type, seed_from_hex},
};
use crate::{
    error::{Error, Result},
    foreign::{self, ForeignSecret},
    format::{
        self, Body, Code, Codec, Fields, Object, Source, key_type_field, must_be, preamble, to_json,
    },
    kind::{ForeignFile, Form, Kind, SECRET_FILE_CAPACITY},
    scheme::KeyType,
};

/// A secret key as it is kept: one of ringseal's files, plain or encrypted, or a private key that
/// OpenSSH or OpenSSL wrote.
pub struct StoredKey(Stored);

enum Stored {
    Plain(KeyType, Seed),
    Sealed(KeyType, Sealed),
    Foreign(ForeignFile, ForeignSecret),
}

impl StoredKey {
    /// Reads a file in any form. It needs no passphrase.
    pub fn read(source: Source) -> Result<Self> {
        match source.foreign_file()? {
            Some(file) if file.is_secret() => Ok(Self(Stored::Foreign(
                file,
                foreign::secret_key(source, file)?,
            ))),
            Some(_) => Err(Error::WrongKind {
                found: Kind::PublicKey,
                wanted: Kind::SecretKey,
            }),
            None => Ok(format::read(source)?.0),
        }
    }

    /// [`StoredKey::read`] for ringseal's own files alone. It also says which form the file was in.
    pub fn read_own(source: Source) -> Result<(Self, Form)> {
        format::read(source)
    }

    /// [`StoredKey::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }

    /// The bytes of its file, which are wiped on drop. Another tool's key is never written.
    pub fn to_bytes(&self, form: Form) -> Result<Zeroizing<Vec<u8>>> {
        let mut bytes = Zeroizing::new(Vec::with_capacity(SECRET_FILE_CAPACITY));
        self.write(form, &mut *bytes).map(|()| bytes)
    }

    /// Writes its file. `out` should have no buffer, which would keep a copy.
    pub fn write(&self, form: Form, mut out: impl Write) -> Result<()> {
        format::write(self, form, &mut out)
    }

    /// Its scheme and dimension, unless it is another tool's.
    pub fn key_type(&self) -> Option<KeyType> {
        match self.0 {
            Stored::Plain(key_type, _) | Stored::Sealed(key_type, _) => Some(key_type),
            Stored::Foreign(..) => None,
        }
    }

    /// Whether [`StoredKey::unlock`] will ask for a passphrase.
    pub fn is_encrypted(&self) -> bool {
        matches!(
            self.0,
            Stored::Sealed(..) | Stored::Foreign(_, ForeignSecret::Encrypted { .. })
        )
    }

    /// What one guess at the passphrase costs, if it is ringseal's own and has one: Argon2's
    /// `memory_kib`, `passes` and `lanes`.
    pub fn costs(&self) -> Option<[(&'static str, u32); 3]> {
        match &self.0 {
            Stored::Sealed(_, sealed) => Some(sealed.costs()),
            _ => None,
        }
    }

    /// Fails if the file already shows that no ring of this type can hold the key, so that nobody
    /// is asked for a passphrase in vain.
    pub fn check_fits(&self, ring: KeyType) -> Result<()> {
        let fits = match &self.0 {
            Stored::Foreign(_, secret) => (ring.foreign_keys())
                .is_some_and(|wanted| secret.algorithm().is_none_or(|found| found == wanted)),
            _ => self.key_type() == Some(ring),
        };
        fits.then_some(()).ok_or_else(|| not_of_type(ring))
    }

    /// Opens the key, and calls `passphrase` only if it is encrypted.
    pub fn unlock<E: From<Error>>(
        &self,
        passphrase: impl FnOnce() -> Result<Passphrase, E>,
    ) -> Result<SecretKey, E> {
        Ok(match &self.0 {
            Stored::Plain(key_type, seed) => SecretKey::new(*key_type, seed.clone()),
            Stored::Sealed(key_type, sealed) => {
                let seed = sealed.open(&encrypted_start(*key_type), &passphrase()?)?;
                SecretKey::new(*key_type, seed)
            }
            Stored::Foreign(_, ForeignSecret::Plain(key)) => SecretKey::from_foreign(key.clone())?,
            Stored::Foreign(_, ForeignSecret::Encrypted { open, .. }) => {
                SecretKey::from_foreign(open(passphrase()?.as_typed())?)?
            }
        })
    }
}

impl SecretKey {
    /// Reads a key file that is not encrypted. For any other, use [`StoredKey::unlock`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        StoredKey::from_bytes(bytes)?.unlock(|| Err(Error::PassphraseNeeded))
    }

    /// The key as a file, encrypted if there is a `passphrase`.
    pub fn store(&self, passphrase: Option<&Passphrase>) -> Result<StoredKey> {
        if self.foreign.is_some() {
            let refusal = "another tool's key stays in that tool's file";
            return Err(Error::Unsupported(refusal.into()));
        }
        Ok(StoredKey(match passphrase {
            Some(passphrase) => {
                let start = encrypted_start(self.key_type);
                let sealed = Sealed::seal(&start, &self.seed, passphrase)?;
                Stored::Sealed(self.key_type, sealed)
            }
            None => Stored::Plain(self.key_type, self.seed.clone()),
        }))
    }
}

impl fmt::Debug for StoredKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("StoredKey(..)")
    }
}

impl Codec for StoredKey {
    const KIND: Kind = Kind::SecretKey;

    fn decode(body: Body) -> Result<Self> {
        Ok(Self(match body {
            Body::Binary(Code::SecretKey, scheme, cursor) => {
                Stored::Plain(cursor.key_type(scheme)?, Seed::from_bytes(cursor.array()?))
            }
            Body::Binary(_, scheme, cursor) => {
                Stored::Sealed(cursor.key_type(scheme)?, Sealed::from_binary(cursor)?)
            }
            Body::Json(_, scheme, fields) => {
                let key_type = key_type_field(fields, scheme)?;
                match fields.take("encrypted", "an object")? {
                    Some(fields) => Stored::Sealed(key_type, Sealed::from_json(fields)?),
                    None => Stored::Plain(key_type, seed_field(fields)?),
                }
            }
            other => return Err(other.instead_of(Self::KIND)),
        }))
    }

    fn write_binary(&self, out: &mut dyn Write) -> Result<()> {
        let bytes = match &self.0 {
            Stored::Plain(key_type, seed) => {
                [&preamble(Code::SecretKey, *key_type)[..], seed.expose()].concat()
            }
            Stored::Sealed(key_type, sealed) => sealed.to_binary(&encrypted_start(*key_type)),
            Stored::Foreign(file, _) => return Err(Error::Foreign(*file)),
        };
        Ok(out.write_all(&Zeroizing::new(bytes))?)
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let json = match &self.0 {
            Stored::Plain(key_type, seed) => {
                // As a string, each digit would index serde's table of escapes.
                let mut quoted = Zeroizing::new([b'"'; 66]);
                base16ct::lower::encode(seed.expose(), &mut quoted[1..])
                    .expect("two digits a byte");
                let seed: &RawValue = serde_json::from_slice(&*quoted).expect("a string");
                to_json(Code::SecretKey, *key_type, &[("seed", seed)])
            }
            Stored::Sealed(key_type, sealed) => {
                let fields = sealed.json_fields();
                to_json(
                    Code::SecretKey,
                    *key_type,
                    &[("encrypted", Object(&fields))],
                )
            }
            Stored::Foreign(file, _) => return Err(Error::Foreign(*file)),
        };
        Ok(out.write_all(&Zeroizing::new(json))?)
    }
}

fn encrypted_start(key_type: KeyType) -> Vec<u8> {
    preamble(Code::EncryptedKey, key_type)
}

/// Decodes the digits where they lie, since unescaping them would leave a copy.
fn seed_field(fields: &mut Fields) -> Result<Seed> {
    let raw: Option<&RawValue> = fields.take("seed", "64 hex digits")?;
    let digits = raw.and_then(|raw| raw.get().strip_prefix('"')?.strip_suffix('"'));
    let seed = digits.and_then(|digits| seed_from_hex(digits.as_bytes().trim_ascii()));
    seed.ok_or_else(|| must_be("seed", "64 hex digits"))
}
