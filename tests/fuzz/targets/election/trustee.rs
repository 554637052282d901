//! A trustee's public, plain and encrypted keys. Whatever parses is written back as the same key.

use std::sync::LazyLock;

use ringseal_election::{
    Error, StoredTrusteeKey, Trustee,
    kinds::{TRUSTEE_PUBLIC_KEY, TRUSTEE_SECRET_KEY},
};

use super::{show, unarmoured};
use crate::targets::changed;

static FILES: LazyLock<[[Vec<u8>; 3]; 2]> = LazyLock::new(|| {
    ["1", "shuffled"].map(|set| {
        [
            ("ann.trustee.pub", TRUSTEE_PUBLIC_KEY),
            ("ann.trustee.key", TRUSTEE_SECRET_KEY),
            ("ben.trustee.key", TRUSTEE_SECRET_KEY),
        ]
        .map(|(name, kind)| unarmoured(&format!("{set}/{name}"), kind))
    })
});

pub fn check(input: &[u8]) {
    for file in FILES.as_flattened().iter().map(|it| changed(it, input)) {
        if let Ok(public) = Trustee::from_bytes(&file).inspect_err(show) {
            let again = Trustee::from_bytes(&public.to_bytes().unwrap()).unwrap();
            let context = format!("ringseal-{} election trustee", file[9]);
            assert_eq!(
                again.fingerprint().0,
                blake3::derive_key(&context, &file[10..])
            );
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
}
