//! The decoders and the verifiers of the schemes, but for `dory`.

use std::sync::LazyLock;

use ringseal_core::{Form, Pin, PublicKey, Ring, Signature};

use super::{changed, read};

pub static LATTICE: LazyLock<Frozen> = LazyLock::new(|| Frozen::load("lattice-1"));
pub static COMPACT: LazyLock<Frozen> = LazyLock::new(|| Frozen::load("compact-1"));
pub static MLDSA: LazyLock<Frozen> = LazyLock::new(|| Frozen::load("mldsa-1"));
pub static CURVE: LazyLock<[Frozen; 2]> = LazyLock::new(|| ["clsag-1", "lsag-1"].map(Frozen::load));
pub static DUALDORY: LazyLock<Frozen> = LazyLock::new(|| Frozen::load("dualdory-1"));
pub static LAPQ: LazyLock<Frozen> = LazyLock::new(|| Frozen::load("lapq-1"));

/// A frozen signature, and its ring.
pub struct Frozen {
    ring: Ring,
    /// The signature's binary form, up to its proof.
    start: Vec<u8>,
    proof: Vec<u8>,
}

impl Frozen {
    fn load(set: &str) -> Self {
        let read = |name| read(format!("tests/frozen/{set}/binary/{name}"));
        let signature = Signature::from_bytes(&read("by-ring.sig")).unwrap();
        let mut start = signature.to_bytes(Form::Binary).unwrap();
        Self {
            ring: Ring::from_bytes(&read("team.ring")).unwrap().allow_broken(),
            proof: start.split_off(start.len() - signature.proof_len()),
            start,
        }
    }

    /// Nothing panics, and only the frozen proof verifies.
    pub fn check(&self, input: &[u8]) {
        let _ = self.ring.for_each_member(|member| {
            PublicKey::from_raw(
                self.ring.key_type(),
                &input[..member.key.len().min(input.len())],
            )
            .map(drop)
        });
        let proof = changed(&self.proof, input);
        let signature = Signature::from_bytes(&[&self.start[..], &proof].concat()).unwrap();
        let verdicts = self
            .ring
            .verify_all(&[(signature.message(), &signature)], &Pin::Any);
        assert_eq!(verdicts.unwrap()[0].is_ok(), proof == self.proof);
    }
}
