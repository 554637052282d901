//! The frozen vectors. Keys and proofs are long, so the file holds their BLAKE3 hashes.

use ringseal_scheme::{
    Scope,
    internal::{NO_PROGRESS, Seed, Signer, Statement},
};
use serde::Deserialize;

use crate::{
    MessageDigest, keygen,
    tests::{ring_of, verify},
};

const ENTROPY: [u8; 32] = [0xee; 32];

/// Member `i` has the seed `[i; 32]`.
#[derive(Deserialize)]
struct Vector {
    members: u8,
    signer: u8,
    message: String,
    public_key_blake3: String,
    ring: String,
    link_tag: String,
    proof_blake3: String,
}

#[test]
fn every_vector_is_reproduced() {
    let vectors: Vec<Vector> = serde_json::from_str(include_str!("../tests/vectors.json")).unwrap();
    assert_eq!(vectors.len(), 6);
    let blake3 = |bytes: &[u8]| MessageDigest::of(bytes).to_string();
    let key = |seed| keygen::key(Seed::from_bytes(&[seed; 32]));

    for vector in vectors {
        let ring = ring_of(&Vec::from_iter((0..vector.members).map(key)));
        let (signer, scope) = (key(vector.signer), Scope::ring());
        let message = MessageDigest::of(vector.message.as_bytes());
        let statement = Statement { scope, message };
        let proof = signer.sign_with(&ring, &statement, &ENTROPY, NO_PROGRESS);
        let proof = proof.unwrap();

        assert_eq!(blake3(&signer.public), vector.public_key_blake3);
        assert_eq!(ring.header().digest.to_string(), vector.ring);
        assert_eq!(blake3(&proof), vector.proof_blake3);
        let tag = verify(&ring, &statement, &proof).unwrap();
        assert_eq!(tag.to_string(), vector.link_tag);
    }
}
