//! Public keys as SubjectPublicKeyInfo, alone or in X.509 certificates, in PEM or DER.

use std::{collections::HashSet, time::UNIX_EPOCH};

use ringseal_scheme::internal::ForeignKeys;
use x509_cert::{
    Certificate,
    der::{Decode, Reader, SliceReader, oid::ObjectIdentifier},
    spki::SubjectPublicKeyInfoOwned,
    time::Time,
};

use super::{
    key::{ForeignKey, damaged},
    list::{Certified, KeyList, ListedKey},
    pem,
    validity::Validity,
};
use crate::{
    error::{Error, Result},
    format::sniff::{self, MARKED_FORMATS, ML_DSA_KEY_LENS},
};

const ED25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");
/// NIST's signature algorithms (RFC 9881).
const NIST: ObjectIdentifier = ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.3");

/// An algorithm and its parameter set, or else what the key is.
pub fn algorithm_of(oid: ObjectIdentifier) -> Result<(ForeignKeys, u8), &'static str> {
    match oid.arcs().last().filter(|_| oid.parent() == Some(NIST)) {
        Some(arc @ 17..=19) => Ok((ForeignKeys::MlDsa, arc as u8 - 17)),
        Some(32..=34) => Err("HashML-DSA, not plain ML-DSA"),
        _ if oid == ED25519 => Ok((ForeignKeys::Ed25519, 0)),
        _ => Err("neither standard ML-DSA nor Ed25519"),
    }
}

pub fn public_keys(bytes: &[u8]) -> Result<KeyList> {
    let mut found: Vec<_> = match sniff::der(bytes) {
        Some(_) => vec![from_der(bytes)],
        None if sniff::shows_own_key(bytes)? => {
            let cause = "one of ringseal's own keys needs a file of its own";
            return Err(Error::malformed(cause));
        }
        None => (pem::blocks(bytes)?.into_iter().filter_map(from_block)).collect(),
    };
    if found.is_empty() {
        return Err(Error::malformed("the key's BEGIN line is missing"));
    }
    // `openssl x509 -pubkey` prints a key and then its certificate, whose dates must still count.
    let certified = found.iter().flatten().filter(|key| key.certified.is_some());
    let certified: HashSet<_> = certified.map(|listed| listed.key.whole.clone()).collect();
    let is_repeated =
        |key: &ListedKey| key.certified.is_none() && certified.contains(&key.key.whole);
    found.retain(|entry| !entry.as_ref().is_ok_and(is_repeated));

    let mut list = KeyList::new("key", (1..).zip(found))?;
    // A file of one person's is named for her, as any key file is.
    let issuers = list.issuers().collect();
    let holders = list.keys.iter().filter(|(_, key)| !key.is_among(&issuers));
    if HashSet::<_>::from_iter(holders.map(|(_, listed)| &listed.key.whole)).len() == 1 {
        (list.keys.iter_mut()).for_each(|(_, listed)| listed.name = None);
    }
    Ok(list)
}

/// `None` for a block that holds no public key.
fn from_block((label, der): (String, Result<pem::Der>)) -> Option<Result<ListedKey>> {
    if label == "PUBLICKEY" || label.ends_with("CERTIFICATE") {
        return Some(der.and_then(|der| from_der(&der)));
    }
    let is_marked = |mark: &str| mark.replace(' ', "").strip_prefix("BEGIN") == Some(&label);
    match MARKED_FORMATS.iter().find(|(mark, _)| is_marked(mark)) {
        Some((_, format)) => Some(Err(Error::OtherKeyType(format.refusal()))),
        None => {
            (label.ends_with("PUBLICKEY")).then(|| Err(other_type("neither ML-DSA nor Ed25519")))
        }
    }
}

fn from_der(der: &[u8]) -> Result<ListedKey> {
    if let Ok(info) = SubjectPublicKeyInfoOwned::from_der(der) {
        return listed(&info);
    }
    let unreadable =
        |_| Error::malformed("the key or certificate is damaged, or does not follow RFC 5280");
    let mut reader = SliceReader::new(der).map_err(unreadable)?;
    let certificate = Certificate::decode(&mut reader).map_err(unreadable)?;
    // OpenSSL may add its settings of trust, which are short. A second certificate would be lost.
    let len = usize::try_from(reader.position()).map_err(unreadable)?;
    if der.len() - len > 128 {
        return Err(Error::malformed(
            "more follows its certificate: in DER, each needs a file of its own",
        ));
    }
    let stated = certificate.tbs_certificate();
    let time = |time: Time| Some(UNIX_EPOCH + time.to_unix_duration());
    let name = stated.subject().common_name().unwrap_or_default();
    Ok(ListedKey {
        name: name.map(|name| name.value().into()),
        validity: Validity {
            from: time(stated.validity().not_before),
            until: time(stated.validity().not_after),
        },
        certified: Some(Box::new(Certified {
            subject: stated.subject().to_string(),
            issuer: stated.issuer().to_string(),
        })),
        ..listed(stated.subject_public_key_info())?
    })
}

fn other_type(what: &str) -> Error {
    Error::OtherKeyType(format!("the key is {what}, so it cannot join a ring"))
}

fn listed(info: &SubjectPublicKeyInfoOwned) -> Result<ListedKey> {
    let (algorithm, set) = algorithm_of(info.algorithm.oid).map_err(other_type)?;
    let len = match algorithm {
        ForeignKeys::MlDsa => ML_DSA_KEY_LENS[usize::from(set)],
        ForeignKeys::Ed25519 => 32,
    };
    let whole = (info.subject_public_key.as_bytes()).filter(|key| key.len() == len);
    let whole = whole.ok_or_else(|| damaged(()))?.into();
    Ok(ListedKey {
        key: ForeignKey { algorithm, whole },
        name: None,
        validity: Validity::default(),
        bare: false,
        certified: None,
    })
}
