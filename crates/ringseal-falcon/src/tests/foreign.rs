//! Keys and signatures in other libraries' forms.
//!
//! The files in `tests/foreign/` were made for this test with the libraries that they are named for: a key
//! pair each, and a signature on [`MESSAGE`].

use std::fs;

use base64ct::{Base64, Base64UrlUnpadded, Encoding};

use super::peer::answer;
use crate::{Error, HashedMessage, Invalid, Misfit, PublicKey, SecretKey, Signature};

const MESSAGE: &[u8] = b"message";
/// 1.3.9999.3.11.
const FALCON_512: &[u8] = b"\x30\x07\x06\x05\x2b\xce\x0f\x03\x0b";
const ED25519: &[u8] = b"\x30\x05\x06\x03\x2b\x65\x70";

fn verify(key: &PublicKey, signature: &[u8]) -> Result<(), Invalid> {
    let signature = Signature::import(signature)?;
    let message = HashedMessage::new(signature.salt(), MESSAGE);
    key.verify(&message, &key.verify_imported(&message, signature)?)
}

/// A DER value of 256 bytes or more.
fn der(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let value = parts.concat();
    [
        &[tag, 0x82],
        &(value.len() as u16).to_be_bytes(),
        &value[..],
    ]
    .concat()
}

/// The bytes themselves, and each way of writing them as text.
fn written_out(bytes: &[u8]) -> Vec<Vec<u8>> {
    let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let base64 = Base64::encode_string(bytes);
    let lines: Vec<_> = base64.as_bytes().chunks(64).collect();
    let lines = String::from_utf8(lines.join(&b"\r\n"[..])).unwrap();
    let pem = format!("-----BEGIN SOME KEY-----\r\n{lines}\r\n-----END SOME KEY-----\r\n");
    let utf_16 = format!("\u{feff}{pem}");
    let utf_16 = utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("0x{hex}\n"),
        hex.to_uppercase(),
        format!("\u{feff}{base64}\n"),
        Base64UrlUnpadded::encode_string(bytes),
        pem,
    ];
    let texts = texts.into_iter().map(String::into_bytes);
    texts.chain([utf_16, bytes.to_vec()]).collect()
}

#[test]
fn the_files_of_other_libraries_work_as_they_are_and_as_text() {
    for name in [
        "bouncy-castle-1.72",
        "bouncy-castle-1.81",
        "falcon-rust-0.3.1",
    ] {
        let forms = |kind| written_out(&fs::read(format!("tests/foreign/{name}.{kind}")).unwrap());
        for ((public, secret), signature) in forms("pub").iter().zip(forms("key")).zip(forms("sig"))
        {
            let key = PublicKey::import(public).expect(name);
            assert_eq!(SecretKey::import(&secret).expect(name).public_key(), &key);
            assert_eq!(verify(&key, &signature), Ok(()), "{name}");
            assert_eq!(
                [public, &secret, &signature].map(|b| Misfit::of(b)),
                [None; 3]
            );
            assert_eq!(PublicKey::import(&secret), Err(Error::BadPublicKey));
            assert!(SecretKey::import(public).is_err() && Signature::import(&secret).is_err());
        }
    }
}

#[test]
fn keys_work_without_their_first_byte_and_as_a_pair() {
    let key = SecretKey::generate().unwrap();
    let (secret, public) = (key.as_bytes(), key.public_key().as_bytes());
    assert_eq!(
        PublicKey::import(&public[1..]).as_ref(),
        Ok(key.public_key())
    );
    let pair = [&secret[..], public].concat();
    let pkcs8 = |inner: &[u8]| der(0x30, &[b"\x02\x01\x00", FALCON_512, &der(4, &[inner])]);
    for form in [
        &secret[1..],
        &pair,
        &pkcs8(&pair),
        &pkcs8(&der(4, &[&pair])),
    ] {
        assert_eq!(SecretKey::import(form).unwrap().as_bytes(), secret);
    }
    let other = SecretKey::generate().unwrap();
    let mismatched = [&secret[..], other.public_key().as_bytes()].concat();
    assert!(SecretKey::import(&mismatched).is_err());
    assert_eq!(Misfit::of(&mismatched), Some(Misfit::DamagedSecretKey));
}

#[test]
fn signatures_work_in_a_signed_message_and_at_fixed_width() {
    let key = PublicKey::from_bytes(&answer("their public key")).unwrap();
    assert_eq!(verify(&key, &answer("signed message")), Ok(()));
    let of_another = answer("another signed message");
    assert_eq!(verify(&key, &of_another), Err(Invalid::Signature));

    let compressed = answer("their key, message 0, unpadded");
    let mut s2 = [0; 512];
    assert!(fn_dsa_comm::codec::comp_decode(&compressed[41..], &mut s2));
    let bits: String = s2.iter().map(|c| format!("{:012b}", c & 0xfff)).collect();
    let bytes = (0..768).map(|i| u8::from_str_radix(&bits[8 * i..][..8], 2).unwrap());
    let wide = [&[0x59], &compressed[1..41], &bytes.collect::<Vec<_>>()].concat();
    assert_eq!(Signature::import(&wide).unwrap().as_bytes(), compressed);
    assert_eq!(verify(&key, &[&[0x29], &compressed[1..]].concat()), Ok(()));
    assert_eq!(
        verify(&key, &compressed[..100]),
        Err(Invalid::SignatureFormat)
    );
}

#[test]
fn what_cannot_work_is_named() {
    let ours = SecretKey::generate().unwrap();
    let bits = der(3, &[&[0], ours.public_key().as_bytes()]);
    let octets = der(4, &[ours.as_bytes()]);
    let mut damaged = ours.as_bytes().to_vec();
    damaged[1000] ^= 1;
    for (bytes, misfit) in [
        (&answer("1024 public key")[..], Misfit::Falcon1024),
        (&answer("1024 secret key"), Misfit::Falcon1024),
        (&answer("1024 signature"), Misfit::Falcon1024),
        (&der(0x30, &[ED25519, &bits]), Misfit::OtherAlgorithm),
        (
            &der(0x30, &[b"\x02\x01\x00", ED25519, &octets]),
            Misfit::OtherAlgorithm,
        ),
        (&der(0x30, &[ED25519, &octets]), Misfit::Encrypted),
        (
            &der(0x30, &[&der(0x30, &[&bits]), FALCON_512, &bits]),
            Misfit::Certificate,
        ),
        (&damaged, Misfit::DamagedSecretKey),
    ] {
        for form in written_out(bytes) {
            assert_eq!(Misfit::of(&form), Some(misfit));
            assert!(PublicKey::import(&form).is_err() && SecretKey::import(&form).is_err());
            assert!(Signature::import(&form).is_err());
        }
    }
    for junk in [&b""[..], b"hello", b"-----", &[7; 1280]] {
        assert_eq!(Misfit::of(junk), None);
    }
}
