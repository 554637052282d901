//! Aggregates over five signatures that PQClean made once.
//!
//! The files in `tests/frozen/` must verify for ever. Never make them again.

use std::env;

use rayon::{ThreadPoolBuilder, prelude::*};
use ringseal_scheme::internal::{SIMD_VARIABLE, testing::run_alone};

use super::with_bit_flipped;
use crate::{Aggregate, Error, HashedMessage, Invalid, PublicKey, Salt, Signature, Version};

const KEYS: &[u8] = include_bytes!("../../tests/frozen/keys.bin");
const SIGNATURES: &[u8] = include_bytes!("../../tests/frozen/signatures.bin");
const OF_ONE: &[u8] = include_bytes!("../../tests/frozen/v2-1.aggregate");
const OF_MANY: &[u8] = include_bytes!("../../tests/frozen/v2-131.aggregate");
const V1_OF_ONE: &[u8] = include_bytes!("../../tests/frozen/v1-1.aggregate");
const V1_OF_MANY: &[u8] = include_bytes!("../../tests/frozen/v1-131.aggregate");
const MANY: usize = 131;
const HEADER_LEN: usize = 13;

fn instance(index: usize, salt: &Salt) -> (PublicKey, HashedMessage) {
    let key = PublicKey::from_bytes(KEYS.chunks(PublicKey::LEN).nth(index % 5).unwrap()).unwrap();
    (
        key,
        HashedMessage::new(salt, format!("message {}", index % 5).as_bytes()),
    )
}

fn signed(count: usize) -> Vec<(PublicKey, HashedMessage, Signature)> {
    let signatures = SIGNATURES.chunks(666).cycle().take(count).enumerate();
    let entry = |(index, bytes)| {
        let signature = Signature::from_bytes(bytes).unwrap();
        let (key, message) = instance(index, signature.salt());
        (key, message, signature)
    };
    signatures.map(entry).collect()
}

fn instances(aggregate: &Aggregate) -> Vec<(PublicKey, HashedMessage)> {
    aggregate
        .salts()
        .iter()
        .enumerate()
        .map(|(index, salt)| instance(index, salt))
        .collect()
}

fn verify(file: &[u8]) -> Result<(), Invalid> {
    let aggregate = Aggregate::from_bytes(file).unwrap();
    aggregate.verify(&instances(&aggregate))
}

#[test]
fn frozen_aggregates_verify_and_are_made_again() {
    for (version, count, file, threads) in [
        (Version::V1, 1, V1_OF_ONE, 1),
        (Version::V1, MANY, V1_OF_MANY, 3),
        (Version::V2, 1, OF_ONE, 1),
        (Version::V2, MANY, OF_MANY, 3),
    ] {
        ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| {
                assert_eq!(verify(file), Ok(()));
                let aggregate = Aggregate::prove_as(version, &signed(count)).unwrap();
                assert_eq!(aggregate.version(), version);
                assert!(aggregate.to_bytes() == file);
                assert_eq!(aggregate.total_len(), file.len());
                assert_eq!(
                    HEADER_LEN + count * Salt::LEN + aggregate.proof_len(),
                    file.len()
                );
            });
    }
}

/// The level is read once in a process, so this takes another.
#[test]
fn the_portable_path_gives_the_same_bytes() {
    if env::var(SIMD_VARIABLE).as_deref() != Ok("portable") {
        return run_alone(&[(SIMD_VARIABLE, "portable")]);
    }
    frozen_aggregates_verify_and_are_made_again();
}

fn proves_and_verifies(version: Version, count: usize) {
    let file = Aggregate::prove_as(version, &signed(count))
        .unwrap()
        .to_bytes();
    assert_eq!(verify(&file), Ok(()), "{count}");
}

#[test]
fn counts_around_each_edge_verify() {
    for count in [2, 32, 33] {
        proves_and_verifies(Version::V1, count);
    }
    for count in [2, 3, 15, 16, 17, 32, 33, 64, 513] {
        proves_and_verifies(Version::V2, count);
    }
}

#[test]
#[ignore = "takes some minutes, even with --release"]
fn every_plan_of_the_second_version_proves_its_least_and_greatest_counts() {
    let is_capacity = |count: &usize| count.ilog2() - count.trailing_zeros() < 4;
    let mut least = 1;
    for greatest in (1..=Aggregate::MAX_SIGNATURES).filter(is_capacity) {
        proves_and_verifies(Version::V2, least);
        proves_and_verifies(Version::V2, greatest);
        least = greatest + 1;
    }
}

#[test]
fn repeated_keys_count_once() {
    let instances = instances(&Aggregate::from_bytes(OF_MANY).unwrap());
    assert_eq!(
        PublicKey::count_distinct(instances.iter().map(|(key, _)| key)),
        5
    );
}

#[test]
fn one_signature_many_times_over_verifies() {
    let aggregate = Aggregate::prove(&vec![signed(1).remove(0); 256]).unwrap();
    assert_eq!(
        aggregate.verify(&vec![instance(0, &aggregate.salts()[0]); 256]),
        Ok(())
    );
}

