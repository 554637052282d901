//! Keys, and signing.

use std::io::Read;

use ringseal_core::{
    self as core, Error, Kind, Message, MessageDigest, Passphrase, Pin, Scheme, SignOptions,
    Source, StoredKey,
};
use serde::Deserialize;
use zeroize::Zeroizing;

use crate::{
    failure::{Failure, Result},
    files,
    hasher::Hasher,
    options,
    ring::Ring,
};

pub struct PublicKey(pub(crate) core::PublicKey);

impl PublicKey {
    pub fn read(file: impl Read) -> Result<Self> {
        Ok(Self(core::PublicKey::read(Source::reader(file)?)?))
    }

    pub fn write(&self, options: &str) -> Result<Vec<u8>> {
        Ok(self.0.to_bytes(options::form(options, Kind::PublicKey)?)?)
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
    #[serde(default)]
    lower_strength: bool,
    format: Option<String>,
}

impl Signing {
    fn pin(&self) -> Result<Pin> {
        Ok(Pin::from_names(
            self.link_by.as_deref(),
            self.scope.as_deref(),
        )?)
    }
}

impl SecretKey {
    pub fn generate(scheme: Option<&str>) -> Result<Self> {
        let scheme = scheme.map_or(Ok(Scheme::default()), str::parse)?;
        scheme.check_sound(core::Reliance::Signatures)?;
        Ok(Self(core::SecretKey::generate(scheme)?))
    }

    pub fn read(file: impl Read, passphrase: Option<&[u8]>) -> Result<Self> {
        let stored = StoredKey::read(Source::reader(file)?)?;
        let key = stored.unlock(|| Passphrase::new(passphrase.ok_or(Error::PassphraseNeeded)?))?;
        Ok(Self(key))
    }

    pub fn write(&self, passphrase: Option<&[u8]>, options: &str) -> Result<Zeroizing<Vec<u8>>> {
        let form = options::form(options, Kind::SecretKey)?;
        let passphrase = passphrase.map(Passphrase::new).transpose()?;
        Ok(self.0.store(passphrase.as_ref())?.to_bytes(form)?)
    }

    pub fn public_key(&self) -> Result<PublicKey> {
        Ok(PublicKey(self.0.public_key()?))
    }

    pub fn derive_secret(&self, purpose: &str) -> Zeroizing<[u8; 32]> {
        let context = "ringseal 2027 packages: a secret for the caller's own purpose";
        let mut hasher = Zeroizing::new(blake3::Hasher::new_derive_key(context));
        hasher.update(core::extend::seed_of(&self.0).expose());
        Zeroizing::new(hasher.update(purpose.as_bytes()).finalize().into())
    }

    pub fn sign(&self, Ring(ring): &Ring, message: impl Read, options: &str) -> Result<Vec<u8>> {
        let asked: Signing = options::parse(options)?;
        if !asked.attach {
            return self.sign_digest(ring, MessageDigest::of_reader(message)?, asked);
        }
        let message = files::read(message, Message::MAX_KEPT_LEN as u64 + 1)?;
        let (key, scope) = (
            self.signer(asked.lower_strength),
            asked.pin()?.signing_scope()?,
        );
        let signed = key.sign_attached(ring, &message, &scope, SignOptions::default())?;
        Ok(signed.to_bytes(options::form_named(asked.format, Kind::SignedMessage)?)?)
    }

    pub fn sign_hashed(
        &self,
        Ring(ring): &Ring,
        message: &Hasher,
        options: &str,
    ) -> Result<Vec<u8>> {
        let asked: Signing = options::parse(options)?;
        if asked.attach {
            return Err(Failure::usage("a hasher keeps no message to attach"));
        }
        self.sign_digest(ring, message.digest(), asked)
    }

    fn sign_digest(
        &self,
        ring: &core::Ring,
        message: MessageDigest,
        asked: Signing,
    ) -> Result<Vec<u8>> {
        let (key, scope) = (
            self.signer(asked.lower_strength),
            asked.pin()?.signing_scope()?,
        );
        let signature = key.sign_digest(ring, message, &scope, SignOptions::default())?;
        Ok(signature.to_bytes(options::form_named(asked.format, Kind::Signature)?)?)
    }

    pub(crate) fn signer(&self, lower_strength: bool) -> core::SecretKey {
        match lower_strength {
            true => self.0.clone().allow_lower_strength(),
            false => self.0.clone(),
        }
    }
}
