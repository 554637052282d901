//! What `inspect` shows of Falcon's raw files.

use ringseal_core::Fingerprint;
use ringseal_falcon::{Aggregate, Error, PublicKey, SecretKey, Signature};
use serde_json::Value;

pub fn starts_aggregate(start: &[u8]) -> bool {
    !matches!(Aggregate::from_bytes(start), Err(Error::NotAggregate))
}

/// `None` for any other file.
pub fn describe(bytes: &[u8]) -> Option<Vec<(&'static str, Value)>> {
    let (kind, fact) = if SecretKey::from_bytes(bytes).is_ok() {
        ("secret-key", ("encrypted", false.into()))
    } else if PublicKey::from_bytes(bytes).is_ok() {
        (
            "public-key",
            ("fingerprint", Fingerprint::of(bytes).to_string().into()),
        )
    } else if Signature::from_bytes(bytes).is_ok() {
        ("signature", ("bytes", bytes.len().into()))
    } else {
        let count = Aggregate::from_bytes(bytes).ok()?.salts().len();
        ("aggregate", ("signatures", count.into()))
    };
    Some(vec![
        ("type", kind.into()),
        ("scheme", "falcon-512".into()),
        fact,
    ])
}
