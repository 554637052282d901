//! Key generation and signing, both of them `fn-dsa`'s.

use std::fmt;

use fn_dsa::{
    CryptoRng, DOMAIN_NONE, HASH_ID_ORIGINAL_FALCON, KeyPairGenerator, KeyPairGenerator512,
    RngCore, RngError, SigningKey, SigningKey512,
};
use ringseal_scheme::internal::entropy;
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};
use zeroize::Zeroizing;

use crate::{Error, LOG_DEGREE, PublicKey, Signature, signature::PADDED_LEN, trapdoor};

pub const HEADER: u8 = 0x50 + LOG_DEGREE as u8;

/// A Falcon-512 secret key. It is wiped on drop.
pub struct SecretKey {
    /// Boxed, so that a move leaves no copy.
    bytes: Box<Zeroizing<[u8; SecretKey::LEN]>>,
    public_key: PublicKey,
}

impl SecretKey {
    /// The length in bytes.
    pub const LEN: usize = 1281;

    /// Makes a key from the operating system's randomness.
    pub fn generate() -> Result<Self, Error> {
        Self::generate_with(&mut Randomness::fresh()?)
    }

    pub(crate) fn generate_with(randomness: &mut Randomness) -> Result<Self, Error> {
        let mut bytes = Zeroizing::new([0; Self::LEN]);
        KeyPairGenerator512::default().keygen(
            LOG_DEGREE,
            randomness,
            &mut *bytes,
            &mut [0; PublicKey::LEN],
        );
        Self::from_bytes(&*bytes)
    }

    /// Reads a raw key, and refuses one that Falcon's key generation could not have made.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut public_key = [0; PublicKey::LEN];
        SigningKey512::decode(bytes)
            .ok_or(Error::BadSecretKey)?
            .to_verifying_key(&mut public_key);
        let public_key = PublicKey::from_bytes(&public_key)?;
        if !trapdoor::is_sound(&bytes[1..], &public_key) {
            return Err(Error::BadSecretKey);
        }
        let mut key = Self {
            bytes: Box::new(Zeroizing::new([0; Self::LEN])),
            public_key,
        };
        key.bytes.copy_from_slice(bytes);
        Ok(key)
    }

    /// The secret bytes.
    pub fn as_bytes(&self) -> &[u8; Self::LEN] {
        &self.bytes
    }

    /// The public key.
    pub fn public_key(&self) -> &PublicKey {
        &self.public_key
    }

    /// Signs with a fresh salt. The signature is padded to 666 bytes, which both of PQClean's
    /// Falcon-512 verifiers accept.
    pub fn sign(&self, message: &[u8]) -> Result<Signature, Error> {
        self.sign_with(&mut Randomness::fresh()?, message)
    }

    pub(crate) fn sign_with(
        &self,
        randomness: &mut Randomness,
        message: &[u8],
    ) -> Result<Signature, Error> {
        let mut signer = SigningKey512::decode(self.as_bytes()).ok_or(Error::BadSecretKey)?;
        let mut signature = [0; PADDED_LEN];
        signer.sign(
            randomness,
            &DOMAIN_NONE,
            &HASH_ID_ORIGINAL_FALCON,
            message,
            &mut signature,
        );
        Signature::from_bytes(&signature).map_err(|_| Error::BadSecretKey)
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(..)")
    }
}

/// A seed stretched by SHAKE256, since `fn-dsa` wants a generator that cannot fail.
pub struct Randomness(Shake256Reader);

impl Randomness {
    fn fresh() -> Result<Self, Error> {
        let seed = entropy().map_err(|cause| Error::Randomness(cause.to_string()))?;
        Ok(Self::from_seed(&seed))
    }

    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self(Shake256::default().chain(seed).finalize_xof())
    }
}

impl RngCore for Randomness {
    fn next_u32(&mut self) -> u32 {
        self.next_u64() as u32
    }

    fn next_u64(&mut self) -> u64 {
        let mut bytes = [0; 8];
        self.fill_bytes(&mut bytes);
        u64::from_le_bytes(bytes)
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        self.0.read(bytes);
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), RngError> {
        self.fill_bytes(bytes);
        Ok(())
    }
}

impl CryptoRng for Randomness {}
