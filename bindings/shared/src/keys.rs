//! Keys, and signing.

use std::io::Read;

use ringseal_core::{
    self as core, Error, Form, Message, MessageDigest, Passphrase, Pin, Scheme, SignOptions,
    Source, StoredKey,
};
use serde::Deserialize;
use zeroize::Zeroizing;

use crate::{Listener, failure::Result, files, options, ring::Ring};

pub struct PublicKey(pub(crate) core::PublicKey);

impl PublicKey {
    pub fn read(file: impl Read) -> Result<Self> {
        Ok(Self(core::PublicKey::read(Source::reader(file)?)?))
    }

    pub fn write(&self, options: &str) -> Result<Vec<u8>> {
        Ok(self.0.to_bytes(options::form(options, Form::Json)?)?)
    }

    pub fn scheme(&self) -> &'static str {
        self.0.key_type().scheme().name()
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint().to_string()
    }
}

pub struct SecretKey(pub(crate) core::SecretKey);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Signing {
    scope: Option<String>,
    link_by: Option<String>,
    #[serde(default)]
    attach: bool,
    format: Option<String>,
}

impl SecretKey {
    pub fn generate(scheme: Option<&str>) -> Result<Self> {
        let scheme = scheme.map_or(Ok(Scheme::default()), str::parse)?;
        scheme.check_sound(core::Reliance::Signatures)?;
        Ok(Self(core::SecretKey::generate(scheme)?))
    }

    pub fn read(file: impl Read, passphrase: Option<&[u8]>, to: &impl Listener) -> Result<Self> {
        let stored = StoredKey::read(Source::reader(file)?)?;
        let key = stored.unlock(|| Passphrase::new(passphrase.ok_or(Error::PassphraseNeeded)?))?;
        key.warning().into_iter().for_each(|each| to.warn(each));
        Ok(Self(key))
    }

    pub fn write(&self, passphrase: Option<&[u8]>, options: &str) -> Result<Zeroizing<Vec<u8>>> {
        let form = options::form(options, Form::Json)?;
        let passphrase = passphrase.map(Passphrase::new).transpose()?;
        Ok(self.0.store(passphrase.as_ref())?.to_bytes(form)?)
    }

    pub fn public_key(&self) -> Result<PublicKey> {
        Ok(PublicKey(self.0.public_key()?))
    }

    pub fn sign(&self, Ring(ring): &Ring, message: impl Read, options: &str) -> Result<Vec<u8>> {
        let asked: Signing = options::parse(options)?;
        let pin = Pin::from_names(asked.link_by.as_deref(), asked.scope.as_deref())?;
        let usual = if asked.attach {
            Form::Armor
        } else {
            Form::Json
        };
        let (scope, form) = (
            pin.signing_scope()?,
            options::form_named(asked.format, usual)?,
        );
        let how = SignOptions::default();
        let signature = if asked.attach {
            let message = files::read(message, Message::MAX_KEPT_LEN as u64 + 1)?;
            self.0.sign_attached(ring, &message, &scope, how)
        } else {
            (self.0).sign_digest(ring, MessageDigest::of_reader(message)?, &scope, how)
        };
        Ok(signature?.to_bytes(form)?)
    }
}
