//! Seeds under a passphrase: Argon2id, then XChaCha20-Poly1305 with the file's header authenticated.

use argon2::{Algorithm, Argon2, Block, Params, Version};
use chacha20poly1305::{AeadInOut, KeyInit, XChaCha20Poly1305};
use ringseal_scheme::internal::{Seed, entropy};
use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

use crate::{binary::sealed_header, document::KeyType, error::Error, text};

/// A passphrase, wiped on drop.
#[derive(PartialEq, Eq)]
pub struct Passphrase(Zeroizing<String>);

impl Passphrase {
    /// Reads a passphrase file or a typed line. The line end and blank lines after it are ignored.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let text = text::decode(bytes)?;
        let (line, rest) = text.split_once(['\n', '\r']).unwrap_or((&text, ""));
        if !rest.trim_ascii().is_empty() {
            return Err(Error::malformed(
                "a passphrase is one line, and this has several",
            ));
        }
        if line.is_empty() {
            return Err(Error::malformed("the passphrase is empty"));
        }
        Ok(Self(Zeroizing::new(line.into())))
    }

    /// OpenSSH does not normalise.
    pub(crate) fn as_typed(&self) -> &str {
        &self.0
    }

    fn in_nfc(&self) -> Zeroizing<String> {
        // NFC makes UTF-8 at most three times as long, so this never reallocates.
        let mut normal = Zeroizing::new(String::with_capacity(3 * self.0.len()));
        normal.extend(self.0.nfc());
        normal
    }
}

/// Argon2's costs, within the limits that keep a hostile key file from exhausting a machine.
#[derive(Clone)]
pub struct Costs(Params);

impl Costs {
    pub fn new(memory_kib: u32, passes: u32, lanes: u32) -> Result<Self, Error> {
        if memory_kib > 1 << 20 || passes > 16 || lanes > 64 {
            return Err(Error::Limit(
                "the key's Argon2 costs are above the limit of 1 GiB, 16 passes or 64 lanes",
            ));
        }
        let params = Params::new(memory_kib, passes, lanes, None);
        params
            .map(Self)
            .map_err(|cause| Error::malformed(format!("bad Argon2 costs: {cause}")))
    }

    pub fn memory_kib(&self) -> u32 {
        self.0.m_cost()
    }

    pub fn passes(&self) -> u32 {
        self.0.t_cost()
    }

    pub fn lanes(&self) -> u32 {
        self.0.p_cost()
    }
}

impl Default for Costs {
    /// RFC 9106's second recommended setting.
    fn default() -> Self {
        Self::new(64 << 10, 3, 4).expect("within the limits")
    }
}

/// An encrypted seed.
pub struct Sealed {
    pub costs: Costs,
    pub(crate) salt: [u8; 16],
    pub(crate) nonce: [u8; 24],
    pub(crate) ciphertext: [u8; 32],
    pub(crate) tag: [u8; 16],
}

impl Sealed {
    pub fn seal(
        key_type: KeyType,
        seed: &Seed,
        passphrase: &Passphrase,
        costs: Costs,
    ) -> Result<Self, Error> {
        let (salt, nonce) = (random()?, random()?);
        let mut sealed = Self {
            costs,
            salt,
            nonce,
            ciphertext: [0; 32],
            tag: [0; 16],
        };
        let header = sealed_header(key_type, &sealed);
        let cipher = sealed.cipher(passphrase)?;
        sealed.ciphertext.copy_from_slice(seed.expose());
        sealed.tag = cipher
            .encrypt_inout_detached(&nonce.into(), &header, (&mut sealed.ciphertext[..]).into())
            .expect("a seed is within the cipher's length limit")
            .into();
        Ok(sealed)
    }

    pub fn open(&self, key_type: KeyType, passphrase: &Passphrase) -> Result<Seed, Error> {
        let header = sealed_header(key_type, self);
        let mut seed = Zeroizing::new(self.ciphertext);
        self.cipher(passphrase)?
            .decrypt_inout_detached(
                &self.nonce.into(),
                &header,
                (&mut seed[..]).into(),
                &self.tag.into(),
            )
            .map_err(|_| Error::WrongPassphrase)?;
        Ok(Seed::from_bytes(&seed))
    }

    fn cipher(&self, passphrase: &Passphrase) -> Result<XChaCha20Poly1305, Error> {
        let params = self.costs.0.clone();
        let mut memory = Zeroizing::new(Vec::new());
        memory.try_reserve_exact(params.block_count())?;
        memory.resize(params.block_count(), Block::default());
        let mut key = Zeroizing::new([0; 32]);
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
            .hash_password_into_with_memory(
                passphrase.in_nfc().as_bytes(),
                &self.salt,
                &mut *key,
                &mut *memory,
            )
            .map_err(|cause| Error::malformed(format!("Argon2 failed: {cause}")))?;
        Ok(XChaCha20Poly1305::new((&*key).into()))
    }
}

fn random<const N: usize>() -> Result<[u8; N], Error> {
    let bytes = entropy()?;
    Ok(std::array::from_fn(|index| bytes[index]))
}
