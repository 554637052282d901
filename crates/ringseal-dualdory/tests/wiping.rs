//! After each use of a key, no memory of the process holds its secret scalar.
//!
//! It has a process to itself, since other tests would put secrets of their own there.
#![cfg(target_os = "linux")]

use std::hint::black_box;

use blst::blst_fr;
use blstrs::Scalar;
use ringseal_dualdory::{
    Dory, DualDory, MessageDigest, PreparedRing, Scope, SecretKey,
    internal::{DORY, DUALDORY},
};
use ringseal_scheme::internal::{
    Parameters, Ring, Scheme, Seed, Statement, testing::Snapshot, with_wiped_stack,
};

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
    let (scope, message) = (Scope::ring(), MessageDigest::of(b""));
    let (statement, plain) = (Statement { scope, message }, Parameters::default());
    let keys = [SEED, &[1; 32]].map(SecretKey::from_seed);
    let public = keys.each_ref().map(SecretKey::public_key);
    let [old, new] = [&DUALDORY as &dyn Scheme, &DORY].map(|scheme| {
        let ring = Ring::from_keys(scheme, plain, public.iter().map(|key| &key[..]));
        let signer = scheme.signer(plain, &Seed::from_bytes(SEED));
        (signer.unwrap(), ring.unwrap())
    });
    let prepared = PreparedRing::<DualDory>::new(public).unwrap();
    let updatable = PreparedRing::<Dory>::new(public).unwrap();
    let uses: [&dyn Fn(); 9] = [
        &|| _ = keys[0].public_key(),
        &|| drop(keys[0].presign(&prepared).unwrap()),
        &|| {
            drop(
                updatable
                    .sign(&keys[0], &statement.scope, &message)
                    .unwrap(),
            )
        },
        &|| drop(old.0.public_key()),
        &|| _ = old.0.link_tag(old.1.header(), &statement),
        &|| drop(old.0.sign(&old.1, &statement).unwrap()),
        &|| drop(new.0.public_key()),
        &|| _ = new.0.link_tag(new.1.header(), &statement),
        &|| drop(new.0.sign(&new.1, &statement).unwrap()),
    ];
    let secret = with_wiped_stack::<{ 64 * 1024 }, _>(flipped_secret);
    let holds_secret = |memory: Snapshot| {
        let mut words = memory.bytes().as_chunks().0.iter();
        words.any(|word| secret.contains(&black_box(!u64::from_ne_bytes(*word))))
    };
    let left = uses.map(|use_the_key| holds_secret(Snapshot::after(use_the_key).1));
    assert_eq!(left, [false; 9]);
    let (_held, memory) = Snapshot::after(|| keys[0].presign(&prepared).unwrap());
    assert!(holds_secret(memory), "the search must find what is there");
}
