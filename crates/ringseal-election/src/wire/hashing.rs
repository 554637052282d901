//! Every hash, secret and coin of an election comes from here.

use ringseal_core::Hash;
use zeroize::Zeroizing;

use super::Version;

impl Version {
    /// BLAKE3 in key-derivation mode, with a context that names the version and the purpose.
    fn hasher(self, purpose: &str, parts: &[&[u8]]) -> Zeroizing<blake3::Hasher> {
        let context = format!("ringseal-{} election {purpose}", self as u8);
        let mut hasher = Zeroizing::new(blake3::Hasher::new_derive_key(context.trim_end()));
        parts.iter().for_each(|part| _ = hasher.update(part));
        hasher
    }

    pub fn hash(self, purpose: &str, parts: &[&[u8]]) -> Hash {
        Hash(self.hasher(purpose, parts).finalize().into())
    }

    pub fn secret(self, purpose: &str, parts: &[&[u8]]) -> Secret {
        Zeroizing::new(self.hasher(purpose, parts).finalize().into())
    }

    /// As many secret bytes as are read from it.
    pub fn coins(self, purpose: &str, parts: &[&[u8]]) -> Coins {
        Coins(Zeroizing::new(self.hasher(purpose, parts).finalize_xof()))
    }
}

pub type Secret = Zeroizing<[u8; 32]>;

pub struct Coins(Zeroizing<blake3::OutputReader>);

impl Coins {
    pub fn take(&mut self, len: usize) -> Zeroizing<Vec<u8>> {
        let mut bytes = Zeroizing::new(vec![0; len]);
        self.0.fill(&mut bytes);
        bytes
    }

    pub fn array<const N: usize>(&mut self) -> Zeroizing<[u8; N]> {
        let mut bytes = Zeroizing::new([0; N]);
        self.0.fill(&mut *bytes);
        bytes
    }
}

pub fn xor(bytes: &[u8], pad: &[u8]) -> impl Iterator<Item = u8> {
    bytes.iter().zip(pad).map(|(byte, mask)| byte ^ mask)
}
