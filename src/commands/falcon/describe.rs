//! What `inspect` shows of Falcon's raw files.

use ringseal_core::Fingerprint;
use ringseal_falcon::{Aggregate, Error, PublicKey, SecretKey, Signature};
use serde_json::Value;

pub fn starts_aggregate(start: &[u8]) -> bool {
    !matches!(Aggregate::from_bytes(start), Err(Error::NotAggregate))
}

/// `None` for any other file.
pub fn describe(bytes: &[u8]) -> Option<Vec<(&'static str, Value)>> {
    let (kind, facts) = if SecretKey::from_bytes(bytes).is_ok() {
        ("secret-key", vec![("encrypted", false.into())])
    } else if PublicKey::from_bytes(bytes).is_ok() {
        let fingerprint = Fingerprint::of(bytes).to_string();
        ("public-key", vec![("fingerprint", fingerprint.into())])
    } else if Signature::from_bytes(bytes).is_ok() {
        ("signature", vec![("bytes", bytes.len().into())])
    } else {
        let aggregate = Aggregate::from_bytes(bytes).ok()?;
        let count = ("signatures", aggregate.salts().len().into());
        let version = ("format_version", u8::from(aggregate.version()).into());
        ("aggregate", vec![count, version])
    };
    Some(
        [
            vec![("type", kind.into()), ("scheme", "falcon-512".into())],
            facts,
        ]
        .concat(),
    )
}
