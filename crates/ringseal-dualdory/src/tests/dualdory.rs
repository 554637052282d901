//! `dualdory`, in plain and prepared rings.

use ringseal_scheme::internal::{Parameters, Scheme};
use static_assertions::assert_not_impl_any;

use super::{Plain, key, keys};
use crate::{
    DualDory, Error, Invalid, LinkTag, MessageDigest, Presignature, Scope, Verified,
    internal::DUALDORY,
};

type PreparedRing = crate::PreparedRing<DualDory>;

const MESSAGE: MessageDigest = MessageDigest::from_bytes([b'm'; 32]);
const SCOPE: Scope = Scope::ring();

// A verdict passes for no tag, and a presignature signs once.
assert_not_impl_any!(Verified: PartialEq, std::hash::Hash, std::fmt::Display);
assert_not_impl_any!(Presignature: Clone);
const _: fn(Presignature, &Scope, &MessageDigest) -> Result<Vec<u8>, Error> = Presignature::sign;

fn ring(numbers: impl IntoIterator<Item = u8>) -> Plain {
    Plain::new(&DUALDORY, keys(numbers))
}

fn prepare(members: u8) -> PreparedRing {
    PreparedRing::new(keys(0..members)).unwrap()
}

fn sign(signer: u8, ring: &PreparedRing) -> Result<Vec<u8>, Error> {
    key(signer).presign(ring)?.sign(&SCOPE, &MESSAGE)
}

fn verify(ring: &PreparedRing, signature: &[u8]) -> Result<LinkTag, Invalid> {
    Ok(ring.verify(&SCOPE, &MESSAGE, signature)?.broken_link_tag())
}

#[test]
fn every_member_signs_in_full_and_padded_rings() {
    for (members, rounds) in [(2, 1), (3, 2), (4, 2), (5, 3), (9, 4)] {
        let (ring, prepared) = (ring(0..members), prepare(members));
        for member in 0..members {
            let signature = ring.sign(member, &SCOPE, &MESSAGE).unwrap();
            assert_eq!(signature.len(), 816 + 2880 * rounds);
            let tag = ring.link_tag(member, &SCOPE, &MESSAGE);
            assert_eq!(verify(&prepared, &signature), Ok(tag));
        }
    }
}

#[test]
fn a_signature_holds_for_one_ring_scope_and_message() {
    let (ours, scope) = (ring(0..3), Scope::key());
    let signature = ours.sign(0, &scope, &MESSAGE).unwrap();
    let refusal =
        |ring: &Plain, scope: &Scope, message| ring.verify(scope, message, &signature).err();
    let (other_message, wrong) = (MessageDigest::of(b"other"), Some(Invalid::Challenge));
    assert_eq!(refusal(&ours, &scope, &MESSAGE), None);
    assert_eq!(refusal(&ours, &scope, &other_message), wrong);
    assert_eq!(refusal(&ours, &SCOPE, &MESSAGE), wrong);
    assert_eq!(refusal(&ring(0..4), &scope, &MESSAGE), wrong);
    for size in [2, 5] {
        let refusal = refusal(&ring(0..size), &scope, &MESSAGE);
        assert_eq!(refusal, Some(Invalid::Format));
    }
}

#[test]
fn each_signature_is_freshly_randomised() {
    let prepared = prepare(2);
    let [first, second] = [0; 2].map(|signer| sign(signer, &prepared).unwrap());
    let pieces = |signature: &[u8]| signature.as_chunks::<16>().0.to_vec();
    let shared = std::iter::zip(pieces(&first), pieces(&second)).filter(|(a, b)| a == b);
    // The tag, and the second argument's first two elements, which are the same for every signer.
    assert_eq!(shared.count() * 16, 48 + 2 * 288);
}

#[test]
fn bad_rings_and_keys_are_refused() {
    let public = key(0).public_key();
    assert!(matches!(
        PreparedRing::new([public]),
        Err(Error::RingSize { .. })
    ));
    assert!(matches!(
        PreparedRing::new([public; 2]),
        Err(Error::DuplicateKey)
    ));
    let outsider = ring(0..2).sign(2, &SCOPE, &MESSAGE);
    assert!(matches!(outsider, Err(Error::NotMember)));
    let check = |key: &[u8]| DUALDORY.check_key(Parameters::default(), key);
    assert!(check(&public).is_ok());
    for len in [0, 47, 49] {
        assert!(check(&vec![0x80; len]).is_err());
    }
}

#[test]
fn updates_admit_and_expel_signers() {
    let mut prepared = prepare(2);
    // The ring doubles twice on the way.
    for joiner in 2..5 {
        prepared.insert(&key(joiner).public_key()).unwrap();
    }
    let before = sign(1, &prepared).unwrap();
    prepared.remove(&key(1).public_key()).unwrap();
    assert_eq!(verify(&prepared, &before), Err(Invalid::Challenge));
    assert!(matches!(sign(1, &prepared), Err(Error::NotMember)));

    let sorted = ring([0, 2, 3, 4]);
    assert_eq!(prepared.digest(), sorted.0.header().digest);
    assert_eq!(prepared.members(), 4);
    let restored = PreparedRing::from_trusted_bytes(&prepared.to_bytes()).unwrap();
    for signer in [0, 4] {
        let tag = sorted.link_tag(signer, &SCOPE, &MESSAGE);
        assert_eq!(
            verify(&restored, &sign(signer, &prepared).unwrap()),
            Ok(tag)
        );
    }
}

#[test]
fn an_update_in_sorted_order_equals_preparing_again() {
    let mut sorted = keys(0..5);
    sorted.sort();
    let (first, rest) = sorted.split_at(2);
    let mut prepared = PreparedRing::new(first.to_vec()).unwrap();
    rest.iter().for_each(|key| prepared.insert(key).unwrap());
    prepared.remove(&first[1]).unwrap();
    prepared.insert(&first[1]).unwrap();
    assert_eq!(prepared.to_bytes(), prepare(5).to_bytes());
}

#[test]
fn a_refused_update_changes_nothing() {
    let mut prepared = prepare(2);
    let (before, member) = (prepared.to_bytes(), key(0).public_key());
    assert!(matches!(prepared.insert(&member), Err(Error::DuplicateKey)));
    let too_few = prepared.remove(&member);
    assert!(matches!(too_few, Err(Error::RingSize { .. })));
    let absent = prepared.remove(&key(2).public_key());
    assert!(matches!(absent, Err(Error::NotMember)));
    assert_eq!(prepared.to_bytes(), before);
}

#[test]
fn any_damage_to_a_stored_prepared_ring_is_noticed() {
    let bytes = prepare(3).to_bytes();
    let refused = |bytes: &[u8]| PreparedRing::from_trusted_bytes(bytes).is_err();
    assert!(refused(&[&bytes[..], &[0; 48]].concat()));
    for at in 0..bytes.len() {
        assert!(refused(&bytes[..at]), "cut at {at}");
        for flip in [0x01, 0x80] {
            let mut damaged = bytes.clone();
            damaged[at] ^= flip;
            assert!(refused(&damaged), "{flip:#x} at {at}");
        }
    }
}

#[test]
fn debug_output_shows_no_secret_or_tag() {
    let prepared = prepare(2);
    let presignature = key(0).presign(&prepared).unwrap();
    let verified = prepared.verify(&SCOPE, &MESSAGE, &sign(0, &prepared).unwrap());
    assert_eq!(
        format!("{:?} {presignature:?} {verified:?}", key(0)),
        "SecretKey(Seed(..)) Presignature(..) Ok(Verified)"
    );
}
