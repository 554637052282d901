//! The typed API, as a library's user sees it.

use ringseal_dualdory::{
    Error, Invalid, LinkTag, MessageDigest, PreparedRing, PublicKey, Ring, Scope, SecretKey,
    Signature,
};

const MESSAGE: MessageDigest = MessageDigest::from_bytes([b'm'; 32]);
const SCOPE: Scope = Scope::ring();

fn key(i: u8) -> SecretKey {
    SecretKey::from_seed(&[i; 32])
}

fn ring(keys: impl IntoIterator<Item = u8>) -> Ring {
    Ring::new(keys.into_iter().map(|i| key(i).public_key())).unwrap()
}

fn sign(signer: u8, ring: &PreparedRing) -> Result<Signature, Error> {
    key(signer).presign(ring)?.sign(&SCOPE, &MESSAGE)
}

fn verify(ring: &PreparedRing, signature: &Signature) -> Result<LinkTag, Invalid> {
    Ok(ring.verify(&SCOPE, &MESSAGE, signature)?.broken_link_tag())
}

#[test]
fn every_member_signs_in_full_and_padded_rings() {
    for (members, rounds) in [(2, 1), (3, 2), (4, 2), (5, 3), (9, 4)] {
        let ring = ring(0..members);
        for key in (0..members).map(key) {
            let signature = key.sign(&ring, &SCOPE, &MESSAGE).unwrap();
            assert_eq!(signature.as_bytes().len(), 816 + 2880 * rounds);
            let tag = key.link_tag(&ring, &SCOPE, &MESSAGE);
            assert_eq!(verify(&ring.prepare(), &signature), Ok(tag));
        }
    }
}

#[test]
fn a_signature_holds_for_one_ring_scope_and_message() {
    let (ours, scope) = (ring(0..3), Scope::key());
    let signature = key(0).sign(&ours, &scope, &MESSAGE).unwrap();
    let refusal =
        |ring: &Ring, scope: &Scope, message| ring.verify(scope, message, &signature).err();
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
    let prepared = ring(0..2).prepare();
    let [first, second] = [0; 2].map(|signer| sign(signer, &prepared).unwrap());
    let pieces = |signature: &Signature| signature.as_bytes().as_chunks::<16>().0.to_vec();
    let shared = std::iter::zip(pieces(&first), pieces(&second)).filter(|(a, b)| a == b);
    // The tag, and the second argument's first two elements, which are the same for every signer.
    assert_eq!(shared.count() * 16, 48 + 2 * 288);
}

#[test]
fn bad_rings_and_keys_are_refused() {
    let public = key(0).public_key();
    assert!(matches!(Ring::new([public]), Err(Error::RingSize { .. })));
    assert!(matches!(Ring::new([public; 2]), Err(Error::DuplicateKey)));
    let outsider = key(2).sign(&ring(0..2), &SCOPE, &MESSAGE);
    assert!(matches!(outsider, Err(Error::NotMember)));
    assert_eq!(PublicKey::from_bytes(public.as_bytes()).unwrap(), public);
    for len in [0, 47, 49] {
        assert!(PublicKey::from_bytes(&vec![0x80; len]).is_err());
    }
}

#[test]
fn updates_admit_and_expel_signers() {
    let mut prepared = ring(0..2).prepare();
    // The ring doubles twice on the way.
    for joiner in 2..5 {
        prepared.insert(&key(joiner).public_key()).unwrap();
    }
    let before = sign(1, &prepared).unwrap();
    prepared.remove(&key(1).public_key()).unwrap();
    assert_eq!(verify(&prepared, &before), Err(Invalid::Challenge));
    assert!(matches!(sign(1, &prepared), Err(Error::NotMember)));

    let sorted = ring([0, 2, 3, 4]);
    assert_eq!(prepared.digest(), sorted.digest());
    assert_eq!((prepared.members(), sorted.members()), (4, 4));
    let restored = PreparedRing::from_trusted_bytes(&prepared.to_bytes()).unwrap();
    for signer in [0, 4] {
        let tag = key(signer).link_tag(&sorted, &SCOPE, &MESSAGE);
        assert_eq!(
            verify(&restored, &sign(signer, &prepared).unwrap()),
            Ok(tag)
        );
    }
}

#[test]
fn an_update_in_sorted_order_equals_preparing_again() {
    let mut sorted = Vec::from_iter((0..5).map(|i| key(i).public_key()));
    sorted.sort();
    let (first, rest) = sorted.split_at(2);
    let mut prepared = Ring::new(first.to_vec()).unwrap().prepare();
    rest.iter().for_each(|key| prepared.insert(key).unwrap());
    prepared.remove(&first[1]).unwrap();
    prepared.insert(&first[1]).unwrap();
    assert_eq!(prepared.to_bytes(), ring(0..5).prepare().to_bytes());
}

#[test]
fn a_refused_update_changes_nothing() {
    let mut prepared = ring(0..2).prepare();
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
    let bytes = ring(0..3).prepare().to_bytes();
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
    let prepared = ring(0..2).prepare();
    let presignature = key(0).presign(&prepared).unwrap();
    let verified = prepared.verify(&SCOPE, &MESSAGE, &sign(0, &prepared).unwrap());
    assert_eq!(
        format!("{:?} {presignature:?} {verified:?}", key(0)),
        "SecretKey(Seed(..)) Presignature(..) Ok(Verified)"
    );
}
