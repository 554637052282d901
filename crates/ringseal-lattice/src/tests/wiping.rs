//! After any use of a key, the process's memory holds nothing of it but its seed.

use ringseal_scheme::internal::{
    Seed,
    testing::{Snapshot, run_alone},
};

use crate::{MessageDigest, Ring, Scope, SecretKey, key};

/// Pieces of `s`, in each form that the signer holds it in.
fn pieces(seed: &[u8; 32]) -> Vec<(&'static str, Vec<u8>)> {
    let mut pieces = Vec::new();
    for poly in key::secret(&Seed::from_bytes(seed)).iter().step_by(4) {
        let packed = (poly.0.iter().rev()).fold(0, |bits, &bit| bits << 1 | u128::from(bit));
        pieces.push(("as bits", packed.to_le_bytes().to_vec()));
        pieces.push(("as a polynomial", bytemuck::bytes_of(&poly.0).to_vec()));
        for spectrum in [poly.transform(), poly.transform().conjugate()] {
            let vectors = bytemuck::bytes_of(&spectrum)
                .chunks(32)
                .skip(15)
                .step_by(16);
            pieces.extend(vectors.map(|vector| ("transformed", vector.to_vec())));
        }
    }
    pieces
}

fn assert_nothing_is_left<T>(seed: &[u8; 32], work: impl FnOnce(&SecretKey, &Ring) -> T) {
    let key = SecretKey::from_seed(seed);
    let (_, memory) = Snapshot::after(|| {
        let keys = [&key, &SecretKey::from_seed(&[1; 32])].map(SecretKey::public_key);
        work(&key, &Ring::new(keys).unwrap())
    });
    assert!(memory.holds(seed), "the search must find what is there");
    for (form, piece) in pieces(seed) {
        assert!(!memory.holds(&piece), "a part of s is left, {form}");
    }
}

/// Alone, since the other tests fill the memory that would have to be searched.
#[test]
fn no_use_of_a_key_leaves_its_secret_on_the_heap_or_the_stack() {
    const ALONE: &str = "RINGSEAL_TEST_WIPING";
    if std::env::var_os(ALONE).is_none() {
        return run_alone(&[(ALONE, "1")]);
    }
    let (scope, message) = (Scope::ring(), MessageDigest::of(b""));
    assert_nothing_is_left(&[0xa1; 32], |key, _| key.public_key());
    assert_nothing_is_left(&[0xa2; 32], |key, ring| {
        key.link_tag(ring, &scope, &message)
    });
    assert_nothing_is_left(&[0xa3; 32], |key, ring| {
        key.sign(ring, &scope, &message).unwrap()
    });
}
