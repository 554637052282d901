//! `dory`, in plain and prepared rings.

use std::collections::HashSet;

use super::{Plain, key, keys};
use crate::{Dory, DualDory, Error, Invalid, MessageDigest, Scope, internal::DORY};

type PreparedRing = crate::PreparedRing<Dory>;

const YES: &MessageDigest = &MessageDigest::from_bytes([b'y'; 32]);
const SCOPE: &Scope = &Scope::ring();

#[test]
fn every_member_signs_with_a_tag_of_her_own_in_full_and_padded_rings() {
    for (members, bytes) in [(2, 2480), (3, 4480), (8, 6480)] {
        let ring = Plain::new(&DORY, keys(0..members));
        let prepared = PreparedRing::new(keys((0..members).rev())).unwrap();
        let tags = HashSet::<_>::from_iter((0..members).map(|member| {
            let signature = ring.sign(member, SCOPE, YES).unwrap();
            assert_eq!(signature.len(), bytes);
            let tag = prepared.verify(SCOPE, YES, &signature).unwrap();
            assert_eq!(tag, ring.link_tag(member, SCOPE, YES));
            tag
        }));
        assert_eq!(tags.len(), usize::from(members));
    }
}

#[test]
fn a_signature_holds_for_one_ring_scope_and_message_and_links_in_one_scope() {
    let [ours, larger, far_larger] = [3, 4, 5].map(|size| Plain::new(&DORY, keys(0..size)));
    let (scope, no) = (&Scope::key(), &MessageDigest::of(b"no"));
    let signature = ours.sign(0, scope, YES).unwrap();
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

    let elsewhere = larger.sign(0, scope, no).unwrap();
    assert_eq!(larger.verify(scope, no, &elsewhere), Ok(tag));
    assert_ne!(ours.link_tag(0, SCOPE, YES), tag);
}

#[test]
fn two_signatures_share_only_the_tag_and_what_the_ring_fixes() {
    let ring = PreparedRing::new(keys(0..4)).unwrap();
    let [first, second] = [(); 2].map(|()| ring.sign(&key(0), SCOPE, YES).unwrap());
    let pieces = std::iter::zip(first.chunks(16), second.chunks(16));
    // The first round's `D1L`, `D1R`, `D2L` and `D2R` are the same for every signer.
    assert_eq!(pieces.filter(|(a, b)| a == b).count() * 16, 48 + 4 * 288);
}

#[test]
fn updates_admit_and_expel_signers_and_survive_storing() {
    let mut ring = PreparedRing::new(keys(0..2)).unwrap();
    // The ring doubles twice on the way.
    for joiner in keys(2..5) {
        ring.insert(&joiner).unwrap();
    }
    let before = ring.sign(&key(1), SCOPE, YES).unwrap();
    ring.remove(&key(1).public_key()).unwrap();
    assert_eq!(ring.verify(SCOPE, YES, &before), Err(Invalid::Challenge));
    assert!(matches!(
        ring.sign(&key(1), SCOPE, YES),
        Err(Error::NotMember)
    ));

    let stored = PreparedRing::from_trusted_bytes(&ring.to_bytes()).unwrap();
    let sorted = Plain::new(&DORY, keys([0, 2, 3, 4]));
    assert_eq!(
        (stored.digest(), stored.members()),
        (sorted.0.header().digest, 4)
    );
    for signer in [0, 4] {
        let verdict = stored.verify(SCOPE, YES, &ring.sign(&key(signer), SCOPE, YES).unwrap());
        assert_eq!(verdict, Ok(sorted.link_tag(signer, SCOPE, YES)));
    }
}

#[test]
fn bad_rings_are_refused() {
    assert!(matches!(PreparedRing::new([]), Err(Error::RingSize { .. })));
    assert!(matches!(
        PreparedRing::new(keys([1, 0, 1])),
        Err(Error::DuplicateKey)
    ));
    for bad in [[0; 48], [0xff; 48]] {
        let refusal = PreparedRing::new([key(0).public_key(), bad]);
        assert!(matches!(refusal, Err(Error::BadKey(_))));
    }
    let theirs = crate::PreparedRing::<DualDory>::new(keys(0..2)).unwrap();
    let refusal = PreparedRing::from_trusted_bytes(&theirs.to_bytes());
    assert!(matches!(refusal, Err(Error::RingDigest)));
}
