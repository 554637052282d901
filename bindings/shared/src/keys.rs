//! Keys, and signing.

use std::io::Read;

use blake3::Hasher;
use ringseal_core::{
    Error, Form, Kind, Message, MessageDigest, Passphrase, Pin, PublicKey, Reliance, Ring, Scheme,
    Scope, SecretKey, SignOptions, Source, StoredKey, extend::seed_of,
};
use serde::Deserialize;
use zeroize::Zeroizing;

use crate::{
    failure::{Failure, Result},
    files, options,
};

pub fn read_public(file: impl Read) -> Result<PublicKey> {
    Ok(PublicKey::read(Source::reader(file)?)?)
}

pub fn write_public(key: &PublicKey, options: &str) -> Result<Vec<u8>> {
    Ok(key.to_bytes(options::form(options, Kind::PublicKey)?)?)
}

pub fn generate(scheme: Option<&str>) -> Result<SecretKey> {
    let scheme = scheme.map_or(Ok(Scheme::default()), str::parse)?;
    scheme.check_sound(Reliance::Signatures)?;
    Ok(SecretKey::generate(scheme)?)
}

pub fn read_secret(file: impl Read, passphrase: Option<&[u8]>) -> Result<SecretKey> {
    let stored = StoredKey::read(Source::reader(file)?)?;
    Ok(stored.unlock(|| Passphrase::new(passphrase.ok_or(Error::PassphraseNeeded)?))?)
}

pub fn write_secret(
    key: &SecretKey,
    passphrase: Option<&[u8]>,
    options: &str,
) -> Result<Zeroizing<Vec<u8>>> {
    let form = options::form(options, Kind::SecretKey)?;
    let passphrase = passphrase.map(Passphrase::new).transpose()?;
    Ok(key.store(passphrase.as_ref())?.to_bytes(form)?)
}

pub fn derive_secret(key: &SecretKey, purpose: &str) -> Zeroizing<[u8; 32]> {
    let context = "ringseal 2027 packages: a secret for the caller's own purpose";
    let mut hasher = Zeroizing::new(blake3::Hasher::new_derive_key(context));
    hasher.update(seed_of(key).expose());
    Zeroizing::new(hasher.update(purpose.as_bytes()).finalize().into())
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Signing {
    scope: Option<String>,
    link_by: Option<String>,
    attach: bool,
    lower_strength: bool,
    format: Option<Form>,
}

impl Signing {
    fn scope(&self) -> Result<Scope> {
        let pin = Pin::from_names(self.link_by.as_deref(), self.scope.as_deref())?;
        Ok(pin.signing_scope()?)
    }

    fn detached(self, key: &SecretKey, ring: &Ring, message: MessageDigest) -> Result<Vec<u8>> {
        let (key, scope) = (signer(key, self.lower_strength), self.scope()?);
        let signature = key.sign_digest(ring, message, &scope, SignOptions::default())?;
        Ok(signature.to_bytes(self.format.unwrap_or(Kind::Signature.default_form()))?)
    }
}

pub fn sign(key: &SecretKey, ring: &Ring, message: impl Read, options: &str) -> Result<Vec<u8>> {
    let asked: Signing = options::parse(options)?;
    if !asked.attach {
        return asked.detached(key, ring, MessageDigest::of_reader(message)?);
    }
    let message = files::read(message, Message::MAX_KEPT_LEN as u64 + 1)?;
    let (key, scope) = (signer(key, asked.lower_strength), asked.scope()?);
    let signed = key.sign_attached(ring, &message, &scope, SignOptions::default())?;
    Ok(signed.to_bytes(asked.format.unwrap_or(Kind::SignedMessage.default_form()))?)
}

pub fn sign_hashed(
    key: &SecretKey,
    ring: &Ring,
    message: &Hasher,
    options: &str,
) -> Result<Vec<u8>> {
    let asked: Signing = options::parse(options)?;
    if asked.attach {
        return Err(Failure::usage("a hasher keeps no message to attach"));
    }
    let message = MessageDigest::from_bytes(message.finalize().into());
    asked.detached(key, ring, message)
}

pub(crate) fn signer(key: &SecretKey, lower_strength: bool) -> SecretKey {
    match lower_strength {
        true => key.clone().allow_lower_strength(),
        false => key.clone(),
    }
}
