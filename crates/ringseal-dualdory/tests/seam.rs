//! What is particular to DualDory at the seam: prepared rings.

use std::io;

use ringseal_dualdory::{Error, Invalid, MessageDigest, Scope, SecretKey, internal::DualDory};
use ringseal_scheme::internal::{
    NO_PROGRESS, Parameters, ReadAt, Ring, Scheme, Seed, Statement, Verdict,
};

const STATEMENT: Statement = Statement {
    scope: Scope::ring(),
    message: MessageDigest::from_bytes([b'm'; 32]),
};

/// Where `A₀` starts in prepared data.
const COMMITMENT: usize = 34;

fn ring(members: u8) -> Ring {
    let keys = Vec::from_iter((0..members).map(|i| SecretKey::from_seed(&[i; 32]).public_key()));
    let keys = keys.iter().map(|key| &key.as_bytes()[..]);
    Ring::from_keys(&DualDory, Parameters::default(), keys).unwrap()
}

fn prepared(members: u8) -> Vec<u8> {
    DualDory.prepare(&ring(members), NO_PROGRESS).unwrap()
}

fn sign(ring: &Ring) -> Result<Vec<u8>, Error> {
    let signer = DualDory.signer(Parameters::default(), &Seed::from_bytes(&[0; 32]))?;
    signer.sign(ring, &STATEMENT)
}

fn verify(ring: &Ring, proof: &[u8]) -> Result<Verdict, Error> {
    Ok(DualDory.verifier(ring)?.verify(&[(STATEMENT, proof)])?[0])
}

struct Unreadable;

impl ReadAt for Unreadable {
    fn read_exact_at(&self, _: &mut [u8], _: u64) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }
}

#[test]
fn a_prepared_ring_verifies_without_reading_its_keys() {
    let keyless = || Ring::streamed(*ring(5).header(), Box::new(Unreadable)).unwrap();
    let proof = sign(&ring(5)).unwrap();
    let tag = verify(&ring(5), &proof).unwrap().unwrap();
    let verdict = verify(&keyless().with_prepared(prepared(5)), &proof);
    assert_eq!(verdict.unwrap(), Ok(tag));
    let unprepared = verify(&keyless(), &proof);
    assert!(matches!(unprepared, Err(Error::RingRead(_))));
}

#[test]
fn a_proof_made_on_a_prepared_ring_holds_for_the_plain_one() {
    let proof = sign(&ring(3).with_prepared(prepared(3))).unwrap();
    assert!(verify(&ring(3), &proof).unwrap().is_ok());
    for wrong_length in [&[][..], &proof[1..], &[&proof[..], &[0]].concat()] {
        let verdict = verify(&ring(3), wrong_length).unwrap();
        assert_eq!(verdict, Err(Invalid::Format));
    }
}

#[test]
fn bad_prepared_data_is_an_error_that_names_the_cause() {
    let good = prepared(3);
    let with_byte = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "is damaged"),
        (good[..good.len() - 1].to_vec(), "is damaged"),
        ([&good[..], &[0]].concat(), "has the wrong length"),
        (with_byte(0, 0), "is damaged"),
        (with_byte(0, 2), "is of a newer version"),
        (with_byte(1, 0), "is damaged"),
        (with_byte(1, 17), "is damaged"),
        (with_byte(1, 3), "belongs to another ring"),
        (with_byte(COMMITMENT, !good[COMMITMENT]), "is damaged"),
        (prepared(4), "belongs to another ring"),
    ] {
        let ring = ring(3).with_prepared(bytes);
        let expected = format!("cannot read the ring: its prepared data {cause}");
        assert_eq!(verify(&ring, &[]).unwrap_err().to_string(), expected);
        assert_eq!(sign(&ring).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_well_formed_commitment_to_other_keys_signs_and_verifies_nothing() {
    let proof = sign(&ring(3)).unwrap();
    let identity = [0; 288];
    for commitment in [&prepared(4)[COMMITMENT..], &identity] {
        let ring = ring(3).with_prepared([&prepared(3)[..COMMITMENT], commitment].concat());
        assert!(matches!(sign(&ring), Err(Error::Signing(_))));
        assert_eq!(verify(&ring, &proof).unwrap(), Err(Invalid::Challenge));
    }
}

#[test]
fn a_bad_key_in_a_stored_ring_is_an_error() {
    let good = SecretKey::from_seed(&[0; 32]).public_key();
    let keys = [*good.as_bytes(), [0xff; 48]].concat();
    let ring = Ring::from_sorted(&DualDory, Parameters::default(), keys).unwrap();
    assert!(matches!(
        DualDory.prepare(&ring, NO_PROGRESS),
        Err(Error::BadKey(_))
    ));
    assert!(matches!(verify(&ring, &[]), Err(Error::BadKey(_))));
    assert!(matches!(sign(&ring), Err(Error::BadKey(_))));
}
