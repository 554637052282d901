//! The scheme as the library sees it, and the attacks on it.

use std::collections::HashSet;

use ringseal_scheme::{
    Error, Invalid, MessageDigest, Scope,
    internal::{Parameters, Ring, Scheme, Seed, Signer, Statement, Verdict},
};

use crate::{
    attacks,
    internal::Lapq,
    keygen::{self, KeyPair},
    proof::{Proof, signed_bytes},
};

const YES: &Statement = &statement(1);
const NO: &Statement = &statement(2);

const fn statement(message: u8) -> Statement {
    Statement {
        scope: Scope::ring(),
        message: MessageDigest::from_bytes([message; 32]),
    }
}

/// Keys in the order of their ring.
fn keys(members: u32) -> Vec<KeyPair> {
    let seed = |i: u32| Seed::from_bytes(MessageDigest::of(&i.to_le_bytes()).as_bytes());
    let mut keys: Vec<_> = (0..members).map(seed).map(keygen::key).collect();
    keys.sort_by_cached_key(Signer::public_key);
    keys
}

pub fn ring_of(keys: &[KeyPair]) -> Ring {
    let public = keys.iter().map(|key| &key.public[..]);
    Ring::from_keys(&Lapq, Parameters::default(), public).unwrap()
}

pub fn verify(ring: &Ring, statement: &Statement, proof: &[u8]) -> Verdict {
    let verifier = Lapq.verifier(ring).unwrap();
    verifier.verify(&[(statement.clone(), proof)]).unwrap()[0]
}

fn assert_signs(key: &KeyPair, ring: &Ring, levels: usize) {
    let proof = key.sign(ring, YES).unwrap();
    assert_eq!(proof.len(), 2976 + 11_284 * levels);
    let tag = key.link_tag(ring.header(), YES);
    assert_eq!(verify(ring, YES, &proof), Ok(tag));
}

#[test]
fn every_position_signs() {
    for (members, levels) in [(2, 1), (3, 2), (6, 3), (8, 3), (9, 4), (17, 5)] {
        let keys = keys(members);
        let ring = ring_of(&keys);
        keys.iter().for_each(|key| assert_signs(key, &ring, levels));
    }
}

#[test]
fn both_ends_of_a_ring_of_1024_sign() {
    let keys = keys(1024);
    let ring = ring_of(&keys);
    assert_signs(&keys[0], &ring, 10);
    assert_signs(&keys[1023], &ring, 10);
}

#[test]
fn the_largest_ring_with_the_largest_sums_signs() {
    let key = &keys(1)[0];
    let mut bytes = key.public_key();
    bytes[32..].fill(0xff);
    let others = (1..=u16::MAX).map(|i| {
        bytes[32..34].copy_from_slice(&i.to_le_bytes());
        bytes.clone()
    });
    let keys = Vec::from_iter(others.chain([key.public_key()]));
    let ring =
        Ring::from_keys(&Lapq, Parameters::default(), keys.iter().map(Vec::as_slice)).unwrap();
    assert_eq!(ring.header().members, 1 << 16);
    assert_signs(key, &ring, 16);
}

#[test]
fn honest_signatures_link_by_key_within_one_ring() {
    let keys = keys(4);
    let tag = |signer: usize, members: usize, message| {
        let ring = ring_of(&keys[..members]);
        let signature = keys[signer].sign(&ring, message).unwrap();
        verify(&ring, message, &signature).unwrap()
    };
    assert_eq!(tag(0, 4, YES), tag(0, 4, NO));
    assert_ne!(tag(0, 4, YES), tag(1, 4, YES));
    assert_ne!(tag(0, 4, YES), tag(0, 3, YES));
}

#[test]
fn a_changed_message_ring_or_byte_is_refused() {
    let keys = keys(5);
    let (ring, other) = (ring_of(&keys[..4]), ring_of(&keys[1..]));
    let signature = keys[1].sign(&ring, YES).unwrap();
    let refused = Err(Invalid::Challenge);
    assert_eq!(verify(&ring, NO, &signature), refused);
    assert_eq!(verify(&other, YES, &signature), refused);

    for index in (0..signature.len()).step_by(23) {
        let mut bytes = signature.clone();
        bytes[index] ^= 1;
        assert_eq!(verify(&ring, YES, &bytes), Err(Invalid::Format));
    }
}

