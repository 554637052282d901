//! The public and private keys of OpenSSH and OpenSSL.

use ringseal_core::{KeySet, RingBuilder, SecretKey, Source};

use super::show;

pub fn check(input: &[u8]) {
    let public = SecretKey::from_bytes(input).and_then(|key| key.public_key());
    let _ = public.inspect_err(show);
    for scheme in [None, "clsag".parse().ok()] {
        if let Ok(keys) = KeySet::read("user.keys", Source::bytes(input).unwrap()).inspect_err(show)
        {
            let mut builder = RingBuilder::new(scheme);
            builder.add(keys);
            let _ = builder.build(|warning| show(&warning)).inspect_err(show);
        }
    }
}
