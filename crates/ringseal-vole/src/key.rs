//! Keys, link tags, and the hashes around the proof system.

use std::sync::LazyLock;

use ringseal_scheme::internal::{Header, Seed, Statement};
use shake::{ExtendableOutput, Shake256, Update, XofReader};

use crate::{
    keccak::{self, STATE_BYTES},
    params::{K_IN_STATE, KEY_BYTES, Kind},
    rijndael::Cipher,
};

/// A ring entry, a link tag or a `k`.
pub type Bytes = [u8; KEY_BYTES];

/// SHAKE256 of the version, the label and the parts, each after its length.
pub fn digest(label: &str, parts: &[&[u8]]) -> [u8; 32] {
    let mut shake = Shake256::default();
    for part in [b"ringseal-vole-1", label.as_bytes()].iter().chain(parts) {
        shake.update(&(part.len() as u32).to_le_bytes());
        shake.update(part);
    }
    let mut digest = [0; 32];
    shake.finalize_xof().read(&mut digest);
    digest
}

/// The cipher of `compact`'s public keys.
pub static KEY_CIPHER: LazyLock<Cipher> = LazyLock::new(|| Cipher::new(&digest("key", &[])));

pub fn tag_cipher(scope: &[u8]) -> Cipher {
    Cipher::new(&digest("tag", &[scope]))
}

/// `μ`, which stands for all that a proof is about.
pub fn mu(kind: Kind, ring: &Header, statement: &Statement, tag: &Bytes) -> [u8; 32] {
    let parts = [
        kind.name().as_bytes(),
        &(ring.members as u32).to_le_bytes(),
        ring.digest.as_bytes(),
        &statement.scope_bytes(&ring.digest),
        statement.message.as_bytes(),
        tag,
    ];
    digest("statement", &parts)
}

/// Whether a seed is of ML-DSA-65, and whether of ML-DSA-87.
pub fn set_bits(seed: &Seed) -> [u8; 2] {
    [seed.parameter_set() & 1, seed.parameter_set() >> 1 & 1]
}

/// The state that FIPS 204's key generation permutes first.
pub fn first_state(seed: &[u8; 32], set_bits: [u8; 2]) -> [u8; STATE_BYTES] {
    let set_bits = set_bits.map(|bit| u64::from(bit).wrapping_neg());
    keccak::bytes_of(keccak::absorb(keccak::lanes_of(seed), set_bits))
}

/// What a seed expands to. It lives only on a stack that is wiped afterwards.
pub struct Key {
    /// The public key.
    pub entry: Bytes,
    /// The secret that makes the link tags.
    pub k: Bytes,
}

impl Key {
    pub fn new(kind: Kind, seed: &Seed) -> Self {
        match kind {
            Kind::Compact => {
                let k = digest("secret", &[seed.expose()]);
                let entry = KEY_CIPHER.one_way(&k);
                Self { entry, k }
            }
            Kind::MlDsa => {
                let mut lanes = keccak::lanes_of(&first_state(seed.expose(), set_bits(seed)));
                ::keccak::Keccak::new().with_f1600(|permute| permute(&mut lanes));
                Self::in_state(&keccak::bytes_of(lanes))
            }
        }
    }

    /// `ρ` and `k`, from the last state of Keccak.
    pub fn in_state(state: &[u8; STATE_BYTES]) -> Self {
        Self {
            entry: state[..KEY_BYTES].try_into().expect("32 bytes"),
            k: state[K_IN_STATE].try_into().expect("32 bytes"),
        }
    }
}
