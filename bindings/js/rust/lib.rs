//! Exports `ringseal-bindings` to the TypeScript in `../src`, which is the public face.

mod host;

use std::mem;

use host::{Call, Reader, Result};
use ringseal_bindings as shared;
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
        Ok(Self(shared::PublicKey::read(file)?))
    }

    pub fn write(&self, options: &str) -> Result<Vec<u8>> {
        Ok(self.0.write(options)?)
    }

    pub fn scheme(&self) -> String {
        self.0.scheme().into()
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint()
    }
}

#[wasm_bindgen]
pub struct SecretKey(shared::SecretKey);

#[wasm_bindgen]
impl SecretKey {
    pub fn generate(scheme: Option<String>) -> Result<Self> {
        Ok(Self(shared::SecretKey::generate(scheme.as_deref())?))
    }

    pub fn read(file: Reader, passphrase: Option<Vec<u8>>) -> Result<Self> {
        let passphrase = Zeroizing::new(passphrase);
        Ok(Self(shared::SecretKey::read(file, passphrase.as_deref())?))
    }

    /// Lends the file to `call`, since bytes that are returned are freed without being wiped.
    pub fn write(
        &self,
        passphrase: Option<Vec<u8>>,
        options: &str,
        call: &Call,
    ) -> Result<JsValue> {
        let passphrase = Zeroizing::new(passphrase);
        Ok(call.copy(&self.0.write(passphrase.as_deref(), options)?))
    }

    pub fn public_key(&self) -> Result<PublicKey> {
        Ok(PublicKey(self.0.public_key()?))
    }

    pub fn derive_secret(&self, purpose: &str, call: &Call) -> JsValue {
        call.copy(&*self.0.derive_secret(purpose))
    }

    pub fn sign(&self, ring: &Ring, message: Reader, options: &str) -> Result<Vec<u8>> {
        Ok(self.0.sign(&ring.0, message, options)?)
    }

    pub fn sign_hashed(&self, ring: &Ring, message: &Hasher, options: &str) -> Result<Vec<u8>> {
        Ok(self.0.sign_hashed(&ring.0, &message.0, options)?)
    }
}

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
        Ok(self.0.update(piece)?)
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Members(shared::Members);

#[wasm_bindgen]
impl Members {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: &str, key: &PublicKey) {
        self.0.add(name, &key.0);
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
        Ok(Self(shared::Ring::build(
            mem::take(&mut members.0),
            options,
            call,
        )?))
    }

    pub fn read(file: Reader, options: &str) -> Result<Self> {
        Ok(Self(shared::Ring::read(file, options)?))
    }

    pub fn write(&self, options: &str) -> Result<Vec<u8>> {
        Ok(self.0.write(options)?)
    }

    pub fn digest(&self) -> String {
        self.0.digest()
    }

    pub fn scheme(&self) -> String {
        self.0.scheme().into()
    }

    pub fn size(&self) -> usize {
        self.0.size()
    }

    pub fn members(&self) -> Result<String> {
        Ok(self.0.members()?)
    }

    pub fn contains(&self, key: &PublicKey) -> Result<bool> {
        Ok(self.0.contains(&key.0)?)
    }

    pub fn check(
        &self,
        people: &mut Files,
        keys: &mut Files,
        options: &str,
        call: &Call,
    ) -> Result<String> {
        let (people, keys) = (mem::take(&mut people.0), mem::take(&mut keys.0));
        Ok(self.0.check(people, keys, options, call)?)
    }

    pub fn verify(&self, message: Reader, signature: Reader, options: &str) -> Result<String> {
        Ok(self.0.verify(message, signature, options)?)
    }

    pub fn verify_hashed(
        &self,
        message: &Hasher,
        signature: Reader,
        options: &str,
    ) -> Result<String> {
        Ok(self.0.verify_hashed(&message.0, signature, options)?)
    }

    pub fn open(&self, file: Reader, options: &str) -> Result<Described> {
        Ok(Described(self.0.open(file, options)?))
    }

    pub fn link(&self, first: Reader, second: Reader, options: &str) -> Result<bool> {
        Ok(self.0.link(first, second, options)?)
    }

    pub fn tally(&self, files: &mut Files, options: &str, call: &Call) -> Result<String> {
        Ok(self.0.tally(mem::take(&mut files.0), options, call)?)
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
        complaints: &mut Files,
        key: Option<Reader>,
        options: &str,
        call: &Call,
    ) -> Result<String> {
        let complaints = mem::take(&mut complaints.0);
        Ok(self.0.check_box(file, complaints, key, options, call)?)
    }

    pub fn act(
        &self,
        key: Reader,
        passphrase: Option<Vec<u8>>,
        file: Reader,
        complaints: &mut Files,
        options: &str,
        call: &Call,
    ) -> Result<Keyed> {
        let (passphrase, complaints) = (Zeroizing::new(passphrase), mem::take(&mut complaints.0));
        Ok(Keyed(self.0.act(
            key,
            passphrase.as_deref(),
            file,
            complaints,
            options,
            call,
        )?))
    }

    pub fn count(
        &self,
        file: Reader,
        releases: &mut Files,
        complaints: &mut Files,
        options: &str,
        call: &Call,
    ) -> Result<String> {
        let (releases, complaints) = (mem::take(&mut releases.0), mem::take(&mut complaints.0));
        Ok(self.0.count(file, releases, complaints, options, call)?)
    }
}
