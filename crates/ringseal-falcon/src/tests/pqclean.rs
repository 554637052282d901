//! Keys and signatures pass to and from PQClean, padded or not.

use pqcrypto_falcon::{falcon512, falconpadded512};
use pqcrypto_traits::sign::{DetachedSignature, PublicKey as _, SecretKey as _};

use crate::{Aggregate, Error, HashedMessage, Invalid, PublicKey, SecretKey, Signature};

const MESSAGE: &[u8] = b"a message";

fn verify(key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), Invalid> {
    let signature = Signature::from_bytes(signature)?;
    let message = HashedMessage::from_reader(signature.salt(), message).unwrap();
    PublicKey::from_bytes(key)
        .unwrap()
        .verify(&message, &signature)
}

fn pqclean_accepts(key: &[u8], message: &[u8], signature: &[u8]) -> bool {
    let key = falcon512::PublicKey::from_bytes(key).unwrap();
    DetachedSignature::from_bytes(signature).is_ok_and(|signature| {
        falcon512::verify_detached_signature(&signature, message, &key).is_ok()
    })
}

/// PQClean's unpadded and padded signatures under a secret key's bytes.
fn pqclean_signatures(key: &[u8], message: &[u8]) -> [Vec<u8>; 2] {
    let unpadded =
        falcon512::detached_sign(message, &falcon512::SecretKey::from_bytes(key).unwrap());
    let padded = falconpadded512::detached_sign(
        message,
        &falconpadded512::SecretKey::from_bytes(key).unwrap(),
    );
    [unpadded.as_bytes().to_vec(), padded.as_bytes().to_vec()]
}

#[test]
fn either_side_signs_with_the_keys_of_either() {
    let (their_public, their_secret) = falcon512::keypair();
    let theirs = SecretKey::from_bytes(their_secret.as_bytes()).unwrap();
    assert_eq!(theirs.public_key().as_bytes(), their_public.as_bytes());

    for key in [theirs, SecretKey::generate().unwrap()] {
        let public = key.public_key().as_bytes();
        for message in [&[][..], MESSAGE, &[7; 100_000]] {
            let ours = key.sign(message).unwrap();
            assert!(pqclean_accepts(public, message, ours.as_bytes()));
            let padded = DetachedSignature::from_bytes(ours.as_bytes()).unwrap();
            let padded_key = falconpadded512::PublicKey::from_bytes(public).unwrap();
            falconpadded512::verify_detached_signature(&padded, message, &padded_key).unwrap();

            for signature in pqclean_signatures(key.as_bytes(), message) {
                assert_eq!(verify(public, message, &signature), Ok(()));
                assert_eq!(
                    verify(public, b"another", &signature),
                    Err(Invalid::Signature)
                );
            }
        }
    }
}

#[test]
fn both_sides_agree_on_every_length_and_every_changed_byte() {
    let key = SecretKey::generate().unwrap();
    let public = key.public_key().as_bytes();
    for signature in pqclean_signatures(key.as_bytes(), MESSAGE) {
        let resized = (0..800).map(|len| [&signature[..], &[0; 800]].concat()[..len].to_vec());
        let changed = (0..signature.len()).map(|index| {
            let mut changed = signature.clone();
            changed[index] ^= 1 << (index % 8);
            changed
        });
        for bytes in resized.chain(changed) {
            assert_eq!(
                verify(public, MESSAGE, &bytes).is_ok(),
                pqclean_accepts(public, MESSAGE, &bytes)
            );
        }
    }
}

#[test]
fn padded_and_unpadded_signatures_aggregate_together() {
    let key = SecretKey::generate().unwrap();
    let signed = pqclean_signatures(key.as_bytes(), MESSAGE).map(|bytes| {
        let signature = Signature::from_bytes(&bytes).unwrap();
        (
            key.public_key().clone(),
            HashedMessage::new(signature.salt(), MESSAGE),
            signature,
        )
    });
    let aggregate = Aggregate::prove(&signed).unwrap();
    assert_eq!(
        aggregate.verify(&signed.map(|(key, message, _)| (key, message))),
        Ok(())
    );
}

#[test]
fn malformed_keys_are_refused() {
    let key = SecretKey::generate().unwrap();
    assert_eq!(format!("{key:?}"), "SecretKey(..)");
    let damaged = |bytes: &[u8], fill| {
        let (head, tail) = bytes.split_at(bytes.len() - 512);
        [
            vec![],
            head.to_vec(),
            [bytes, &[0]].concat(),
            [&[10], &bytes[1..]].concat(),
            [head, &vec![fill; tail.len()]].concat(),
        ]
    };
    for bytes in damaged(key.public_key().as_bytes(), 0xff) {
        assert_eq!(PublicKey::from_bytes(&bytes), Err(Error::BadPublicKey));
    }
    for bytes in damaged(key.as_bytes(), 0) {
        assert_eq!(
            SecretKey::from_bytes(&bytes).err(),
            Some(Error::BadSecretKey)
        );
    }
}

#[test]
fn a_key_that_key_generation_could_not_make_is_refused() {
    let mut negated = *SecretKey::generate().unwrap().as_bytes();
    for byte in &mut negated[SecretKey::LEN - 512..] {
        *byte = byte.wrapping_neg();
    }
    // With i = X^256, f = 31 + 30i and g = −30 + 29i solve f·G − g·F = p, but are far too short.
    let mut lopsided = [0; SecretKey::LEN];
    let small = [(1, 31), (193, 30), (385, -30), (577, 29)].map(|(at, c): (_, i8)| (at, c << 2));
    for (at, bits) in small
        .into_iter()
        .chain([(0, 0x59), (769, 118), (1025, 123)])
    {
        lopsided[at] = bits.cast_unsigned();
    }
    for key in [negated, lopsided] {
        assert_eq!(SecretKey::from_bytes(&key).err(), Some(Error::BadSecretKey));
    }
}
