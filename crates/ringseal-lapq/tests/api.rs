//! The scheme and the attacks on it, as a library user and as the commands see them.

use std::collections::HashSet;

use ringseal_lapq::{
    AllowBroken, Error, Invalid, MessageDigest, PublicKey, Ring, Scope, SecretKey, Signature,
    attacks, internal::Lapq,
};
use ringseal_scheme::internal::{self, Parameters, Scheme, Seed, Statement};

const BROKEN: AllowBroken = AllowBroken::anyone_can_forge();
const SCOPE: Scope = Scope::ring();
const YES: MessageDigest = MessageDigest::from_bytes([1; 32]);
const NO: MessageDigest = MessageDigest::from_bytes([2; 32]);

/// Keys in the order of their ring.
fn keys(members: u32) -> Vec<SecretKey> {
    let key = |i: u32| SecretKey::from_seed(MessageDigest::of(&i.to_le_bytes()).as_bytes(), BROKEN);
    let mut keys: Vec<_> = (0..members).map(key).collect();
    keys.sort_by_cached_key(|key| key.public_key().as_bytes().to_vec());
    keys
}

fn ring_of(keys: &[SecretKey]) -> Ring {
    Ring::new(keys.iter().map(SecretKey::public_key), BROKEN).unwrap()
}

fn assert_signs(key: &SecretKey, ring: &Ring, levels: usize) {
    let signed = key.sign(ring, &SCOPE, &YES).unwrap();
    assert_eq!(signed.as_bytes().len(), 2976 + 11_284 * levels);
    let signature = Signature::from_bytes(signed.as_bytes());
    let verdict = ring.verify(&SCOPE, &YES, &signature);
    assert_eq!(verdict, Ok(key.link_tag(ring)));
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
    let mut bytes = key.public_key().as_bytes().to_vec();
    bytes[32..].fill(0xff);
    let others = (1..=u16::MAX).map(|i| {
        bytes[32..34].copy_from_slice(&i.to_le_bytes());
        PublicKey::from_bytes(&bytes).unwrap()
    });
    let ring = Ring::new(others.chain([key.public_key()]), BROKEN).unwrap();
    assert_eq!(ring.members(), 1 << 16);
    assert_signs(key, &ring, 16);
}

#[test]
fn honest_signatures_link_by_key_within_one_ring() {
    let keys = keys(4);
    let tag = |signer: usize, members: usize, message| {
        let ring = ring_of(&keys[..members]);
        let signature = keys[signer].sign(&ring, &SCOPE, message).unwrap();
        ring.verify(&SCOPE, message, &signature).unwrap()
    };
    assert_eq!(tag(0, 4, &YES), tag(0, 4, &NO));
    assert_ne!(tag(0, 4, &YES), tag(1, 4, &YES));
    assert_ne!(tag(0, 4, &YES), tag(0, 3, &YES));
}

#[test]
fn a_changed_message_ring_or_byte_is_refused() {
    let keys = keys(5);
    let (ring, other) = (ring_of(&keys[..4]), ring_of(&keys[1..]));
    let signature = keys[1].sign(&ring, &SCOPE, &YES).unwrap();
    let refused = Err(Invalid::Challenge);
    assert_eq!(ring.verify(&SCOPE, &NO, &signature), refused);
    assert_eq!(other.verify(&SCOPE, &YES, &signature), refused);

    for index in (0..signature.as_bytes().len()).step_by(23) {
        let mut bytes = signature.as_bytes().to_vec();
        bytes[index] ^= 1;
        let changed = Signature::from_bytes(&bytes);
        assert_eq!(ring.verify(&SCOPE, &YES, &changed), Err(Invalid::Format));
    }
}

