//! Frozen vectors. A release must go on making, and accepting, exactly these bytes.

use super::*;
use crate::{PreparedRing, Presignature, testing::find_vector};

const VECTORS: &str = include_str!("vectors.txt");

pub fn vector(name: &str) -> Vec<u8> {
    find_vector(VECTORS, name)
}

#[test]
fn the_frozen_proof_verifies() {
    let setting = Setting::new();
    let prepared = PreparedRing::from_trusted_bytes(&vector("prepared ring")).unwrap();
    let signature = Signature::from_bytes(&vector("proof"));
    let verified = prepared.verify(&setting.scope, &setting.message, &signature);
    let tag = verified.unwrap().broken_link_tag();
    assert_eq!(tag.as_bytes()[..], vector("link tag"));
}

#[test]
fn the_frozen_bytes_are_still_made() {
    let Setting {
        ring,
        scope,
        message,
        ..
    } = Setting::new();
    let key = SecretKey::from_seed(&[1; 32]);
    let presignature = Presignature::new(&key.0, &ring.for_signing(), &[7; 32], &Work::serial());
    let signature = presignature.unwrap().sign(&scope, &message).unwrap();
    for (name, bytes) in [
        ("public key", &key.public_key().as_bytes()[..]),
        ("ring digest", ring.digest().as_bytes()),
        ("prepared ring", &ring.prepare().to_bytes()),
        ("link tag", key.link_tag(&ring, &scope, &message).as_bytes()),
        ("proof", signature.as_bytes()),
    ] {
        assert_eq!(hex::encode(bytes), hex::encode(vector(name)), "{name}");
    }
}
