//! The private key file that `ssh-keygen` writes.

use ringseal_scheme::internal::Seed;
use ssh_key::{
    Cipher, Kdf, PrivateKey,
    encoding::{Decode, Decoder},
};

use crate::{document::Kind, encryption::Passphrase, error::Error, text};

const BEGIN: &str = "-----BEGIN OPENSSH PRIVATE KEY-----";
const END: &str = "-----END OPENSSH PRIVATE KEY-----";
/// 128 times what `ssh-keygen` 9.2 uses. The format's own limit would take hours.
const MAX_BCRYPT_ROUNDS: u32 = 2048;

const OTHER_TYPE: Error = unsupported("only an ssh-ed25519 key in OpenSSH's own format can sign");

/// An `ssh-ed25519` private key, which may be encrypted. It is wiped on drop.
pub struct OpenSshKey(Box<PrivateKey>);

impl OpenSshKey {
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        Kind::SecretKey.check_len(bytes.len() as u64)?;
        let text = text::decode(bytes)?;
        let (_, rest) = text.split_once(BEGIN).ok_or(OTHER_TYPE)?;
        let (body, rest) = rest.split_once(END).ok_or_else(Error::truncated)?;
        if rest.contains(BEGIN) {
            return Err(Error::malformed("it holds more than one private key"));
        }
        // A key that has been through a CI secret or a YAML file is often indented or on one line.
        let key = decode(&text::without_white_space(body)).map_err(|cause| match cause {
            ssh_key::Error::AlgorithmUnknown => OTHER_TYPE,
            _ => Error::malformed("the OpenSSH private key is damaged"),
        })?;
        if !key.algorithm().is_ed25519() {
            return Err(OTHER_TYPE);
        }
        if key.cipher() == Cipher::TdesCbc {
            return Err(unsupported(
                "its cipher is 3DES: encrypt it again with `ssh-keygen -p`",
            ));
        }
        if matches!(key.kdf(), Kdf::Bcrypt { rounds, .. } if *rounds > MAX_BCRYPT_ROUNDS) {
            return Err(Error::Limit(
                "the key's bcrypt cost is above the limit of 2048 rounds",
            ));
        }
        Ok(Self(Box::new(key)))
    }

    /// `None` if the key is encrypted.
    pub fn seed(&self) -> Option<Seed> {
        seed_of(&self.0)
    }

    pub fn decrypt(&self, passphrase: &Passphrase) -> Result<Seed, Error> {
        let key = self.0.decrypt(passphrase.as_typed()).ok();
        key.as_ref().and_then(seed_of).ok_or(Error::WrongPassphrase)
    }
}

fn decode(base64: &[u8]) -> ssh_key::Result<PrivateKey> {
    let mut decoder = Decoder::from_base64(base64)?;
    let key = PrivateKey::decode(&mut decoder)?;
    Ok(decoder.finish(key)?)
}

fn seed_of(key: &PrivateKey) -> Option<Seed> {
    Some(Seed::from_bytes(key.key_data().ed25519()?.private.as_ref()))
}

const fn unsupported(cause: &'static str) -> Error {
    Error::Scheme(ringseal_scheme::Error::Unsupported(cause))
}