#[test]
fn other_scopes_and_outsiders_are_refused() {
    let keys = keys(4);
    let ring = ring_of(&keys[..3]);
    let signature = keys[0].sign(&ring, &SCOPE, &YES).unwrap();
    let (text, none) = (Scope::text("vote").unwrap(), Scope::from_nonce([0; 32]));
    for scope in [text, none, Scope::key(), Scope::message()] {
        let signed = keys[0].sign(&ring, &scope, &YES);
        assert!(matches!(signed, Err(Error::UnsupportedScope(_))));
        assert!(ring.verify(&scope, &YES, &signature).is_err());
    }
    let signed = keys[3].sign(&ring, &SCOPE, &YES);
    assert!(matches!(signed, Err(Error::NotMember)));
}

#[test]
fn malformed_keys_and_signatures_are_refused() {
    let good = keys(1)[0].public_key().as_bytes().to_vec();
    let mut foreign = good.clone();
    foreign[0] ^= 1;
    for key in [&[][..], &good[..1311], &good.repeat(2), &foreign] {
        assert!(matches!(PublicKey::from_bytes(key), Err(Error::BadKey(_))));
    }
    let mut stored = [good, foreign];
    stored.sort();
    let ring = internal::Ring::from_sorted(&Lapq, Parameters::default(), stored.concat()).unwrap();
    assert!(matches!(Lapq.verifier(&ring), Err(Error::BadKey(_))));

    let ring = ring_of(&keys(2));
    for len in [0, 31, 2976, 14_259, 14_260, 14_261] {
        let zeros = Signature::from_bytes(&vec![0; len]);
        assert_eq!(ring.verify(&SCOPE, &YES, &zeros), Err(Invalid::Format));
    }
}

#[test]
fn the_commands_get_the_same_scheme() {
    let (keys, parameters) = (keys(2), Parameters::default());
    let public: Vec<_> = keys.iter().map(SecretKey::public_key).collect();
    let bytes = public.iter().map(PublicKey::as_bytes);
    let ring = internal::Ring::from_keys(&Lapq, parameters, bytes).unwrap();
    let [yes, no] = [YES, NO].map(|message| Statement {
        scope: SCOPE,
        message,
    });
    let signer = Lapq.signer(parameters, &Seed::from_bytes(keys[0].seed()));
    let proof = signer.unwrap().sign(&ring, &yes).unwrap();
    let padded = [&proof[..], &proof[proof.len() - 32..]].concat();

    let batch = [(no, &proof[..]), (yes.clone(), &proof), (yes, &padded)];
    let tag = keys[0].link_tag(&ring_of(&keys));
    assert_eq!(
        Lapq.verifier(&ring).unwrap().verify(&batch).unwrap(),
        [Err(Invalid::Challenge), Ok(tag), Err(Invalid::Format)]
    );
}

#[test]
fn a_lone_fragment_holds_for_its_message_only() {
    let keys = keys(2);
    let fragment = keys[0].sign_fragment(&keys[1].public_key(), &YES).unwrap();
    assert_eq!(fragment.verify(&YES, BROKEN), Ok(()));
    assert_eq!(fragment.verify(&NO, BROKEN), Err(Invalid::Challenge));
}

/// Runs `attack` on each member of a ring of 16, with her honest signature on `YES`.
fn against_each_member(attack: impl Fn(&Ring, &SecretKey, Signature)) {
    let keys = keys(16);
    let ring = ring_of(&keys);
    for key in &keys {
        attack(&ring, key, key.sign(&ring, &SCOPE, &YES).unwrap());
    }
}

#[test]
fn attack_forges_without_a_key_under_the_victims_tag() {
    against_each_member(|ring, victim, honest| {
        let forged = attacks::forge(ring, &NO, &honest).unwrap();
        assert_eq!(ring.verify(&SCOPE, &NO, &forged), Ok(victim.link_tag(ring)));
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
        let again = || attacks::sign_unlinked(key, ring, &YES).unwrap();
        let tags = [honest, again(), again()].map(|each| ring.verify(&SCOPE, &YES, &each).unwrap());
        assert_eq!(HashSet::from(tags).len(), 3);
    });
}
