//! After each use of a key, no memory of the process holds its secret scalar.
//!
//! It has a process to itself, since other tests would put secrets of their own there.
#![cfg(target_os = "linux")]

use std::hint::black_box;

use blst::blst_fr;
use blstrs::Scalar;
use ringseal_dualdory::{MessageDigest, Ring, Scope, SecretKey, dory};
use ringseal_scheme::internal::{testing::Snapshot, with_wiped_stack};

const SEED: &[u8; 32] = b"the seed of a key that is wiped.";

/// The words of `sk`, worked out apart from the crate: as a number, and in Montgomery's form.
/// Their bits are flipped, so that the search does not find its own copy.
fn flipped_secret() -> Vec<u64> {
    let (mut hash, mut wide) = (
        blake3::Hasher::new_derive_key("ringseal-1 dualdory key"),
        [0; 64],
    );
    for part in [&b"seed"[..], SEED, b"secret", b""] {
        hash.update(&(part.len() as u64).to_le_bytes()).update(part);
    }
    hash.finalize_xof().fill(&mut wide);
    let secret = Scalar::from_be_bytes_mod_order(&wide);
    let number = secret.to_bytes_le();
    let number = number.as_chunks().0.iter().map(|w| u64::from_ne_bytes(*w));
    number
        .chain(blst_fr::from(secret).l)
        .map(|word| !word)
        .collect()
}

#[test]
fn no_use_of_a_key_leaves_its_scalar_on_the_heap_or_the_stack() {
    let (scope, message) = (&Scope::ring(), &MessageDigest::of(b""));
    let old = [SEED, &[1; 32]].map(SecretKey::from_seed);
    let new = [SEED, &[1; 32]].map(dory::SecretKey::from_seed);
    let old_ring = Ring::new(old.iter().map(SecretKey::public_key)).unwrap();
    let new_ring = dory::Ring::new(new.iter().map(dory::SecretKey::public_key)).unwrap();
    let uses: [&dyn Fn(); 7] = [
        &|| _ = old[0].public_key(),
        &|| _ = old[0].link_tag(&old_ring, scope, message),
        &|| drop(old[0].presign(&old_ring.prepare()).unwrap()),
        &|| drop(old[0].sign(&old_ring, scope, message).unwrap()),
        &|| drop(new[0].public_key()),
        &|| _ = new[0].link_tag(&new_ring, scope, message),
        &|| drop(new[0].sign(&new_ring, scope, message).unwrap()),
    ];
    let secret = with_wiped_stack::<{ 64 * 1024 }, _>(flipped_secret);
    let holds_secret = |memory: Snapshot| {
        let mut words = memory.bytes().as_chunks().0.iter();
        words.any(|word| secret.contains(&black_box(!u64::from_ne_bytes(*word))))
    };
    let left = uses.map(|use_the_key| holds_secret(Snapshot::after(use_the_key).1));
    assert_eq!(left, [false; 7]);
    let (_held, memory) = Snapshot::after(|| old[0].presign(&old_ring.prepare()).unwrap());
    assert!(holds_secret(memory), "the search must find what is there");
}
