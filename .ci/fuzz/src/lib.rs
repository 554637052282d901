//! What the verifiers' targets share.

pub mod election;

use std::fs;

use ringseal_core::{Form, Pin, PublicKey, Ring, Signature};

/// Reads `input` as a change to valid bytes, so that short inputs reach deep: three bytes of offset,
/// one that says whether to overwrite, flip bits or cut, and the rest to do it with.
pub fn changed(valid: &[u8], input: &[u8]) -> Vec<u8> {
    let mut bytes = valid.to_vec();
    if let [a, b, c, how, patch @ ..] = input {
        let start = u32::from_le_bytes([*a, *b, *c, 0]) as usize % (valid.len() + 1);
        let pairs = bytes[start..].iter_mut().zip(patch);
        match how % 8 {
            0 => drop(bytes.splice(start.., patch.iter().copied())),
            1..4 => pairs.for_each(|(byte, new)| *byte = *new),
            _ => pairs.for_each(|(byte, flips)| *byte ^= flips),
        }
    }
    bytes
}

/// A frozen signature, and its ring.
pub struct Frozen {
    ring: Ring,
    /// The signature's binary form, up to its proof.
    start: Vec<u8>,
    proof: Vec<u8>,
}

impl Frozen {
    pub fn load(set: &str) -> Self {
        let root = env!("CARGO_MANIFEST_DIR");
        let read =
            |name| fs::read(format!("{root}/../../tests/frozen/{set}/binary/{name}")).unwrap();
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
