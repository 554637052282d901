//! Asking PQClean for the answers of [`peer`](super::peer).

use std::{env, fs};

use pqcrypto_falcon::{falcon512, falcon1024, falconpadded512};
use pqcrypto_traits::sign::{DetachedSignature, PublicKey as _, SecretKey as _, SignedMessage};
use ringseal_scheme::internal::entropy;

use super::peer::{FORMS, MESSAGES, coins, variants};
use crate::SecretKey;

fn accepts(key: &[u8], message: &[u8], signature: &[u8]) -> bool {
    let key = falcon512::PublicKey::from_bytes(key).unwrap();
    DetachedSignature::from_bytes(signature).is_ok_and(|signature| {
        falcon512::verify_detached_signature(&signature, message, &key).is_ok()
    })
}

fn accepts_as_padded(key: &[u8], message: &[u8], signature: &[u8]) -> bool {
    let key = falconpadded512::PublicKey::from_bytes(key).unwrap();
    let signature = DetachedSignature::from_bytes(signature).unwrap();
    falconpadded512::verify_detached_signature(&signature, message, &key).is_ok()
}

/// In each of [`FORMS`].
fn signatures(key: &[u8], message: &[u8]) -> [Vec<u8>; 2] {
    let unpadded = falcon512::SecretKey::from_bytes(key).unwrap();
    let padded = falconpadded512::SecretKey::from_bytes(key).unwrap();
    [
        falcon512::detached_sign(message, &unpadded)
            .as_bytes()
            .into(),
        falconpadded512::detached_sign(message, &padded)
            .as_bytes()
            .into(),
    ]
}

pub fn answers() -> String {
    let mut text = String::new();
    let mut put = |name: &str, bytes: &[u8]| {
        text += &format!("{name} {}\n", base16ct::lower::encode_string(bytes));
    };
    let (seed, (public, secret)) = (entropy().unwrap(), falcon512::keypair());
    put("seed", &*seed);
    put("their public key", public.as_bytes());
    put("their secret key", secret.as_bytes());
    for (name, message) in [
        ("signed message", MESSAGES[0]),
        ("another signed message", b"another"),
    ] {
        put(name, falcon512::sign(message, &secret).as_bytes());
    }

    let theirs = SecretKey::from_bytes(secret.as_bytes()).unwrap();
    let ours = SecretKey::generate_with(&mut coins(&*seed, "key")).unwrap();
    for (owner, key) in [("their", theirs), ("our", ours)] {
        let public = key.public_key().as_bytes();
        for (index, message) in MESSAGES.into_iter().enumerate() {
            let case = format!("{owner} key, message {index}");
            let shown = key.sign_with(&mut coins(&*seed, &case), message).unwrap();
            assert!(accepts(public, message, shown.as_bytes()));
            assert!(accepts_as_padded(public, message, shown.as_bytes()));
            put(&format!("{case}, accepted"), shown.as_bytes());
            for (form, signature) in FORMS.iter().zip(signatures(key.as_bytes(), message)) {
                put(&format!("{case}, {form}"), &signature);
                if (owner, index) == ("our", 0) {
                    let verdicts =
                        variants(&signature).map(|it| accepts(public, message, &it).into());
                    put(&format!("verdicts, {form}"), &Vec::from_iter(verdicts));
                }
            }
        }
    }

    let unseeded = SecretKey::generate().unwrap();
    let signature = unseeded.sign(MESSAGES[0]).unwrap();
    assert!(accepts(
        unseeded.public_key().as_bytes(),
        MESSAGES[0],
        signature.as_bytes()
    ));

    let (public, secret) = falcon1024::keypair();
    put("1024 public key", public.as_bytes());
    put("1024 secret key", secret.as_bytes());
    put(
        "1024 signature",
        falcon1024::detached_sign(MESSAGES[0], &secret).as_bytes(),
    );
    if env::var_os("RINGSEAL_REGENERATE").is_some() {
        fs::write("tests/pqclean.txt", &text).unwrap();
    }
    text
}
