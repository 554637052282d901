//! Keys and signatures as other libraries write them. `docs/falcon.md` lists the forms.

use base64ct::{Base64Unpadded, Base64UrlUnpadded, Encoding};
use der::{AnyRef, Decode, Reader, SliceReader, Tag, Tagged, asn1::ObjectIdentifier};
use fn_dsa_comm::codec::comp_encode;
use ringseal_core::Text;
use zeroize::Zeroizing;

use crate::{
    DEGREE, Error, HashedMessage, Invalid, PublicKey, Salt, SecretKey, Signature, public_key,
    secret_key, signature,
};

/// The identifiers that Falcon-512 has had from Open Quantum Safe. The last is for its padded form.
const ALGORITHMS: [ObjectIdentifier; 4] = [
    ObjectIdentifier::new_unwrap("1.3.9999.3.1"),
    ObjectIdentifier::new_unwrap("1.3.9999.3.6"),
    ObjectIdentifier::new_unwrap("1.3.9999.3.11"),
    ObjectIdentifier::new_unwrap("1.3.9999.3.16"),
];
/// What stands before `s2` in the signed messages of NIST's interface.
const NIST_HEADER: u8 = 0x29;
/// Heads the specification's form of fixed width, and the compressed signatures of `falcon-rust`.
const WIDE_HEADER: u8 = 0x59;
const WIDE_BITS: usize = 12;

type Bytes = Zeroizing<Vec<u8>>;

impl PublicKey {
    /// Reads a key in any common form: raw, with or without its first byte, or as X.509
    /// `SubjectPublicKeyInfo`, and any of these in hexadecimal, Base64 or PEM.
    pub fn import(bytes: &[u8]) -> Result<Self, Error> {
        let read = |bytes: &[u8]| {
            let from_raw = |raw: &[u8]| match raw.len() + 1 {
                Self::LEN => Self::from_bytes(&[&[public_key::HEADER], raw].concat()).ok(),
                _ => Self::from_bytes(raw).ok(),
            };
            from_raw(bytes).or_else(|| match members(bytes)?[..] {
                [algorithm, key] if is_falcon(algorithm)? && key.tag() == Tag::BitString => {
                    let key = key.value().strip_prefix(&[0])?;
                    from_raw(key).or_else(|| from_raw(&octets(key)?))
                }
                _ => None,
            })
        };
        binary_or_text(bytes, read).ok_or(Error::BadPublicKey)
    }

    /// As [`verify`](Self::verify), for what [`Signature::import`] read. One library's signatures can be
    /// read in two ways, and only the key can tell which is meant. This returns the one that holds.
    pub fn verify_imported(
        &self,
        message: &HashedMessage,
        signature: Signature,
    ) -> Result<Signature, Invalid> {
        let Err(cause) = self.verify(message, &signature) else {
            return Ok(signature);
        };
        let other = without_second_header(signature.as_bytes());
        other
            .filter(|other| self.verify(message, other).is_ok())
            .ok_or(cause)
    }
}

impl SecretKey {
    /// Reads a key in any common form: raw, with or without its first byte, followed by its public
    /// key, or as unencrypted PKCS#8, and any of these in hexadecimal, Base64 or PEM.
    pub fn import(bytes: &[u8]) -> Result<Self, Error> {
        let read = |bytes: &[u8]| {
            let (secret, public) = secret_parts(bytes)?;
            let key = Self::from_bytes(&secret).ok()?;
            (public.is_empty() || *public == key.public_key().as_bytes()).then_some(key)
        };
        binary_or_text(bytes, read).ok_or(Error::BadSecretKey)
    }
}

