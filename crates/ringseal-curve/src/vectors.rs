//! The frozen vectors: keys, ring digests, link tags and proofs, byte for byte.

use ringseal_scheme::{
    Scope,
    internal::{Ring, Scheme, Seed, Statement, Verifier},
};
use serde::Deserialize;

use crate::{MessageDigest, members::Members, secret::Secret, sign::sign, variant::Kind};

/// Member `i` has the seed `[i; 32]`, and member 0 signs.
#[derive(Deserialize)]
struct Vector {
    scheme: String,
    dimension: usize,
    members: u8,
    link_by: String,
    message: String,
    public_key: String,
    ring: String,
    link_tag: String,
    proof: String,
}

const ENTROPY: [u8; 32] = [0xee; 32];

impl Vector {
    fn statement(&self) -> Statement {
        let scope = match &*self.link_by {
            "ring" => Scope::ring(),
            "scope" => Scope::text("board-2027").unwrap(),
            "key" => Scope::key(),
            "message" => Scope::message(),
            "none" => Scope::from_nonce([0x11; 32]),
            other => panic!("unknown scope {other}"),
        };
        let message = MessageDigest::of(self.message.as_bytes());
        Statement { scope, message }
    }

    fn check(&self) {
        let mut kinds = [Kind::Clsag, Kind::Lsag].into_iter();
        let kind = kinds.find(|kind| kind.info().name == self.scheme).unwrap();
        let secrets: Vec<_> = (0..self.members)
            .map(|seed| Secret::expand(kind, self.dimension, Seed::from_bytes(&[seed; 32])))
            .collect();
        assert_eq!(hex::encode(secrets[0].public_key()), self.public_key);

        let parameters = kind.parameters(self.dimension).unwrap();
        let keys = secrets.iter().map(Secret::public_key);
        let ring = Ring::from_keys(kind.scheme(), parameters, keys).unwrap();
        let members = Members::decode(kind, &ring).unwrap();
        assert_eq!(members.digest.to_string(), self.ring);

        let proof = hex::decode(&self.proof).unwrap();
        let tag = members.verify(&[(self.statement(), &proof)]).unwrap()[0].unwrap();
        assert_eq!(tag.to_string(), self.link_tag);

        let signed = sign(&secrets[0], &ring, &self.statement(), &ENTROPY).unwrap();
        assert_eq!(hex::encode(signed), self.proof);
    }
}

#[test]
fn every_vector_is_reproduced() {
    let vectors: Vec<Vector> = serde_json::from_str(include_str!("../tests/vectors.json")).unwrap();
    assert_eq!(vectors.len(), 10);
    vectors.iter().for_each(Vector::check);
}
