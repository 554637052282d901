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
#[derive(Debug, Clone)]
pub struct Costs(Params);

impl Costs {
    /// At most 1 GiB, 16 passes and 64 lanes.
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

    /// The memory that it fills, how often it goes over that, and into how many lanes it is split,
    /// by their names in JSON and in the order of the binary form.
    pub fn named(&self) -> [(&'static str, u32); 3] {
        [
            ("memory_kib", self.0.m_cost()),
            ("passes", self.0.t_cost()),
            ("lanes", self.0.p_cost()),
        ]
    }
}

impl Default for Costs {
    /// RFC 9106's second recommended setting.
    fn default() -> Self {
        Self::new(64 << 10, 3, 4).expect("within the limits")
    }
}

/// An encrypted seed. Its methods take `start`, the bytes that come before it in its binary file.
pub struct Sealed {
    /// What one guess at the passphrase costs.
    pub costs: Costs,
    salt: [u8; 16],
    nonce: [u8; 24],
    ciphertext: [u8; 32],
    tag: [u8; 16],
}

impl Sealed {
    /// Encrypts `seed`, with a fresh salt and nonce.
    pub fn seal(
        start: &[u8],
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

    /// All of the binary file before the ciphertext. The cipher authenticates it in every form.
    fn header(&self, start: &[u8]) -> Vec<u8> {
        let costs = self.costs.named().map(|(_, cost)| cost.to_le_bytes());
        [start, costs.as_flattened(), &self.salt, &self.nonce].concat()
    }

    /// The whole binary file.
    pub fn to_binary(&self, start: &[u8]) -> Vec<u8> {
        [&self.header(start)[..], &self.ciphertext, &self.tag].concat()
    }

    /// Takes what follows `start` in the binary file.
    pub fn from_binary(cursor: &mut Cursor) -> Result<Self, Error> {
        Ok(Self {
            costs: Costs::new(cursor.u32()?, cursor.u32()?, cursor.u32()?)?,
            salt: *cursor.array()?,
            nonce: *cursor.array()?,
            ciphertext: *cursor.array()?,
            tag: *cursor.array()?,
        })
    }

    pub(crate) fn json_fields(&self) -> [(&str, Value); 9] {
        let hex = |bytes| format!("{:x}", base16ct::HexDisplay(bytes)).into();
        let [memory, passes, lanes] = self.costs.named().map(|(name, cost)| (name, cost.into()));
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
            costs: Costs::new(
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
        let params = self.costs.0.clone();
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
