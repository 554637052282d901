//! A trustee's public, plain and encrypted keys. Whatever parses is written back as the same key.
#![no_main]

use std::sync::LazyLock;

use ringseal_election::{Error, StoredTrusteeKey, Trustee};
use ringseal_fuzz::{
    changed,
    election::{frozen, show},
};

static FILES: LazyLock<[Vec<u8>; 3]> =
    LazyLock::new(|| ["ann.trustee.pub", "ann.trustee.key", "ben.trustee.key"].map(frozen));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for file in FILES.iter().map(|file| changed(file, input)) {
        if let Ok(public) = Trustee::from_bytes(&file).inspect_err(show) {
            let again = Trustee::from_bytes(&public.to_bytes().unwrap()).unwrap();
            let digest = blake3::derive_key("ringseal-1 election trustee", &file[10..]);
            assert_eq!(again.fingerprint().0, digest);
        }
        // There is no passphrase, since Argon2 would take all the time.
        let unlock = |stored: StoredTrusteeKey| stored.unlock(|| Err(Error::NotVoter));
        if let Ok(key) = StoredTrusteeKey::from_bytes(&file).and_then(unlock) {
            let text = key.to_bytes(None).unwrap();
            let again = StoredTrusteeKey::from_bytes(&text)
                .and_then(unlock)
                .unwrap();
            assert_eq!(
                again.public_key().fingerprint(),
                key.public_key().fingerprint()
            );
        }
    }
});
