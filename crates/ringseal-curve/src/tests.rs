//! The schemes as the library sees them.

use curve25519_dalek::{constants::EIGHT_TORSION, edwards::CompressedEdwardsY};
use ringseal_scheme::{
    Error, Invalid, MessageDigest, Scope,
    internal::{Parameters, Ring, Scheme, Seed, Signer, Statement, Verdict},
};

use crate::{
    internal::{Clsag, Lsag},
    variant::Kind,
};

const MESSAGE: MessageDigest = MessageDigest::from_bytes([7; 32]);
const BY_RING: &Statement = &statement(Scope::ring());
const BY_KEY: &Statement = &statement(Scope::key());

const fn statement(scope: Scope) -> Statement {
    Statement {
        scope,
        message: MESSAGE,
    }
}

impl Kind {
    pub fn scheme(self) -> &'static dyn Scheme {
        match self {
            Self::Clsag => &Clsag,
            Self::Lsag => &Lsag,
        }
    }

    /// The parameters of a key with `dimension` points, if the scheme has such keys.
    pub fn parameters(self, dimension: usize) -> Option<Parameters> {
        match self {
            Self::Clsag => Clsag
                .info()
                .parameters(Some(dimension.try_into().ok()?))
                .ok(),
            Self::Lsag => (dimension == 1).then(Parameters::default),
        }
    }
}

struct Key {
    scheme: &'static dyn Scheme,
    parameters: Parameters,
    signer: Box<dyn Signer>,
}

fn key(scheme: &'static dyn Scheme, seed: &[u8; 32], dimension: Option<u8>) -> Key {
    let parameters = scheme.info().parameters(dimension).unwrap();
    Key {
        scheme,
        parameters,
        signer: scheme.signer(parameters, &Seed::from_bytes(seed)).unwrap(),
    }
}

fn clsag(seed: u8, dimension: u8) -> Key {
    key(&Clsag, &[seed; 32], Some(dimension))
}

fn lsag(seed: u8) -> Key {
    key(&Lsag, &[seed; 32], None)
}

/// A ring of the scheme and the dimension of `like`.
fn ring_like(like: &Key, keys: &[Vec<u8>]) -> Result<Ring, Error> {
    Ring::from_keys(like.scheme, like.parameters, keys.iter().map(Vec::as_slice))
}

fn ring_of(keys: &[Key]) -> Ring {
    let public = Vec::from_iter(keys.iter().map(|key| key.signer.public_key()));
    ring_like(&keys[0], &public).unwrap()
}

fn verify(ring: &Ring, statement: &Statement, proof: &[u8]) -> Verdict {
    let verifier = ring.header().scheme.verifier(ring).unwrap();
    verifier.verify(&[(statement.clone(), proof)]).unwrap()[0]
}

fn all_sign(keys: Vec<Key>, dimension: usize) {
    let ring = ring_of(&keys);
    for Key { signer, .. } in &keys {
        let proof = signer.sign(&ring, BY_RING).unwrap();
        assert_eq!(proof.len(), 32 * (keys.len() + 1 + dimension));
        let tag = signer.link_tag(ring.header(), BY_RING);
        assert_eq!(verify(&ring, BY_RING, &proof), Ok(tag));
    }
}

/// Encodings that may stand neither in a key nor in a proof, each with a word of the reason.
fn bad_points() -> Vec<([u8; 32], &'static str)> {
    let good = CompressedEdwardsY::from_slice(&lsag(1).signer.public_key()).unwrap();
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
        assert!(Clsag.info().parameters(Some(dimension)).is_err());
    }
}

#[test]
fn the_first_point_is_the_ed25519_key_of_the_seed() {
    // RFC 8032, section 7.1, test 1.
    let seed = hex::decode("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60");
    let seed = seed.unwrap().try_into().unwrap();
    let public = "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a";
    let narrow = key(&Lsag, &seed, None).signer.public_key();
    let wide = key(&Clsag, &seed, Some(3)).signer.public_key();
    assert_eq!(hex::encode(narrow), public);
    assert_eq!(hex::encode(&wide[..32]), public);
}

#[test]
fn linking_ignores_the_auxiliary_keys_but_not_the_scheme() {
    let tag = |keys: [Key; 2]| {
        let ring = ring_of(&keys);
        verify(&ring, BY_KEY, &keys[0].signer.sign(&ring, BY_KEY).unwrap()).unwrap()
    };
    let narrow = tag([clsag(0, 1), clsag(1, 1)]);
    assert_eq!(narrow, tag([clsag(0, 4), clsag(2, 4)]));
    assert_ne!(narrow, tag([lsag(0), lsag(1)]));
}

