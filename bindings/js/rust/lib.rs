//! Exports `ringseal-bindings` to the TypeScript in `../src`, which is the public face.

mod host;

use std::mem;

use host::{Call, Reader, Result};
use ringseal_bindings::{self as shared, KeySet, keys, ring};
use wasm_bindgen::prelude::*;
use zeroize::Zeroizing;

#[wasm_bindgen(start)]
fn start() {
    shared::define_kinds();
}

#[wasm_bindgen]
pub fn escape(text: Reader) -> Result<String> {
    Ok(shared::escape(text)?)
}

#[wasm_bindgen]
pub struct Described(shared::Described);

#[wasm_bindgen]
impl Described {
    pub fn json(&self) -> String {
        self.0.json.clone()
    }

    pub fn into_file(self) -> Vec<u8> {
        self.0.file
    }
}

#[wasm_bindgen]
pub struct Keyed(shared::Keyed);

#[wasm_bindgen]
impl Keyed {
    /// Lent to `call`, as in [`SecretKey::write`].
    pub fn key(&self, call: &Call) -> JsValue {
        call.copy(&self.0.key)
    }

    pub fn into_made(self) -> Described {
        Described(self.0.made)
    }
}

#[wasm_bindgen]
pub fn generate_trustee_key(passphrase: Option<Vec<u8>>, options: &str) -> Result<Keyed> {
    let passphrase = Zeroizing::new(passphrase);
    Ok(Keyed(shared::generate_trustee_key(
        passphrase.as_deref(),
        options,
    )?))
}

#[wasm_bindgen]
pub fn inspect_trustee_key(file: Reader) -> Result<String> {
    Ok(shared::inspect_trustee_key(file)?)
}

#[wasm_bindgen]
pub struct PublicKey(shared::PublicKey);

#[wasm_bindgen]
impl PublicKey {
    pub fn read(file: Reader) -> Result<Self> {
        Ok(Self(keys::read_public(file)?))
    }

    pub fn write(&self, options: &str) -> Result<Vec<u8>> {
        Ok(keys::write_public(&self.0, options)?)
    }

    pub fn scheme(&self) -> String {
        self.0.key_type().scheme().name().into()
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint().to_string()
    }
}

#[wasm_bindgen]
pub struct SecretKey(shared::SecretKey);

#[wasm_bindgen]
impl SecretKey {
    pub fn generate(scheme: Option<String>) -> Result<Self> {
        Ok(Self(keys::generate(scheme.as_deref())?))
    }

    pub fn read(file: Reader, passphrase: Option<Vec<u8>>) -> Result<Self> {
        let passphrase = Zeroizing::new(passphrase);
        Ok(Self(keys::read_secret(file, passphrase.as_deref())?))
    }

    /// Lends the file to `call`, since bytes that are returned are freed without being wiped.
    pub fn write(
        &self,
        passphrase: Option<Vec<u8>>,
        options: &str,
        call: &Call,
    ) -> Result<JsValue> {
        let passphrase = Zeroizing::new(passphrase);
        let file = keys::write_secret(&self.0, passphrase.as_deref(), options)?;
        Ok(call.copy(&file))
    }

    pub fn public_key(&self) -> Result<PublicKey> {
        Ok(PublicKey(self.0.public_key()?))
    }

    pub fn derive_secret(&self, purpose: &str, call: &Call) -> JsValue {
        call.copy(&*keys::derive_secret(&self.0, purpose))
    }

    pub fn sign(&self, ring: &Ring, message: Reader, options: &str) -> Result<Vec<u8>> {
        Ok(keys::sign(&self.0, &ring.0, message, options)?)
    }

    pub fn sign_hashed(&self, ring: &Ring, message: &Hasher, options: &str) -> Result<Vec<u8>> {
        Ok(keys::sign_hashed(&self.0, &ring.0, &message.0, options)?)
    }
}

/// A message that arrives in pieces, for a caller who cannot wait for the next one inside a call.
#[wasm_bindgen]
#[derive(Default)]
pub struct Hasher(shared::Hasher);

#[wasm_bindgen]
impl Hasher {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn update(&mut self, piece: Reader) -> Result<()> {
        self.0.update_reader(piece)?;
        Ok(())
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Members(Vec<KeySet>);

#[wasm_bindgen]
impl Members {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: &str, key: &PublicKey) {
        self.0.push(KeySet::key(name, key.0.clone()));
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(shared::Files);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: &str, file: Reader, message: Option<Reader>) -> Result<()> {
        Ok(self.0.add(name, file, message)?)
    }

