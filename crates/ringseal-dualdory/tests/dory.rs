//! The typed API of `dory`, as a library's user sees it.

use std::collections::HashSet;

use ringseal_dualdory::dory::{
    Error, Invalid, MessageDigest, PreparedRing, PublicKey, Ring, Scope, SecretKey,
};

const YES: &MessageDigest = &MessageDigest::from_bytes([b'y'; 32]);
const SCOPE: &Scope = &Scope::ring();

fn key(i: u8) -> SecretKey {
    SecretKey::from_seed(&[i; 32])
}

fn keys(numbers: impl IntoIterator<Item = u8>) -> impl Iterator<Item = PublicKey> {
    numbers.into_iter().map(|i| key(i).public_key())
}

#[test]
fn every_member_signs_with_a_tag_of_her_own_in_full_and_padded_rings() {
    for (members, bytes) in [(2, 2480), (3, 4480), (8, 6480)] {
        let ring = Ring::new(keys(0..members)).unwrap();
        let prepared = PreparedRing::new(keys((0..members).rev())).unwrap();
        let tags = HashSet::<_>::from_iter((0..members).map(key).map(|key| {
            let signature = key.sign(&ring, SCOPE, YES).unwrap();
            assert_eq!(signature.as_bytes().len(), bytes);
            let tag = prepared.verify(SCOPE, YES, &signature).unwrap();
            assert_eq!(tag, key.link_tag(&ring, SCOPE, YES));
            assert_eq!(tag, prepared.link_tag(&key, SCOPE, YES));
            tag
        }));
        assert_eq!(tags.len(), usize::from(members));
    }
}

#[test]
fn a_signature_holds_for_one_ring_scope_and_message_and_links_in_one_scope() {
    let [ours, larger, far_larger] = [3, 4, 5].map(|size| Ring::new(keys(0..size)).unwrap());
    let (scope, no) = (&Scope::key(), &MessageDigest::of(b"no"));
    let signature = key(0).sign(&ours, scope, YES).unwrap();
    let tag = ours.verify(scope, YES, &signature).unwrap();
    assert_eq!(ours.verify(scope, no, &signature), Err(Invalid::Challenge));
    assert_eq!(ours.verify(SCOPE, YES, &signature), Err(Invalid::Challenge));
    assert_eq!(
        larger.verify(scope, YES, &signature),
        Err(Invalid::Challenge)
    );
    assert_eq!(
        far_larger.verify(scope, YES, &signature),
        Err(Invalid::Format)
    );

    let elsewhere = key(0).sign(&larger, scope, no).unwrap();
    assert_eq!(larger.verify(scope, no, &elsewhere), Ok(tag));
    assert_ne!(key(0).link_tag(&ours, SCOPE, YES), tag);
}

#[test]
fn two_signatures_share_only_the_tag_and_what_the_ring_fixes() {
    let ring = PreparedRing::new(keys(0..4)).unwrap();
    let [first, second] = [(); 2].map(|()| ring.sign(&key(0), SCOPE, YES).unwrap());
    let pieces = std::iter::zip(first.as_bytes().chunks(16), second.as_bytes().chunks(16));
    // The first round's `D1L`, `D1R`, `D2L` and `D2R` are the same for every signer.
    assert_eq!(pieces.filter(|(a, b)| a == b).count() * 16, 48 + 4 * 288);
}

#[test]
fn updates_admit_and_expel_signers_and_survive_storing() {
    let mut ring = PreparedRing::new(keys(0..2)).unwrap();
    // The ring doubles twice on the way.
    keys(2..5).for_each(|joiner| ring.insert(&joiner).unwrap());
    let before = ring.sign(&key(1), SCOPE, YES).unwrap();
    ring.remove(&key(1).public_key()).unwrap();
    assert_eq!(ring.verify(SCOPE, YES, &before), Err(Invalid::Challenge));
    assert!(matches!(
        ring.sign(&key(1), SCOPE, YES),
        Err(Error::NotMember)
    ));

    let stored = PreparedRing::from_trusted_bytes(&ring.to_bytes()).unwrap();
    let sorted = Ring::new(keys([0, 2, 3, 4])).unwrap();
    assert_eq!((stored.digest(), stored.members()), (sorted.digest(), 4));
    for signer in [0, 4].map(key) {
        let verdict = stored.verify(SCOPE, YES, &ring.sign(&signer, SCOPE, YES).unwrap());
        assert_eq!(verdict, Ok(signer.link_tag(&sorted, SCOPE, YES)));
    }
}

#[test]
fn bad_rings_are_refused() {
    assert!(matches!(PreparedRing::new([]), Err(Error::RingSize { .. })));
    assert!(matches!(
        PreparedRing::new(keys([1, 0, 1])),
        Err(Error::DuplicateKey)
    ));
    let theirs = keys(0..2).map(|key| ringseal_dualdory::PublicKey::from_bytes(key.as_bytes()));
    let theirs = ringseal_dualdory::Ring::new(theirs.map(Result::unwrap)).unwrap();
    let refusal = PreparedRing::from_trusted_bytes(&theirs.prepare().to_bytes());
    assert!(matches!(refusal, Err(Error::RingDigest)));
}
