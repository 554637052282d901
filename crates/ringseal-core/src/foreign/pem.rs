//! Public keys as SubjectPublicKeyInfo and private keys as PKCS#8, in PEM or DER.

use base64ct::{Base64Unpadded, Encoding};
use memchr::memmem;
use pkcs8::{
    EncryptedPrivateKeyInfoRef, ObjectIdentifier, PrivateKeyInfoRef, SubjectPublicKeyInfoRef,
    der::{Decode, asn1::OctetStringRef},
    pkcs5::pbes2::Kdf,
};
use ringseal_scheme::internal::{ForeignKeys, Seed};
use zeroize::Zeroizing;

use super::{
    key::{ForeignKey, ForeignSecret, KeyList, ListedKey, Unlocked, cannot_sign},
    ml_dsa::{self, PUBLIC_KEY_LENS},
};
use crate::{
    error::{Error, Result},
    format::text::squeezed,
    memory::ensure_room,
};

const ED25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");
/// By parameter set (RFC 9881).
const ML_DSA: [ObjectIdentifier; 3] = [
    ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.3.17"),
    ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.3.18"),
    ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.3.19"),
];
const MAX_PBKDF2_ITERATIONS: u32 = 10_000_000;
const MAX_SCRYPT_WORK: u128 = 1 << 30;

type Der = Zeroizing<Vec<u8>>;

/// The blocks of a text whose label ends in `ending`, each with its whole label, without spaces.
/// Like ringseal's own armour, they may be indented, quoted or on one line.
pub fn blocks(bytes: &[u8], ending: &str) -> Result<Vec<(String, Result<Der>)>> {
    let (text, mut blocks) = (squeezed(bytes)?, Vec::new());
    let starts: Vec<_> = memmem::find_iter(&text, b"-----BEGIN").collect();
    if memmem::find_iter(&text, b"-----END").count() > starts.len() {
        return Err(Error::malformed("a key's BEGIN line is missing"));
    }
    for (index, start) in starts.iter().enumerate() {
        let block =
            &text[start + "-----BEGIN".len()..*starts.get(index + 1).unwrap_or(&text.len())];
        let label_len = block.iter().take(40).position(|byte| *byte == b'-');
        let (label, rest) = block.split_at(label_len.unwrap_or(0));
        if label.ends_with(ending.as_bytes()) {
            blocks.push((String::from_utf8_lossy(label).into(), content(rest)));
        }
    }
    Ok(blocks)
}

fn content(after_label: &[u8]) -> Result<Der> {
    let end = memmem::find(after_label, b"-----END").ok_or_else(Error::truncated)?;
    let mut digits = &after_label[..end];
    while let [b'-', rest @ ..] | [rest @ .., b'='] = digits {
        digits = rest;
    }
    let mut der = Zeroizing::new(vec![0; digits.len()]);
    let len = Base64Unpadded::decode(digits, &mut der)
        .map_err(damaged)?
        .len();
    der.truncate(len);
    Ok(der)
}

pub fn damaged<E>(_: E) -> Error {
    Error::malformed("the key is damaged")
}

/// The one private key of a file, with its label.
pub fn only_private_block(bytes: &[u8]) -> Result<(String, Result<Der>)> {
    let mut found = blocks(bytes, "PRIVATEKEY")?;
    match found.pop() {
        Some(block) if found.is_empty() => Ok(block),
        Some(_) => Err(Error::malformed("it holds more than one private key")),
        None => Err(Error::malformed("the key's BEGIN line is missing")),
    }
}

/// DER starts with a sequence's tag, which is the digit 0, and holds bytes that no text does.
fn is_der(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x30]) && bytes.iter().take(12).any(|byte| *byte == 0x06)
}

pub fn public_keys(bytes: &[u8]) -> Result<KeyList> {
    let mut list = KeyList::new("key");
    let found = match is_der(bytes) {
        true => vec![("PUBLICKEY".into(), Ok(Zeroizing::new(bytes.into())))],
        false => blocks(bytes, "PUBLICKEY")?,
    };
    if found.is_empty() {
        return Err(Error::malformed("the key's BEGIN line is missing"));
    }
    for (number, (label, der)) in (1..).zip(found) {
        let key = match &*label {
            "PUBLICKEY" => der.and_then(|der| public_key(&der)),
            "RINGSEALPUBLICKEY" => Err(Error::malformed(
                "one of ringseal's own keys needs a file of its own",
            )),
            _ => Err(other_type()),
        };
        let listed = key.map(|key| ListedKey {
            key,
            name: None,
            dated: false,
            bare: false,
        });
        if !list.add(number, listed)? {
            break;
        }
    }
    Ok(list)
}

fn other_type() -> Error {
    Error::OtherKeyType("the key is neither ML-DSA nor Ed25519, so it cannot join a ring".into())
}

fn parameter_set(oid: ObjectIdentifier) -> Option<usize> {
    ML_DSA.iter().position(|known| *known == oid)
}

