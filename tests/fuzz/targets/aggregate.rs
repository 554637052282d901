//! Falcon's encodings, and the decoder and the verifier of aggregates.

use ringseal_core::Source;
use ringseal_falcon::{Aggregate, HashedMessage, Misfit, PublicKey, SecretKey, Signature};

use super::{changed, show};

const KEYS: &[u8] = include_bytes!("../../../crates/ringseal-falcon/tests/frozen/keys.bin");
const SIGNATURES: &[u8] =
    include_bytes!("../../../crates/ringseal-falcon/tests/frozen/signatures.bin");
const AGGREGATES: [&[u8]; 2] = [
    include_bytes!("../../../crates/ringseal-falcon/tests/frozen/v1-1.aggregate"),
    include_bytes!("../../../crates/ringseal-falcon/tests/frozen/v2-1.aggregate"),
];
const DER_KEYS: [&[u8]; 2] = [
    include_bytes!("../../../crates/ringseal-falcon/tests/foreign/bouncy-castle-1.72.pub"),
    include_bytes!("../../../crates/ringseal-falcon/tests/foreign/bouncy-castle-1.81.key"),
];

pub fn check(input: &[u8]) {
    let key = &KEYS[..PublicKey::LEN];
    let originals = [key, &SIGNATURES[..666], DER_KEYS[0], DER_KEYS[1]];
    let key = PublicKey::from_bytes(key).unwrap();
    let files = originals.map(|original| changed(original, input));
    for bytes in files.iter().map(Vec::as_slice).chain([input]) {
        let _ = (
            PublicKey::import(bytes),
            SecretKey::import(bytes),
            Misfit::of(bytes),
            PublicKey::read(Source::bytes(bytes).unwrap()).inspect_err(show),
        );
        if let Ok(signature) = Signature::import(bytes) {
            let message = HashedMessage::new(signature.salt(), b"never signed");
            assert!(key.verify_imported(&message, signature).is_err());
        }
    }

    for original in AGGREGATES {
        let bytes = changed(original, input);
        let is_valid = Aggregate::from_bytes(&bytes).is_ok_and(|aggregate| {
            let claim = |salt| (key.clone(), HashedMessage::new(salt, b"message 0"));
            let claims: Vec<_> = aggregate.salts().iter().map(claim).collect();
            aggregate.verify(&claims).is_ok()
        });
        assert_eq!(is_valid, AGGREGATES.contains(&&bytes[..]));
    }
}
