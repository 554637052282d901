//! Seeds under a passphrase: Argon2id, then XChaCha20-Poly1305 with the file's header authenticated.

use argon2::{Algorithm, Argon2, Block, Params, Version};
use chacha20poly1305::{AeadInOut, KeyInit, XChaCha20Poly1305};
use ringseal_scheme::internal::{Seed, entropy};
use serde_json::Value;
use zeroize::Zeroizing;

use super::passphrase::Passphrase;
use crate::{
    error::Error,
    format::{Cursor, Fields, must_be},
};

const KDF: &str = "argon2id";
const CIPHER: &str = "xchacha20-poly1305";

/// Argon2's costs, within the limits that keep a hostile key file from exhausting a machine.
fn costs(memory_kib: u32, passes: u32, lanes: u32) -> Result<Params, Error> {
    if memory_kib > 1 << 20 || passes > 16 || lanes > 64 {
        return Err(Error::Limit(
            "the key's Argon2 costs are above the limit of 1 GiB, 16 passes or 64 lanes",
        ));
    }
    Params::new(memory_kib, passes, lanes, None)
        .map_err(|cause| Error::malformed(format!("bad Argon2 costs: {cause}")))
}

/// An encrypted seed. Its methods take `start`, the bytes that come before it in its binary file.
pub struct Sealed {
    costs: Params,
    salt: [u8; 16],
    nonce: [u8; 24],
    ciphertext: [u8; 32],
    tag: [u8; 16],
}

impl Sealed {
    /// Encrypts `seed`, with a fresh salt and nonce.
    pub fn seal(start: &[u8], seed: &Seed, passphrase: &Passphrase) -> Result<Self, Error> {
        let (salt, nonce) = (random()?, random()?);
        let mut sealed = Self {
            // RFC 9106's second recommended setting.
            costs: costs(64 << 10, 3, 4)?,
            salt,
            nonce,
            ciphertext: [0; 32],
            tag: [0; 16],
        };
        let header = sealed.header(start);
        let cipher = sealed.cipher(passphrase)?;
        sealed.ciphertext.copy_from_slice(seed.expose());
        sealed.tag = cipher
            .encrypt_inout_detached(&nonce.into(), &header, (&mut sealed.ciphertext[..]).into())
            .expect("a seed is within the cipher's length limit")
            .into();
        Ok(sealed)
    }

    /// Decrypts the seed.
    pub fn open(&self, start: &[u8], passphrase: &Passphrase) -> Result<Seed, Error> {
        let header = self.header(start);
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

    /// By their names in JSON, and in the order of the binary form.
    pub(crate) fn costs(&self) -> [(&'static str, u32); 3] {
        [
            ("memory_kib", self.costs.m_cost()),
            ("passes", self.costs.t_cost()),
            ("lanes", self.costs.p_cost()),
        ]
    }

    /// All of the binary file before the ciphertext. The cipher authenticates it in every form.
    fn header(&self, start: &[u8]) -> Vec<u8> {
        let costs = self.costs().map(|(_, cost)| cost.to_le_bytes());
        [start, costs.as_flattened(), &self.salt, &self.nonce].concat()
    }

    /// The whole binary file.
    pub fn to_binary(&self, start: &[u8]) -> Vec<u8> {
        [&self.header(start)[..], &self.ciphertext, &self.tag].concat()
    }

    /// Takes what follows `start` in the binary file.
    pub fn from_binary(cursor: &mut Cursor) -> Result<Self, Error> {
        Ok(Self {
            costs: costs(cursor.u32()?, cursor.u32()?, cursor.u32()?)?,
            salt: *cursor.array()?,
            nonce: *cursor.array()?,
            ciphertext: *cursor.array()?,
            tag: *cursor.array()?,
        })
    }

    pub(crate) fn json_fields(&self) -> [(&str, Value); 9] {
        let hex = |bytes| format!("{:x}", base16ct::HexDisplay(bytes)).into();
        let [memory, passes, lanes] = self.costs().map(|(name, cost)| (name, cost.into()));
        [
            ("kdf", KDF.into()),
            memory,
            passes,
            lanes,
            ("salt", hex(&self.salt)),
            ("cipher", CIPHER.into()),
            ("nonce", hex(&self.nonce)),
            ("ciphertext", hex(&self.ciphertext)),
            ("tag", hex(&self.tag)),
        ]
    }

    pub(crate) fn from_json(mut fields: Fields) -> Result<Self, Error> {
        for (name, only) in [("kdf", KDF), ("cipher", CIPHER)] {
            if fields.string(name)? != only {
                return Err(must_be(name, only));
            }
        }
        let sealed = Self {
            costs: costs(
                fields.number("memory_kib")?,
                fields.number("passes")?,
                fields.number("lanes")?,
            )?,
            salt: fields.hex("salt")?,
            nonce: fields.hex("nonce")?,
            ciphertext: fields.hex("ciphertext")?,
            tag: fields.hex("tag")?,
        };
        fields.finish().map(|()| sealed)
    }

    fn cipher(&self, passphrase: &Passphrase) -> Result<XChaCha20Poly1305, Error> {
        let params = self.costs.clone();
        let mut memory = Zeroizing::new(Vec::new());
        // The key asks for this much, and may ask for less.
        let too_costly = Error::Limit("there is not enough memory for the key's Argon2 costs");
        (memory.try_reserve_exact(params.block_count())).map_err(|_| too_costly)?;
        memory.resize(params.block_count(), Block::default());
        let mut key = Zeroizing::new([0; 32]);
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
            .hash_password_into_with_memory(
                passphrase.in_nfc()?.as_bytes(),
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
