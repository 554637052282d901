//! What the verifiers' targets share.

use std::{fs, sync::Arc};

use ringseal::{
    SCHEMES,
    format::{Document, Signature},
};
use ringseal_scheme::internal::{Ring, Verifier};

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

/// A frozen signature, and the verifier of its ring.
pub struct Frozen {
    ring: &'static Ring,
    verifier: Arc<dyn Verifier>,
    signature: Signature,
}

impl Frozen {
    pub fn load(set: &str) -> Self {
        let read = |name| {
            let root = env!("CARGO_MANIFEST_DIR");
            let bytes = fs::read(format!("{root}/../../tests/frozen/{set}/binary/{name}"));
            Document::parse(&bytes.unwrap(), SCHEMES).unwrap()
        };
        let (Document::Ring(named), Document::Signature(signature)) =
            (read("team.ring"), read("by-ring.sig"))
        else {
            panic!("{set} lacks a ring or a signature");
        };
        let ring: &Ring = Box::leak(Box::new(named.ring));
        let verifier = ring.header().scheme.verifier(ring).unwrap();
        Self {
            ring,
            verifier,
            signature,
        }
    }

    /// Nothing panics, and only the frozen proof verifies.
    pub fn check(&self, input: &[u8]) {
        let header = self.ring.header();
        let key = &input[..header.key_len().min(input.len())];
        let _ = header.scheme.check_key(header.parameters, key);

        let proof = changed(&self.signature.proof, input);
        let batch = [(self.signature.statement.clone(), &proof[..])];
        let verdict = self.verifier.verify(&batch).unwrap()[0];
        assert_eq!(verdict.is_ok(), proof == self.signature.proof);
    }
}
