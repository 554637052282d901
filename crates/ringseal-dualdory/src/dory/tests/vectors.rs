//! Frozen vectors. A release must go on making, and accepting, exactly these bytes.

use ringseal_scheme::internal::{Parameters, Ring, Scheme, Statement};

use super::*;
use crate::{Dory, PreparedRing, SecretKey, testing::find_vector};

fn vector(name: &str) -> Vec<u8> {
    find_vector(include_str!("vectors.txt"), name)
}

#[test]
fn the_frozen_proof_verifies() {
    let Setting { scope, message, .. } = Setting::new();
    let ring = PreparedRing::<Dory>::from_trusted_bytes(&vector("prepared ring")).unwrap();
    let tag = ring.verify(&scope, &message, &vector("proof"));
    assert_eq!(tag.unwrap().as_bytes()[..], vector("link tag"));
}

#[test]
fn the_frozen_bytes_are_still_made() {
    let Setting { scope, message, .. } = Setting::new();
    let (statement, plain) = (Statement { scope, message }, Parameters::default());
    let keys = [0, 1, 2, 3, 4].map(|i| SecretKey::from_seed(&[i; 32]).public_key());
    let ring = Ring::from_keys(&DORY, plain, keys.iter().map(|key| &key[..])).unwrap();
    let signer = DORY.signer(plain, &seed(1)).unwrap();
    let proof = signer.sign_with(&ring, &statement, &[7; 32], NO_PROGRESS);
    let unowned = DORY.unowned_key(plain, &mut |bytes| bytes.fill(9));
    for (name, bytes) in [
        ("public key", &signer.public_key()[..]),
        ("unowned key", &unowned.unwrap()),
        ("ring digest", ring.header().digest.as_bytes()),
        (
            "prepared ring",
            &PreparedRing::<Dory>::new(keys).unwrap().to_bytes(),
        ),
        (
            "link tag",
            signer.link_tag(ring.header(), &statement).as_bytes(),
        ),
        ("proof", &proof.unwrap()),
    ] {
        assert_eq!(hex::encode(bytes), hex::encode(vector(name)), "{name}");
    }
}