#[test]
fn a_signature_is_fresh_and_bound_to_its_statement() {
    let keys = [0, 1, 2].map(|seed| clsag(seed, 2));
    let ring = ring_of(&keys[..2]);
    let proof = keys[0].signer.sign(&ring, BY_KEY).unwrap();
    assert_ne!(proof, keys[0].signer.sign(&ring, BY_KEY).unwrap());
    let mut other_message = BY_KEY.clone();
    other_message.message = MessageDigest::of(b"other");
    for verdict in [
        verify(&ring, &other_message, &proof),
        verify(&ring, BY_RING, &proof),
        verify(&ring_of(&keys[1..]), BY_KEY, &proof),
    ] {
        assert_eq!(verdict, Err(Invalid::Challenge));
    }
}

#[test]
fn bad_points_are_refused_in_keys_rings_and_proofs() {
    let keys = [clsag(0, 2), clsag(1, 2)];
    let (ring, signer, parameters) = (ring_of(&keys), &keys[0].signer, keys[0].parameters);
    let honest = signer.sign(&ring, BY_RING).unwrap();

    for (point, reason) in bad_points() {
        for offset in [0, 32] {
            let mut key = keys[1].signer.public_key();
            key[offset..][..32].copy_from_slice(&point);
            let mut sorted = [key.clone(), signer.public_key()];
            sorted.sort();
            let stored = Ring::from_sorted(&Clsag, parameters, sorted.concat()).unwrap();
            for error in [
                ring_like(&keys[0], &sorted).err(),
                Clsag.check_key(parameters, &key).err(),
                Clsag.verifier(&stored).err(),
                signer.sign(&stored, BY_RING).err(),
            ] {
                assert!(matches!(error, Some(Error::BadKey(why)) if why.contains(reason)));
            }

            let mut proof = honest.clone();
            proof[3 * 32 + offset..][..32].copy_from_slice(&point);
            assert_eq!(verify(&ring, BY_RING, &proof), Err(Invalid::Format));
        }
    }
}

#[test]
fn keys_of_the_wrong_length_are_refused() {
    let points = lsag(0).signer.public_key().repeat(17);
    for len in 0..=points.len() {
        let key = &points[..len];
        for dimension in 1..=16 {
            let parameters = Clsag.info().parameters(Some(dimension)).unwrap();
            let fits = len == 32 * usize::from(dimension);
            assert_eq!(Clsag.check_key(parameters, key).is_ok(), fits);
        }
        assert_eq!(Lsag.check_key(Default::default(), key).is_ok(), len == 32);
    }
}

#[test]
fn the_linking_key_makes_a_duplicate_but_not_a_member() {
    let [alice, bob] = [0, 1].map(|seed| clsag(seed, 2).signer.public_key());
    let twin = [&alice[..32], &bob[32..]].concat();
    let doubled = ring_like(&clsag(0, 2), &[alice, bob.clone(), twin.clone()]);
    assert!(matches!(doubled, Err(Error::DuplicateKey)));

    let ring = ring_like(&clsag(0, 2), &[twin, bob]).unwrap();
    for outsider in [clsag(0, 2), clsag(1, 1), clsag(9, 2)] {
        let signed = outsider.signer.sign(&ring, BY_RING);
        assert!(matches!(signed, Err(Error::NotMember)));
    }
}

#[test]
fn a_ring_needs_two_members_of_one_dimension() {
    let keys = [1, 3].map(|dimension| clsag(dimension, dimension).signer.public_key());
    for members in [0, 1] {
        let ring = ring_like(&clsag(0, 1), &keys[..members]);
        assert!(matches!(ring, Err(Error::RingSize { .. })));
    }
    let mixed = ring_like(&clsag(0, 1), &keys);
    assert!(matches!(mixed, Err(Error::BadKey(_))));
}

#[test]
fn a_batch_keeps_its_order_across_scopes() {
    let keys = [lsag(0), lsag(1)];
    let (ring, signer) = (ring_of(&keys), &keys[0].signer);
    let proof = signer.sign(&ring, BY_RING).unwrap();
    let batch = [
        (BY_RING.clone(), &proof[1..]),
        (BY_KEY.clone(), &proof[..]),
        (BY_RING.clone(), &proof[..]),
    ];
    let tag = signer.link_tag(ring.header(), BY_RING);
    assert_eq!(
        Lsag.verifier(&ring).unwrap().verify(&batch).unwrap(),
        [Err(Invalid::Format), Err(Invalid::Challenge), Ok(tag)]
    );
    assert!(matches!(Clsag.verifier(&ring), Err(Error::Unsupported(_))));
}
