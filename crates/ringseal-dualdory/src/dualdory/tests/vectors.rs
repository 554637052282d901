//! Frozen vectors. A release must go on making, and accepting, exactly these bytes.

use super::*;
use crate::{
    Presignature,
    dualdory::{DUALDORY, tag::tag_base},
    secret::key_times,
    testing::find_vector,
};

const VECTORS: &str = include_str!("vectors.txt");

pub fn vector(name: &str) -> Vec<u8> {
    find_vector(VECTORS, name)
}

#[test]
fn the_frozen_proof_verifies() {
    let setting = Setting::new();
    let prepared = Ring::from_trusted_bytes(&vector("prepared ring")).unwrap();
    let signature = vector("proof");
    let verified = prepared.verify(&setting.scope, &setting.message, &signature);
    let tag = verified.unwrap().broken_link_tag();
    assert_eq!(tag.as_bytes()[..], vector("link tag"));
}

#[test]
fn the_frozen_bytes_are_still_made() {
    let setting = Setting::new();
    let (ring, tag_scope) = (&setting.ring, setting.subject().scope);
    let key = SecretKey::from_seed(&[1; 32]);
    let presignature = Presignature::new(&key.0, &setting.unprepared(), &[7; 32], &Work::serial());
    let signature = presignature
        .unwrap()
        .sign(&setting.scope, &setting.message)
        .unwrap();
    let tag = DUALDORY.hash_tag(&key_times(&key.0, tag_base(&tag_scope)));
    for (name, bytes) in [
        ("public key", &key.public_key()[..]),
        ("ring digest", ring.digest().as_bytes()),
        ("prepared ring", &ring.to_bytes()),
        ("link tag", tag.as_bytes()),
        ("proof", &signature),
    ] {
        assert_eq!(hex::encode(bytes), hex::encode(vector(name)), "{name}");
    }
}