/// The raw secret key in a binary form, and the public key that follows it, if one does.
fn secret_parts(bytes: &[u8]) -> Option<(Bytes, Bytes)> {
    let from_raw = |raw: &[u8]| {
        let (secret, public) = match raw.len() {
            len if len + 1 == SecretKey::LEN => ([&[secret_key::HEADER], raw].concat(), &[][..]),
            _ if *raw.first()? != secret_key::HEADER => return None,
            SecretKey::LEN => (raw.to_vec(), &[][..]),
            len if len == SecretKey::LEN + PublicKey::LEN => {
                (raw[..SecretKey::LEN].to_vec(), &raw[SecretKey::LEN..])
            }
            _ => return None,
        };
        Some((secret.into(), public.to_vec().into()))
    };
    match members(bytes).as_deref() {
        Some(&[_version, algorithm, key, ..]) if is_falcon(algorithm)? => {
            from_raw(key.value()).or_else(|| from_raw(&octets(key.value())?))
        }
        _ => from_raw(bytes),
    }
}

impl Signature {
    /// Reads a signature in any common form: compressed, of fixed width, or within a signed message
    /// of NIST's interface, and any of these in hexadecimal or Base64. Unless
    /// [`from_bytes`](Self::from_bytes) reads it too, [`as_bytes`](Self::as_bytes) is then its
    /// compressed form. Check it with [`PublicKey::verify_imported`].
    pub fn import(bytes: &[u8]) -> Result<Self, Invalid> {
        let read = |bytes: &[u8]| {
            let compressed = match bytes {
                [WIDE_HEADER, rest @ ..] if rest.len() == Salt::LEN + DEGREE * WIDE_BITS / 8 => {
                    compress(rest)?
                }
                [signature::HEADER | NIST_HEADER | WIDE_HEADER, rest @ ..] => rest.to_vec(),
                _ => without_message(bytes)?,
            };
            let bytes = [&[signature::HEADER], &compressed[..]].concat();
            (Self::from_bytes(&bytes).ok()).or_else(|| without_second_header(&bytes))
        };
        Self::from_bytes(bytes).or_else(|cause| binary_or_text(bytes, read).ok_or(cause))
    }
}

/// Bouncy Castle 1.72 has NIST's header too, after the salt.
fn without_second_header(bytes: &[u8]) -> Option<Signature> {
    let (start, rest) = bytes.split_at_checked(1 + Salt::LEN)?;
    Signature::from_bytes(&[start, rest.strip_prefix(&[NIST_HEADER])?].concat()).ok()
}

/// The salt and the compressed `s2`, from the salt and `s2` in two's complement.
fn compress(wide: &[u8]) -> Option<Vec<u8>> {
    let (salt, wide) = wide.split_at(Salt::LEN);
    let pairs = wide.as_chunks().0.iter().flat_map(|&[a, b, c]| {
        [
            i16::from_be_bytes([a, b]) >> 4,
            i16::from_be_bytes([b, c]) << 4 >> 4,
        ]
    });
    let mut bytes = [salt, &[0; Signature::MAX_LEN]].concat();
    comp_encode(&pairs.collect::<Vec<_>>(), &mut bytes[Salt::LEN..]).then_some(())?;
    bytes.truncate(bytes.iter().rposition(|&byte| byte != 0)? + 1);
    Some(bytes)
}

/// A signed message is the length of its last part, the salt, the message, and a header with `s2`.
fn without_message(signed: &[u8]) -> Option<Vec<u8>> {
    let (&len, rest) = signed.split_first_chunk()?;
    let (salt, rest) = rest.split_at_checked(Salt::LEN)?;
    let last = &rest[rest.len().checked_sub(u16::from_be_bytes(len).into())?..];
    Some([salt, last.strip_prefix(&[NIST_HEADER])?].concat())
}

/// Something that looks like a key or a signature but cannot be imported. It displays as a noun.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misfit {
    /// A raw key or signature of the larger parameter set.
    #[error("a key or signature of Falcon-1024")]
    Falcon1024,
    /// X.509 or PKCS#8 with another identifier.
    #[error("a key of another algorithm or parameter set")]
    OtherAlgorithm,
    /// Encrypted PKCS#8.
    #[error("an encrypted PKCS#8 key")]
    Encrypted,
    /// An X.509 certificate.
    #[error("an X.509 certificate")]
    Certificate,
    /// A secret key whose parts do not belong together.
    #[error("a damaged secret key, whose parts do not belong together")]
    DamagedSecretKey,
}

