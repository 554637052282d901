//! The checks on a ring, which no vector can reach.

use ringseal_scheme::{
    Error,
    internal::{BLOCK_KEYS, Header, Parameters, Ring},
};

use super::verify;
use crate::{
    PublicKey,
    internal::Lattice,
    params::{KEY_BYTES, MAX_MEMBERS, Q},
    testing::sign,
    testing::{Versions, fixed_proof, public_key, ring, seed, statement, streamed},
    verify::verify_batch,
};

const MEMBERS: usize = BLOCK_KEYS + 44;

fn sorted_keys() -> Vec<Vec<u8>> {
    let mut keys: Vec<_> = (0..MEMBERS).map(public_key).collect();
    keys.sort();
    keys
}

/// Neither the signer nor the verifier, even with nothing to verify, gets past `ring`.
#[track_caller]
fn assert_refused(ring: &Ring, expected: &Error) {
    let outcomes = [
        verify_batch(ring, &[]).map(drop),
        sign(&seed(0), ring, &statement()).map(drop),
        ring.check(),
    ];
    for outcome in outcomes {
        assert_eq!(outcome.unwrap_err().to_string(), expected.to_string());
    }
}

#[test]
fn a_streamed_ring_is_held_to_its_count_order_and_digest() {
    let (honest, keys) = (ring(0..MEMBERS), sorted_keys());
    let header = *honest.header();
    let proof = fixed_proof(&honest, 0);
    assert!(verify(&streamed(header, &[&keys]), &statement(), &proof).is_ok());

    let changed = |change: &dyn Fn(&mut Vec<Vec<u8>>)| {
        let mut keys = keys.clone();
        change(&mut keys);
        streamed(header, &[&keys])
    };
    for at in [1, BLOCK_KEYS, MEMBERS - 1] {
        assert_refused(&changed(&|keys| keys.swap(at - 1, at)), &Error::RingOrder);
        assert_refused(
            &changed(&|keys| keys[at] = keys[at - 1].clone()),
            &Error::DuplicateKey,
        );
        assert_refused(&changed(&|keys| keys[at][500] ^= 1), &Error::RingDigest);
    }
    assert_refused(
        &changed(&|keys| keys.truncate(MEMBERS - 1)),
        &Error::RingTruncated,
    );
    let members = MEMBERS - 1;
    assert_refused(
        &streamed(Header { members, ..header }, &[&keys]),
        &Error::RingDigest,
    );
}

#[test]
fn a_ring_that_changes_while_signing_gives_no_proof() {
    let keys = sorted_keys();
    let mut later = keys.clone();
    later[7][500] ^= 1;
    let changing = streamed(*ring(0..MEMBERS).header(), &[&keys, &later]);
    assert!(matches!(
        sign(&seed(0), &changing, &statement()),
        Err(Error::RingDigest)
    ));
}

#[test]
fn zero_and_unreduced_keys_are_refused_under_a_true_digest() {
    let ending_in = |last: u32| [&[0; KEY_BYTES - 4][..], &last.to_le_bytes()].concat();
    for good in [1, Q - 1] {
        assert!(PublicKey::from_bytes(&ending_in(good)).is_ok());
    }
    for bad in [0, Q, u32::MAX].map(ending_in) {
        let expected = PublicKey::from_bytes(&bad).unwrap_err();
        assert!(matches!(expected, Error::BadKey(_)));
        let keys = [bad, public_key(0)].concat();
        assert_refused(
            &Ring::from_sorted(&Lattice, Parameters::default(), keys).unwrap(),
            &expected,
        );
    }
    for len in [0, KEY_BYTES - 1, KEY_BYTES + 1] {
        assert!(PublicKey::from_bytes(&vec![1; len]).is_err());
    }
}

#[test]
fn a_ring_has_two_to_four_million_distinct_members() {
    let key = |number| PublicKey::from_bytes(&public_key(number)).unwrap();
    assert!(matches!(
        crate::Ring::new([key(0)]),
        Err(Error::RingSize { members: 1, .. })
    ));
    assert!(matches!(
        crate::Ring::new([0, 1, 0].map(key)),
        Err(Error::DuplicateKey)
    ));

    let header = *ring(0..2).header();
    for (members, allowed) in [(MAX_MEMBERS, true), (MAX_MEMBERS + 1, false)] {
        let ring = Ring::streamed(Header { members, ..header }, Box::new(Versions::default()));
        assert_eq!(ring.is_ok(), allowed);
    }
}