fn public_key(der: &[u8]) -> Result<ForeignKey> {
    let info = SubjectPublicKeyInfoRef::from_der(der).map_err(damaged)?;
    let (algorithm, len) = match (info.algorithm.oid, parameter_set(info.algorithm.oid)) {
        (_, Some(set)) => (ForeignKeys::MlDsa, PUBLIC_KEY_LENS[set]),
        (ED25519, _) => (ForeignKeys::Ed25519, 32),
        _ => return Err(other_type()),
    };
    let whole = info.subject_public_key.as_bytes();
    let whole = whole
        .filter(|key| key.len() == len)
        .ok_or_else(|| damaged(()))?;
    let whole = whole.into();
    Ok(ForeignKey { algorithm, whole })
}

pub fn secret_key(bytes: &[u8]) -> Result<ForeignSecret> {
    let der = match is_der(bytes) {
        true => Zeroizing::new(bytes.into()),
        false => match only_private_block(bytes)? {
            (label, der) if ["PRIVATEKEY", "ENCRYPTEDPRIVATEKEY"].contains(&&*label) => der?,
            _ => return Err(cannot_sign()),
        },
    };
    if let Ok(info) = PrivateKeyInfoRef::from_der(&der) {
        return unlocked(&info).map(ForeignSecret::Plain);
    }
    check_costs(&der)?;
    let open = move |passphrase: &[u8]| {
        let encrypted = EncryptedPrivateKeyInfoRef::from_der(&der).map_err(damaged)?;
        let plain = (encrypted.decrypt(passphrase)).map_err(|_| Error::WrongPassphrase)?;
        let info = PrivateKeyInfoRef::from_der(plain.as_bytes());
        unlocked(&info.map_err(|_| Error::WrongPassphrase)?)
    };
    Ok(ForeignSecret::Encrypted {
        algorithm: None,
        open: Box::new(open),
    })
}

fn check_costs(der: &[u8]) -> Result<()> {
    let unreadable = || {
        let advice = "the key is damaged, or encrypted in an old way: if OpenSSL reads it, \
                      encrypt it again with `openssl pkey -in KEY -aes256 -out NEW`";
        Error::Malformed(advice.into())
    };
    let encrypted = EncryptedPrivateKeyInfoRef::from_der(der).map_err(|_| unreadable())?;
    let parameters = encrypted.encryption_algorithm.pbes2();
    match &parameters.ok_or_else(unreadable)?.kdf {
        Kdf::Pbkdf2(costs) if costs.iteration_count <= MAX_PBKDF2_ITERATIONS => return Ok(()),
        Kdf::Scrypt(costs) => {
            let blocks =
                u128::from(costs.cost_parameter) * u128::from(costs.parallelization.max(1));
            let work = 128 * u128::from(costs.block_size) * blocks;
            if work <= MAX_SCRYPT_WORK {
                return ensure_room(work as usize);
            }
        }
        _ => {}
    }
    Err(Error::Limit(
        "the key's cost is above the limit of 10,000,000 PBKDF2 iterations or 1 GiB of scrypt: \
         encrypt it again with `openssl pkey -in KEY -aes256 -out NEW`",
    ))
}

fn unlocked(info: &PrivateKeyInfoRef) -> Result<Unlocked> {
    let private = info.private_key.as_bytes();
    let Some(set) = parameter_set(info.algorithm.oid) else {
        return match (info.algorithm.oid, private) {
            (ED25519, [0x04, 32, seed @ ..]) => ed25519(seed),
            (ED25519, _) => Err(damaged(())),
            _ => Err(cannot_sign()),
        };
    };
    // RFC 9881, section 6: the seed, the seed and the expanded key, or the expanded key alone.
    let (seed, expanded) = match private {
        [0x80, 32, seed @ ..] => (seed, None),
        [0x30, ..] => match <Vec<&OctetStringRef>>::from_der(private).map_err(damaged)?[..] {
            [seed, expanded] => (seed.as_bytes(), Some(expanded.as_bytes())),
            _ => return Err(damaged(())),
        },
        // OpenSSL can write the seed bare, too.
        seed if seed.len() == 32 => (seed, None),
        _ => {
            let reason = "this ML-DSA key was stored without its seed, which a ring signature \
                          needs and nothing can recover: make a new key";
            return Err(Error::Unsupported(reason.into()));
        }
    };
    let seed = Seed::from_bytes(seed.try_into().map_err(damaged)?).in_parameter_set(set as u8);
    let whole = ml_dsa::public_key(&seed);
    let stored = info.public_key.as_ref().map(|key| key.raw_bytes());
    if stored.is_some_and(|stored| stored != whole)
        || expanded.is_some_and(|expanded| !ml_dsa::expanded_key_matches(expanded, &whole))
    {
        return Err(mismatched());
    }
    let algorithm = ForeignKeys::MlDsa;
    let public = ForeignKey { algorithm, whole };
    Ok(Unlocked { seed, public })
}

pub fn mismatched() -> Error {
    Error::malformed("the key is damaged: its seed does not give its public key")
}

pub fn ed25519(seed: &[u8]) -> Result<Unlocked> {
    Ok(Unlocked {
        seed: Seed::from_bytes(seed.try_into().map_err(damaged)?),
        public: ForeignKey {
            algorithm: ForeignKeys::Ed25519,
            whole: Vec::new(),
        },
    })
}
