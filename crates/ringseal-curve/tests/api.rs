//! The crate as a library user and as the commands see it.

use curve25519_dalek::{constants::EIGHT_TORSION, edwards::CompressedEdwardsY};
use ringseal_curve::{
    Clsag, Error, Invalid, Lsag, MessageDigest, PublicKey, Ring, Scope, SecretKey, Signature,
    Variant,
};
use ringseal_scheme::internal::{self, Scheme, Seed, Statement};

const MESSAGE: MessageDigest = MessageDigest::from_bytes([7; 32]);

fn clsag(seed: u8, dimension: u8) -> SecretKey<Clsag> {
    let key = SecretKey::from_seed(&[seed; 32]);
    key.with_dimension(dimension).unwrap()
}

fn lsag(seed: u8) -> SecretKey<Lsag> {
    SecretKey::from_seed(&[seed; 32])
}

fn ring_of<V: Variant>(keys: &[SecretKey<V>]) -> Ring<V> {
    Ring::new(keys.iter().map(SecretKey::public_key)).unwrap()
}

fn all_sign<V: Variant>(keys: Vec<SecretKey<V>>, dimension: usize) {
    let (ring, scope) = (ring_of(&keys), Scope::ring());
    for key in &keys {
        let signed = key.sign(&ring, &scope, &MESSAGE).unwrap();
        assert_eq!(signed.as_bytes().len(), 32 * (keys.len() + 1 + dimension));
        let signature = Signature::from_bytes(signed.as_bytes());
        let tag = key.link_tag(&ring, &scope, &MESSAGE);
        assert_eq!(ring.verify(&scope, &MESSAGE, &signature), Ok(tag));
    }
}

/// Encodings that may stand neither in a key nor in a proof, each with a word of the reason.
fn bad_points() -> Vec<([u8; 32], &'static str)> {
    let good = CompressedEdwardsY::from_slice(lsag(1).public_key().as_bytes()).unwrap();
    let good = good.decompress().unwrap();
    let mut points = vec![(EIGHT_TORSION[0].compress().0, "identity")];
    for torsion in &EIGHT_TORSION[1..] {
        let tainted = [*torsion, good + torsion];
        points.extend(tainted.map(|point| (point.compress().0, "small-order")));
    }
    // Every `y` from `p` up, with either sign.
    for (low, high) in (0xed..=0xff).flat_map(|low| [(low, 0x7f), (low, 0xff)]) {
        let mut bytes = [0xff; 32];
        (bytes[0], bytes[31]) = (low, high);
        points.push((bytes, "canonical"));
    }
    // The identity with `x = −0`, and `y = 2`, which is on no point.
    for (low, high) in [(1, 0x80), (2, 0)] {
        let mut bytes = [0; 32];
        (bytes[0], bytes[31]) = (low, high);
        points.push((bytes, "canonical"));
    }
    points
}

#[test]
fn every_position_signs() {
    for members in [2, 3, 4, 5, 8, 9, 17] {
        all_sign((0..members).map(lsag).collect(), 1);
        all_sign((0..members).map(|seed| clsag(seed, 2)).collect(), 2);
    }
}

#[test]
fn every_dimension_signs_and_no_other_exists() {
    for dimension in 1..=16 {
        let keys = (0..3).map(|seed| clsag(seed, dimension));
        all_sign(keys.collect(), dimension.into());
    }
    for dimension in [0, 17] {
        assert!(clsag(0, 1).with_dimension(dimension).is_err());
    }
}

#[test]
fn the_first_point_is_the_ed25519_key_of_the_seed() {
    // RFC 8032, section 7.1, test 1.
    let seed = hex::decode("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60");
    let seed = seed.unwrap().try_into().unwrap();
    let public = "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a";
    let narrow = SecretKey::<Lsag>::from_seed(&seed);
    let wide = SecretKey::from_seed(&seed).with_dimension(3).unwrap();
    assert_eq!(hex::encode(narrow.public_key().as_bytes()), public);
    assert_eq!(hex::encode(&wide.public_key().as_bytes()[..32]), public);
    assert_eq!((narrow.seed(), wide.seed()), (&seed, &seed));
    assert_eq!(format!("{wide:?}"), "SecretKey(..)");
}

#[test]
fn linking_ignores_the_auxiliary_keys_but_not_the_scheme() {
    fn tag<V: Variant>(keys: [SecretKey<V>; 2]) -> ringseal_curve::LinkTag {
        let (ring, scope) = (ring_of(&keys), Scope::key());
        let signature = keys[0].sign(&ring, &scope, &MESSAGE).unwrap();
        ring.verify(&scope, &MESSAGE, &signature).unwrap()
    }
    let narrow = tag([clsag(0, 1), clsag(1, 1)]);
    assert_eq!(narrow, tag([clsag(0, 4), clsag(2, 4)]));
    assert_ne!(narrow, tag([lsag(0), lsag(1)]));
}

