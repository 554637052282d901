//! The public and private keys of OpenSSH and OpenSSL.
#![no_main]

use ringseal_core::{KeySet, RingBuilder, SecretKey, Source};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = SecretKey::from_bytes(input).and_then(|key| key.public_key());
    for scheme in [None, "clsag".parse().ok()] {
        if let Ok(keys) = KeySet::read("user.keys", Source::bytes(input).unwrap()) {
            let mut builder = RingBuilder::new(scheme);
            builder.add(keys);
            let _ = builder.build(drop);
        }
    }
});
