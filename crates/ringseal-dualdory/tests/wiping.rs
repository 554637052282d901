//! After each use of a key, no memory of the process holds its secret scalar.
//!
//! It has a process to itself, since other tests would put secrets of their own there.
#![cfg(target_os = "linux")]

use std::{collections::HashSet, fs, os::unix::fs::FileExt};

use blst::blst_fr;
use blstrs::Scalar;
use ringseal_dualdory::{MessageDigest, Ring, Scope, SecretKey, dory};

const SEED: &[u8; 32] = b"the seed of a key that is wiped.";

/// The words of all writable memory, with their bits flipped so that the copy is no find itself.
fn flipped_words() -> HashSet<u64> {
    let (memory, mut words) = (fs::File::open("/proc/self/mem").unwrap(), HashSet::new());
    for mapping in fs::read_to_string("/proc/self/maps").unwrap().lines() {
        if let Some((range, _)) = mapping.split_once(" rw-p ") {
            let (start, end) = range.split_once('-').unwrap();
            let [start, end] = [start, end].map(|hex| u64::from_str_radix(hex, 16).unwrap());
            let mut bytes = vec![0; (end - start) as usize];
            let len = memory.read_at(&mut bytes, start).unwrap_or(0);
            let found = bytes[..len]
                .as_chunks()
                .0
                .iter()
                .filter(|&word| *word != [0; 8]);
            words.extend(found.map(|word| !u64::from_ne_bytes(*word)));
        }
    }
    words
}

/// The words of `sk`, worked out apart from the crate: as a number, and in Montgomery's form.
fn secret_words() -> Vec<u64> {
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
    number.chain(blst_fr::from(secret).l).collect()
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
    let memories = uses.map(|use_the_key| {
        use_the_key();
        flipped_words()
    });
    let presignature = old[0].presign(&old_ring.prepare()).unwrap();
    let (while_held, secret) = (flipped_words(), secret_words());
    drop(presignature);

    let holds_secret = |memory: &HashSet<u64>| secret.iter().any(|word| memory.contains(&!word));
    assert!(
        holds_secret(&while_held),
        "the search must find what is there"
    );
    assert_eq!(memories.map(|memory| holds_secret(&memory)), [false; 7]);
}