#[test]
fn other_scopes_and_outsiders_are_refused() {
    let keys = keys(4);
    let ring = ring_of(&keys[..3]);
    let signature = keys[0].sign(&ring, YES).unwrap();
    let (text, none) = (Scope::text("vote").unwrap(), Scope::from_nonce([0; 32]));
    for scope in [text, none, Scope::key(), Scope::message()] {
        let statement = &Statement { scope, ..*YES };
        let signed = keys[0].sign(&ring, statement);
        assert!(matches!(signed, Err(Error::UnsupportedScope(_))));
        assert!(verify(&ring, statement, &signature).is_err());
    }
    let signed = keys[3].sign(&ring, YES);
    assert!(matches!(signed, Err(Error::NotMember)));
}

#[test]
fn malformed_keys_and_signatures_are_refused() {
    let good = keys(1)[0].public_key();
    let mut foreign = good.clone();
    foreign[0] ^= 1;
    for key in [&[][..], &good[..1311], &good.repeat(2), &foreign] {
        let checked = Lapq.check_key(Parameters::default(), key);
        assert!(matches!(checked, Err(Error::BadKey(_))));
    }
    let mut stored = [good, foreign];
    stored.sort();
    let ring = Ring::from_sorted(&Lapq, Parameters::default(), stored.concat()).unwrap();
    assert!(matches!(Lapq.verifier(&ring), Err(Error::BadKey(_))));

    let ring = ring_of(&keys(2));
    for len in [0, 31, 2976, 14_259, 14_260, 14_261] {
        let zeros = vec![0; len];
        assert_eq!(verify(&ring, YES, &zeros), Err(Invalid::Format));
    }
}

#[test]
fn a_batch_gets_a_verdict_for_each_proof() {
    let keys = keys(2);
    let (ring, yes, no) = (ring_of(&keys), YES.clone(), NO.clone());
    let signer = Lapq.signer(Parameters::default(), &keys[0].seed);
    let proof = signer.unwrap().sign(&ring, &yes).unwrap();
    let padded = [&proof[..], &proof[proof.len() - 32..]].concat();

    let batch = [(no, &proof[..]), (yes.clone(), &proof), (yes, &padded)];
    let tag = keys[0].link_tag(ring.header(), YES);
    assert_eq!(
        Lapq.verifier(&ring).unwrap().verify(&batch).unwrap(),
        [Err(Invalid::Challenge), Ok(tag), Err(Invalid::Format)]
    );
}

#[test]
fn a_lone_fragment_holds_for_its_message_only() {
    let keys = keys(2);
    let ring = ring_of(&keys);
    let proof = Proof::decode(&keys[0].sign(&ring, YES).unwrap(), 1).unwrap();
    let check = |Statement { message, .. }: &Statement| {
        proof.fragments[0].check(&signed_bytes(&ring.header().digest, message))
    };
    assert_eq!(check(YES), Ok(()));
    assert_eq!(check(NO), Err(Invalid::Challenge));
}

/// Runs `attack` on each member of a ring of 16, with her honest signature on `YES`.
fn against_each_member(attack: impl Fn(&Ring, &KeyPair, Vec<u8>)) {
    let keys = keys(16);
    let ring = ring_of(&keys);
    for key in &keys {
        attack(&ring, key, key.sign(&ring, YES).unwrap());
    }
}

#[test]
fn attack_forges_without_a_key_under_the_victims_tag() {
    against_each_member(|ring, victim, honest| {
        let forged = attacks::forge(ring, &NO.message, &honest).unwrap();
        assert_eq!(
            verify(ring, NO, &forged),
            Ok(victim.link_tag(ring.header(), NO))
        );
        assert_eq!(attacks::name_signer(ring, &forged), None);
    });
}

#[test]
fn attack_names_the_signer() {
    against_each_member(|ring, key, honest| {
        assert_eq!(attacks::name_signer(ring, &honest), Some(key.public_key()));
    });
}

#[test]
fn attack_signs_again_without_linking() {
    against_each_member(|ring, key, honest| {
        let again = || attacks::sign_unlinked(&key.seed, ring, &YES.message).unwrap();
        let tags = [honest, again(), again()].map(|each| verify(ring, YES, &each).unwrap());
        assert_eq!(HashSet::from(tags).len(), 3);
    });
}