    pub fn add_choice(&mut self, message: Reader) -> Result<()> {
        Ok(self.0.add_choice(message)?)
    }
}

#[wasm_bindgen]
pub struct Ring(shared::Ring);

#[wasm_bindgen]
impl Ring {
    pub fn build(members: &mut Members, options: &str, call: &Call) -> Result<Self> {
        Ok(Self(ring::build(mem::take(&mut members.0), options, call)?))
    }

    pub fn read(file: Reader, options: &str) -> Result<Self> {
        Ok(Self(ring::read(file, options)?))
    }

    pub fn write(&self, options: &str) -> Result<Vec<u8>> {
        Ok(ring::write(&self.0, options)?)
    }

    pub fn digest(&self) -> String {
        self.0.digest().to_string()
    }

    pub fn scheme(&self) -> String {
        self.0.scheme().name().into()
    }

    pub fn size(&self) -> usize {
        self.0.members()
    }

    pub fn members(&self) -> Result<String> {
        Ok(ring::members(&self.0)?)
    }

    pub fn contains(&self, key: &PublicKey) -> Result<bool> {
        Ok(self.0.contains(&key.0)?)
    }

    pub fn check(
        &self,
        people: &mut Files,
        keys: &Files,
        options: &str,
        call: &Call,
    ) -> Result<String> {
        let people = mem::take(&mut people.0);
        Ok(ring::check(&self.0, people, &keys.0, options, call)?)
    }

    pub fn verify(&self, message: Reader, signature: Reader, options: &str) -> Result<String> {
        Ok(ring::verify(&self.0, message, signature, options)?)
    }

    pub fn verify_hashed(
        &self,
        message: &Hasher,
        signature: Reader,
        options: &str,
    ) -> Result<String> {
        Ok(ring::verify_hashed(
            &self.0, &message.0, signature, options,
        )?)
    }

    pub fn open(&self, file: Reader, options: &str) -> Result<Described> {
        Ok(Described(ring::open(&self.0, file, options)?))
    }

    pub fn link(&self, first: Reader, second: Reader, options: &str) -> Result<bool> {
        Ok(ring::link(&self.0, first, second, options)?)
    }

    pub fn tally(&self, files: &mut Files, options: &str, call: &Call) -> Result<String> {
        let files = mem::take(&mut files.0);
        Ok(ring::tally(&self.0, files, options, call)?)
    }
}

#[wasm_bindgen]
pub struct Election(shared::Election);

#[wasm_bindgen]
impl Election {
    pub fn read(file: Reader, options: &str, call: &Call) -> Result<Self> {
        Ok(Self(shared::Election::read(file, options, call)?))
    }

    pub fn describe(&self) -> Result<String> {
        Ok(self.0.describe()?)
    }

    pub fn roll(&self) -> Result<String> {
        Ok(self.0.roll()?)
    }

    pub fn ring_of(&self, key: &SecretKey) -> Result<usize> {
        Ok(self.0.ring_of(&key.0)?)
    }

    pub fn vote(&self, key: &SecretKey, answers: &str, options: &str) -> Result<Described> {
        Ok(Described(self.0.vote(&key.0, answers, options)?))
    }

    pub fn close(&self, files: &mut Files, options: &str, call: &Call) -> Result<Described> {
        Ok(Described(self.0.close(
            mem::take(&mut files.0),
            options,
            call,
        )?))
    }

    pub fn check_receipt(&self, file: Reader, receipt: &str, options: &str) -> Result<String> {
        Ok(self.0.check_receipt(file, receipt, options)?)
    }

    pub fn follow(&self, file: Reader, key: &SecretKey, options: &str) -> Result<Described> {
        Ok(Described(self.0.follow(file, &key.0, options)?))
    }

    pub fn check_box(
        &self,
        file: Reader,
        complaints: &Files,
        key: Option<Reader>,
        options: &str,
        call: &Call,
    ) -> Result<String> {
        Ok(self.0.check_box(file, &complaints.0, key, options, call)?)
    }

    pub fn act(
        &self,
        key: Reader,
        passphrase: Option<Vec<u8>>,
        file: Reader,
        complaints: &Files,
        options: &str,
        call: &Call,
    ) -> Result<Keyed> {
        let passphrase = Zeroizing::new(passphrase);
        Ok(Keyed(self.0.act(
            key,
            passphrase.as_deref(),
            file,
            &complaints.0,
            options,
            call,
        )?))
    }

    pub fn count(
        &self,
        file: Reader,
        releases: &Files,
        complaints: &Files,
        options: &str,
        call: &Call,
    ) -> Result<String> {
        let (releases, complaints) = (&releases.0, &complaints.0);
        Ok(self.0.count(file, releases, complaints, options, call)?)
    }
}