#[test]
fn another_key_message_salt_order_or_count_is_refused() {
    let aggregate = Aggregate::from_bytes(OF_MANY).unwrap();
    let last = MANY - 1;
    let salt = &aggregate.salts()[last];
    let verdict = |change: &dyn Fn(&mut Vec<_>)| {
        let mut instances = instances(&aggregate);
        change(&mut instances);
        aggregate.verify(&instances)
    };
    assert_eq!(
        verdict(&|instances| instances[last].0 = instance(1, salt).0),
        Err(Invalid::Proof)
    );
    assert_eq!(
        verdict(&|instances| instances[last].1 = instance(1, salt).1),
        Err(Invalid::Proof)
    );
    assert_eq!(
        verdict(&|instances| instances.swap(0, 1)),
        Err(Invalid::Salt)
    );
    assert_eq!(
        verdict(&|instances| instances.truncate(last)),
        Err(Invalid::Count)
    );
    assert_eq!(
        verdict(&|instances| instances.push(instance(0, salt))),
        Err(Invalid::Count)
    );
    assert_eq!(
        verify(&with_bit_flipped(OF_MANY, HEADER_LEN)),
        Err(Invalid::Proof)
    );

    // The salts in the file move with the instances, so only the proof can tell.
    let mut reordered = OF_MANY.to_vec();
    reordered[HEADER_LEN..][..2 * Salt::LEN].rotate_left(Salt::LEN);
    let mut swapped = instances(&aggregate);
    swapped.swap(0, 1);
    assert_eq!(
        Aggregate::from_bytes(&reordered).unwrap().verify(&swapped),
        Err(Invalid::Proof)
    );

    // One more signature has the same plan, and is valid too.
    let mut longer = OF_MANY.to_vec();
    longer[HEADER_LEN - 4] += 1;
    let end = HEADER_LEN + MANY * Salt::LEN;
    longer.splice(end..end, *aggregate.salts()[MANY % 5].as_bytes());
    assert_eq!(verify(&longer), Err(Invalid::Proof));
}

#[test]
fn any_changed_byte_is_refused() {
    // In the second version these take in every residue of the smaller file, and every element of the
    // larger. The first version reads its proof with the same code, and is far slower.
    for (file, step) in [
        (OF_ONE, 5),
        (OF_MANY, 383),
        (V1_OF_ONE, 47),
        (V1_OF_MANY, 1999),
    ] {
        (HEADER_LEN..file.len())
            .into_par_iter()
            .step_by(step)
            .for_each(|index| {
                assert!(
                    verify(&with_bit_flipped(file, index)).is_err(),
                    "byte {index}"
                );
            });
    }
}

#[test]
fn a_proof_of_another_length_is_invalid_and_not_malformed() {
    for len in [
        HEADER_LEN + Salt::LEN,
        OF_ONE.len() - 1,
        OF_ONE.len() + 1,
        Aggregate::MAX_LEN,
    ] {
        let mut file = OF_ONE.to_vec();
        file.resize(len, 0);
        assert_eq!(verify(&file), Err(Invalid::ProofFormat));
        // The length is judged before any equation.
        let other_salt = with_bit_flipped(&file, HEADER_LEN);
        assert_eq!(verify(&other_salt), Err(Invalid::ProofFormat));
    }
}

#[test]
fn a_bad_header_or_missing_salts_are_malformed() {
    let with = |start: usize, bytes: &[u8]| {
        let mut file = OF_ONE.to_vec();
        file[start..][..bytes.len()].copy_from_slice(bytes);
        Aggregate::from_bytes(&file)
    };
    assert_eq!(with(0, b"r"), Err(Error::NotAggregate));
    assert_eq!(with(8, &[3]), Err(Error::Version(3)));
    for count in [0, 65_537, u32::MAX] {
        assert_eq!(
            with(9, &count.to_le_bytes()),
            Err(Error::Count(count as usize))
        );
    }
    assert_eq!(with(9, &65_536u32.to_le_bytes()), Err(Error::Truncated));
    for len in 0..HEADER_LEN + Salt::LEN {
        let expected = if len < 8 {
            Error::NotAggregate
        } else {
            Error::Truncated
        };
        assert_eq!(Aggregate::from_bytes(&OF_ONE[..len]), Err(expected));
    }
}

#[test]
fn every_invalid_signature_is_named() {
    let mut signed = signed(10);
    signed[1].0 = signed[2].0.clone();
    signed[4].1 = HashedMessage::new(signed[4].2.salt(), b"another");
    signed[9].2 = signed[8].2.clone();
    assert_eq!(
        Aggregate::prove(&signed),
        Err(Error::InvalidSignatures(vec![1, 4, 9]))
    );
    let (key, message, signature) = &signed[9];
    assert_eq!(key.verify(message, signature), Err(Invalid::Salt));
}

#[test]
fn too_few_or_too_many_signatures_are_refused() {
    for count in [0, Aggregate::MAX_SIGNATURES + 1] {
        assert_eq!(
            Aggregate::prove(&vec![signed(1).remove(0); count]),
            Err(Error::Count(count))
        );
    }
}