#[test]
fn a_signature_is_fresh_and_bound_to_its_statement() {
    let keys = [0, 1, 2].map(|seed| clsag(seed, 2));
    let (ring, scope) = (ring_of(&keys[..2]), Scope::key());
    let signature = keys[0].sign(&ring, &scope, &MESSAGE).unwrap();
    assert_ne!(signature, keys[0].sign(&ring, &scope, &MESSAGE).unwrap());
    for verdict in [
        ring.verify(&scope, &MessageDigest::of(b"other"), &signature),
        ring.verify(&Scope::ring(), &MESSAGE, &signature),
        ring_of(&keys[1..]).verify(&scope, &MESSAGE, &signature),
    ] {
        assert_eq!(verdict, Err(Invalid::Challenge));
    }
}

#[test]
fn bad_points_are_refused_in_keys_rings_and_proofs() {
    let keys = [clsag(0, 2), clsag(1, 2)];
    let (ring, scope) = (ring_of(&keys), Scope::ring());
    let signature = keys[0].sign(&ring, &scope, &MESSAGE).unwrap();
    let parameters = Clsag.info().parameters(Some(2)).unwrap();
    let signer = Clsag.signer(parameters, &Seed::from_bytes(&[0; 32]));
    let signer = signer.unwrap();
    let statement = Statement {
        scope: scope.clone(),
        message: MESSAGE,
    };

    for (point, reason) in bad_points() {
        for offset in [0, 32] {
            let mut key = keys[1].public_key().as_bytes().to_vec();
            key[offset..][..32].copy_from_slice(&point);
            let mut sorted = [key.clone(), signer.public_key()];
            sorted.sort();
            let stored = internal::Ring::from_sorted(&Clsag, parameters, sorted.concat()).unwrap();
            for error in [
                PublicKey::<Clsag>::from_bytes(&key).err(),
                Clsag.check_key(parameters, &key).err(),
                Clsag.verifier(&stored).err(),
                signer.sign(&stored, &statement).err(),
            ] {
                assert!(matches!(error, Some(Error::BadKey(why)) if why.contains(reason)));
            }

            let mut proof = signature.as_bytes().to_vec();
            proof[3 * 32 + offset..][..32].copy_from_slice(&point);
            let verdict = ring.verify(&scope, &MESSAGE, &Signature::from_bytes(&proof));
            assert_eq!(verdict, Err(Invalid::Format));
        }
    }
}

#[test]
fn keys_of_the_wrong_length_are_refused() {
    let points = lsag(0).public_key().as_bytes().repeat(17);
    for len in 0..=points.len() {
        let key = &points[..len];
        let is_clsag = len % 32 == 0 && (32..=512).contains(&len);
        assert_eq!(PublicKey::<Clsag>::from_bytes(key).is_ok(), is_clsag);
        assert_eq!(PublicKey::<Lsag>::from_bytes(key).is_ok(), len == 32);
        assert_eq!(Lsag.check_key(Default::default(), key).is_ok(), len == 32);
    }
}

#[test]
fn the_linking_key_makes_a_duplicate_but_not_a_member() {
    let [alice, bob] = [0, 1].map(|seed| clsag(seed, 2).public_key());
    let twin = [&alice.as_bytes()[..32], &bob.as_bytes()[32..]].concat();
    let twin = PublicKey::from_bytes(&twin).unwrap();
    let doubled = Ring::new([alice, bob.clone(), twin.clone()]);
    assert!(matches!(doubled, Err(Error::DuplicateKey)));

    let ring = Ring::new([twin, bob]).unwrap();
    for outsider in [clsag(0, 2), clsag(1, 1), clsag(9, 2)] {
        let signed = outsider.sign(&ring, &Scope::ring(), &MESSAGE);
        assert!(matches!(signed, Err(Error::NotMember)));
    }
}

#[test]
fn a_ring_needs_two_members_of_one_dimension() {
    for members in [0, 1] {
        let ring = Ring::new((0..members).map(|seed| clsag(seed, 1).public_key()));
        assert!(matches!(ring, Err(Error::RingSize { .. })));
    }
    let mixed = Ring::new([1, 3].map(|dimension| clsag(dimension, dimension).public_key()));
    assert!(matches!(mixed, Err(Error::BadKey(_))));
}

#[test]
fn a_batch_keeps_its_order_across_scopes() {
    let keys = [lsag(0), lsag(1)];
    let public = keys.each_ref().map(SecretKey::public_key);
    let bytes = public.iter().map(PublicKey::as_bytes);
    let ring = internal::Ring::from_keys(&Lsag, Default::default(), bytes).unwrap();
    let signer = Lsag.signer(Default::default(), &Seed::from_bytes(&[0; 32]));
    let [by_ring, by_key] = [Scope::ring(), Scope::key()].map(|scope| Statement {
        scope,
        message: MESSAGE,
    });
    let proof = signer.unwrap().sign(&ring, &by_ring).unwrap();

    let batch = [
        (by_ring.clone(), &proof[1..]),
        (by_key, &proof[..]),
        (by_ring, &proof[..]),
    ];
    let tag = keys[0].link_tag(&ring_of(&keys), &Scope::ring(), &MESSAGE);
    assert_eq!(
        Lsag.verifier(&ring).unwrap().verify(&batch).unwrap(),
        [Err(Invalid::Format), Err(Invalid::Challenge), Ok(tag)]
    );
    assert!(matches!(Clsag.verifier(&ring), Err(Error::Unsupported(_))));
}
