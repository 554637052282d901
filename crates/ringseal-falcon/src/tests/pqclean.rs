//! Keys and signatures pass to and from PQClean, padded or not.

use super::peer::{FORMS, MESSAGES, answer, coins, variants};
use crate::{Aggregate, Error, HashedMessage, Invalid, PublicKey, SecretKey, Signature};

fn verify(key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), Invalid> {
    let signature = Signature::from_bytes(signature)?;
    let message = HashedMessage::from_reader(signature.salt(), message).unwrap();
    PublicKey::from_bytes(key)
        .unwrap()
        .verify(&message, &signature)
}

fn our_key() -> SecretKey {
    SecretKey::generate_with(&mut coins(&answer("seed"), "key")).unwrap()
}

/// PQClean's unpadded and padded signatures.
fn their_signatures(case: &str) -> [Vec<u8>; 2] {
    FORMS.map(|form| answer(&format!("{case}, {form}")))
}

#[test]
fn either_side_signs_with_the_keys_of_either() {
    let theirs = SecretKey::from_bytes(&answer("their secret key")).unwrap();
    assert_eq!(
        theirs.public_key().as_bytes()[..],
        answer("their public key")
    );

    for (owner, key) in [("their", theirs), ("our", our_key())] {
        let public = key.public_key().as_bytes();
        for (index, message) in MESSAGES.into_iter().enumerate() {
            let case = format!("{owner} key, message {index}");
            let ours = key.sign_with(&mut coins(&answer("seed"), &case), message);
            assert_eq!(
                ours.unwrap().as_bytes(),
                answer(&format!("{case}, accepted"))
            );

            for signature in their_signatures(&case) {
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
    let key = our_key();
    let accepts = |bytes: Vec<u8>| verify(key.public_key().as_bytes(), MESSAGES[0], &bytes).is_ok();
    for (form, signature) in FORMS.iter().zip(their_signatures("our key, message 0")) {
        let verdicts = Vec::from_iter(variants(&signature).map(accepts).map(u8::from));
        assert_eq!(verdicts, answer(&format!("verdicts, {form}")));
    }
}

#[test]
fn padded_and_unpadded_signatures_aggregate_together() {
    let key = our_key();
    let signed = their_signatures("our key, message 0").map(|bytes| {
        let signature = Signature::from_bytes(&bytes).unwrap();
        (
            key.public_key().clone(),
            HashedMessage::new(signature.salt(), MESSAGES[0]),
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