impl Misfit {
    /// What `bytes` hold, where that can be told and no `import` reads them.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        binary_or_text(bytes, |bytes| {
            let members = members(bytes).unwrap_or_default();
            let tags: Vec<_> = members.iter().map(Tagged::tag).collect();
            let other = |algorithm| is_falcon(algorithm) == Some(false);
            Some(match (&tags[..], bytes.first()?, bytes.len()) {
                ([Tag::Sequence, Tag::Sequence, Tag::BitString], ..) => Self::Certificate,
                ([Tag::Sequence, Tag::OctetString], ..) => Self::Encrypted,
                ([Tag::Sequence, Tag::BitString], ..) if other(members[0]) => Self::OtherAlgorithm,
                ([Tag::Integer, Tag::Sequence, ..], ..) if other(members[1]) => {
                    Self::OtherAlgorithm
                }
                (_, 0x0a, 1793) | (_, 0x5a, 2305 | 1577) | (_, 0x3a, 1200..=1462) => {
                    Self::Falcon1024
                }
                // Any 1,280 bytes could be a key without its first byte.
                (.., len) if len + 1 == SecretKey::LEN => return None,
                _ => {
                    secret_parts(bytes)?;
                    SecretKey::import(bytes)
                        .err()
                        .map(|_| Self::DamagedSecretKey)?
                }
            })
        })
    }
}

fn binary_or_text<T>(bytes: &[u8], read: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
    read(bytes).or_else(|| read(&from_text(bytes)?))
}

/// Decodes hexadecimal, Base64 or one PEM block, however it is spaced. `pem-rfc7468` would refuse
/// a block that was pasted on one line.
fn from_text(text: &[u8]) -> Option<Bytes> {
    let mut digits = Zeroizing::new(Text::decode(text).ok()?.as_bytes().to_vec());
    digits.retain(|&byte| byte != b'=' && !byte.is_ascii_whitespace());
    let text = str::from_utf8(&digits).ok()?;
    let text = match text.split("-----").collect::<Vec<_>>()[..] {
        [_, _begin, body, _end, _] => body,
        _ => text,
    };
    let mut bytes = Zeroizing::new(vec![0; text.len()]);
    let hexadecimal = text.strip_prefix("0x").unwrap_or(text);
    let len = (base16ct::mixed::decode(hexadecimal, &mut bytes).map(<[u8]>::len))
        .or_else(|_| Base64Unpadded::decode(text, &mut bytes).map(<[u8]>::len))
        .or_else(|_| Base64UrlUnpadded::decode(text, &mut bytes).map(<[u8]>::len));
    bytes.truncate(len.ok()?);
    Some(bytes)
}

/// The members of a DER sequence. The `pkcs8` crate would refuse the keys of Bouncy Castle 1.72.
fn members(der: &[u8]) -> Option<Vec<AnyRef<'_>>> {
    members_of(AnyRef::from_der(der).ok()?)
}

fn members_of(sequence: AnyRef<'_>) -> Option<Vec<AnyRef<'_>>> {
    sequence.tag().assert_eq(Tag::Sequence).ok()?;
    let (mut reader, mut members) = (SliceReader::new(sequence.value()).ok()?, Vec::new());
    while !reader.is_finished() {
        members.push(reader.decode().ok()?);
    }
    Some(members)
}

/// `None` for what is no algorithm's identifier.
fn is_falcon(algorithm: AnyRef<'_>) -> Option<bool> {
    Some(ALGORITHMS.contains(&members_of(algorithm)?.first()?.decode_as().ok()?))
}

/// What a DER string of octets holds, or all those of a sequence one after another.
fn octets(der: &[u8]) -> Option<Bytes> {
    let whole = AnyRef::from_der(der).ok()?;
    let members = members_of(whole).unwrap_or(vec![whole]);
    let strings = members.iter().filter(|any| any.tag() == Tag::OctetString);
    Some(
        strings
            .map(|any| any.value())
            .collect::<Vec<_>>()
            .concat()
            .into(),
    )
}
