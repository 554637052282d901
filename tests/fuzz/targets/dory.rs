//! The decoders and the verifier of `dory`.

use std::sync::LazyLock;

use ringseal_dualdory::{Dory, MessageDigest, Scope, internal::DORY};
use ringseal_scheme::internal::{Parameters, Scheme};

use super::changed;

type PreparedRing = ringseal_dualdory::PreparedRing<Dory>;

const VECTORS: &str = include_str!("../../../crates/ringseal-dualdory/src/dory/tests/vectors.txt");

fn vector(name: &str) -> Vec<u8> {
    let value = VECTORS.lines().find_map(|line| line.strip_prefix(name));
    hex::decode(value.unwrap()).unwrap()
}

static VALID: LazyLock<(PreparedRing, Vec<u8>)> = LazyLock::new(|| {
    let ring = PreparedRing::from_trusted_bytes(&vector("prepared ring = ")).unwrap();
    (ring, vector("proof = "))
});

/// Copies stretches of a proof over others. Random bytes are almost never in a group, but these
/// can be, and so they reach the equations.
fn rearranged(valid: &[u8], moves: &[u8]) -> Vec<u8> {
    let mut proof = valid.to_vec();
    for &[from, to, high_bits, len] in moves.as_chunks().0 {
        // Every value starts at a multiple of 16 bytes.
        let start = |low, high| usize::from(u16::from_le_bytes([low, high & 1])) * 16 % valid.len();
        let (from, to) = (start(from, high_bits), start(to, high_bits >> 1));
        let len = [32, 48, 96, 288][usize::from(len % 4)].min(valid.len() - from.max(to));
        proof[to..][..len].copy_from_slice(&valid[from..][..len]);
    }
    proof
}

pub fn check(input: &[u8]) {
    let (ring, signature) = &*VALID;
    let (scope, message) = (
        &Scope::text("board-2027").unwrap(),
        &MessageDigest::of(b"yes"),
    );
    let verify = |proof: Vec<u8>| {
        let verdict = ring.verify(scope, message, &proof);
        assert_eq!(verdict.is_ok(), proof == *signature);
    };
    match input {
        [0, key @ ..] => drop(DORY.check_key(Parameters::default(), key)),
        [1, change @ ..] => {
            let bytes = changed(&ring.to_bytes(), change);
            if let Ok(loaded) = PreparedRing::from_trusted_bytes(&bytes) {
                assert_eq!(loaded.to_bytes(), bytes);
                // The preprocessing is all that verifying reads.
                let is_same = bytes[..322] == ring.to_bytes()[..322];
                assert_eq!(loaded.verify(scope, message, signature).is_ok(), is_same);
            }
        }
        [2..128, change @ ..] => verify(changed(signature, change)),
        [_, moves @ ..] => verify(rearranged(signature, moves)),
        [] => {}
    }
}
