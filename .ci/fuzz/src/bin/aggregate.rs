//! Falcon's encodings, and the decoder and the verifier of aggregates.
#![no_main]

use ringseal_falcon::{Aggregate, HashedMessage, PublicKey, SecretKey, Signature};
use ringseal_fuzz::changed;

const KEYS: &[u8] = include_bytes!("../../../../crates/ringseal-falcon/tests/frozen/keys.bin");
const SIGNATURES: &[u8] =
    include_bytes!("../../../../crates/ringseal-falcon/tests/frozen/signatures.bin");
const AGGREGATE: &[u8] =
    include_bytes!("../../../../crates/ringseal-falcon/tests/frozen/v1-1.aggregate");

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let key = &KEYS[..PublicKey::LEN];
    let _ = PublicKey::from_bytes(&changed(key, input));
    let _ = SecretKey::from_bytes(input);
    let key = PublicKey::from_bytes(key).unwrap();
    if let Ok(signature) = Signature::from_bytes(&changed(&SIGNATURES[..666], input)) {
        let message = HashedMessage::new(signature.salt(), b"never signed");
        assert!(key.verify(&message, &signature).is_err());
    }

    let bytes = changed(AGGREGATE, input);
    let is_valid = Aggregate::from_bytes(&bytes).is_ok_and(|aggregate| {
        let claim = |salt| (key.clone(), HashedMessage::new(salt, b"message 0"));
        let claims: Vec<_> = aggregate.salts().iter().map(claim).collect();
        aggregate.verify(&claims).is_ok()
    });
    assert_eq!(is_valid, bytes == AGGREGATE);
});
