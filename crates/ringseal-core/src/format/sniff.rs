//! Telling other tools' key files by their first bytes.

use base64ct::{Base64, Encoding};
use memchr::memmem;
use zeroize::Zeroizing;

use super::{
    binary::is_binary,
    text::{ascii_of, could_be_json, holds},
};
use crate::{
    error::Result,
    kind::{ForeignFile, OtherFormat},
};

/// How the object identifiers of PKCS#7's contents start, in DER.
const PKCS_7_OID: &[u8] = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07";
/// By parameter set.
pub const ML_DSA_KEY_LENS: [usize; 3] = [1312, 1952, 2592];
/// What one of ringseal's own public keys shows, in armour and in JSON.
const OWN_MARKS: [&str; 2] = ["RINGSEAL PUBLIC KEY", "\"public-key\""];
const PEM_MARKS: [&str; 3] = ["BEGIN PUBLIC KEY", "RSA PUBLIC KEY", "CERTIFICATE-----"];

const fn public(name: &'static str, way_out: &'static str) -> OtherFormat {
    OtherFormat {
        name,
        way_out,
        is_secret: false,
    }
}

const fn secret(name: &'static str, way_out: &'static str) -> OtherFormat {
    OtherFormat {
        is_secret: true,
        ..public(name, way_out)
    }
}

const NOT_OURS: &str = "ringseal cannot use it, so make a key with `ringseal keygen`";
const ADD_LINES: &str =
    "decode it with `openssl base64 -d -A -in FILE -out NEW`, or restore those lines";
const PKCS_12: OtherFormat = secret(
    "a PKCS#12 file (.p12 or .pfx)",
    "`openssl pkcs12 -in FILE -nocerts -out KEY` takes out the key that signs, and -nokeys in place \
     of -nocerts the certificate that joins a ring",
);
const PKCS_7: OtherFormat = public(
    "a PKCS#7 file (.p7b)",
    "`openssl pkcs7 -print_certs -in FILE` prints its certificates (add `-inform DER` if it is binary)",
);
const REQUEST: OtherFormat = public(
    "a certificate request",
    "`openssl req -in FILE -noout -pubkey` prints its key",
);
const JAVA: OtherFormat = secret(
    "a Java key store",
    "`keytool -importkeystore` makes PKCS#12 of it, from which `openssl pkcs12` takes the key",
);
const PUBLIC_JWK: OtherFormat = public(
    "a JSON Web Key (JWK)",
    "have the program that made it export the key as SPKI, in PEM or DER",
);
const SECRET_JWK: OtherFormat = secret(
    "a private JSON Web Key (JWK)",
    "have the program that made it export the key as PKCS#8 to sign, and as SPKI for a ring",
);
const RAW: OtherFormat = public(
    "as long as a bare ML-DSA public key, and in no known format",
    "if it is one, have the program that made it export it as SPKI, in PEM or DER",
);
const BARE_PUBLIC: OtherFormat = public("a key in base64, without BEGIN and END lines", ADD_LINES);
const BARE_SECRET: OtherFormat = secret(BARE_PUBLIC.name, ADD_LINES);

/// The other formats that are text, each with the words that it starts with.
pub const MARKED_FORMATS: [(&str, OtherFormat); 8] = [
    (
        "BEGIN PGP PRIVATE KEY BLOCK",
        secret("an OpenPGP secret key", NOT_OURS),
    ),
    (
        "BEGIN SSH2 ENCRYPTED PRIVATE KEY",
        secret(
            "a private key in the SSH2 format",
            "convert it with `ssh-keygen -i -f FILE`",
        ),
    ),
    ("AGE-SECRET-KEY-", secret("an age secret key", NOT_OURS)),
    (
        "BEGIN PGP PUBLIC KEY BLOCK",
        public("an OpenPGP public key", NOT_OURS),
    ),
    (
        "untrusted comment: minisign public key",
        public("a minisign public key", NOT_OURS),
    ),
    ("BEGIN CERTIFICATE REQUEST", REQUEST),
    ("BEGIN NEW CERTIFICATE REQUEST", REQUEST),
    ("BEGIN PKCS7", PKCS_7),
];

/// Without zero bytes, so that UTF-16 is known even where no byte-order mark announces it.
fn visible(bytes: &[u8]) -> Result<Zeroizing<Vec<u8>>> {
    let mut text = ascii_of(bytes)?;
    if memchr::memchr(0, &text).is_some() {
        text.retain(|byte| *byte != 0);
    }
    Ok(text)
}

pub fn foreign_file(start: &[u8]) -> Result<Option<ForeignFile>> {
    // A ring may be built from a million of ringseal's own keys, so those are told at once.
    if is_binary(start) || start.starts_with(b"{\n  \"type\": \"") {
        return Ok(None);
    }
    if let Some(found) = binary_file(start) {
        return Ok(Some(found));
    }
    let text = visible(start)?;
    Ok(match could_be_json(start) {
        true => web_key(&text),
        false => marked(&text).or_else(|| unmarked(start, &text)),
    })
}

fn marked(text: &[u8]) -> Option<ForeignFile> {
    use ForeignFile::*;
    let lines = || text.split(|byte| *byte == b'\n');
    // A comment may mention anything.
    let is_free = |line: &&[u8]| !line.trim_ascii().starts_with(b"#") && !has_ssh_key(line, 4);
    let marks = [
        ("OPENSSH PRIVATE KEY-----", Some(OpenSshSecret)),
        ("PRIVATE KEY-----", Some(PemSecret)),
        ("PuTTY-User-Key-File-", Some(PuttySecret)),
        ("BEGIN PUBLIC KEY-----", Some(PemPublic)),
        ("RINGSEAL", None),
        (OWN_MARKS[1], None),
        ("PUBLIC KEY-----", Some(PemPublic)),
        ("CERTIFICATE-----", Some(PemPublic)),
    ];
    let others = (MARKED_FORMATS.iter()).map(|(mark, format)| (*mark, Some(Other(format))));
    let has_keys = lines().any(|line| has_ssh_key(line, 4));
    for (mark, found) in marks.into_iter().chain(others) {
        let may_count =
            holds(text, mark) && (found.is_some_and(ForeignFile::is_secret) || !has_keys);
        if may_count && lines().filter(is_free).any(|line| holds(line, mark)) {
            return found;
        }
    }
    let marks = ["ssh-", "ecdsa-sha2-", "BEGIN SSH2 PUBLIC KEY"];
    (marks.into_iter().any(|mark| holds(text, mark))).then_some(OpenSshPublic)
}

/// A key that was saved without the wrapping that says what it is.
fn unmarked(start: &[u8], text: &[u8]) -> Option<ForeignFile> {
    let mut head = Zeroizing::new([0; 36]);
    let digits = text.trim_ascii_start().get(..48);
    let decoded = digits.and_then(|digits| Base64::decode(digits, &mut *head).ok());
    let is_noise = || start.iter().filter(|byte| matches!(byte, 1..=8)).count() > 8;
    Some(ForeignFile::Other(match decoded.and_then(der) {
        Some(found) if found.is_secret() => &BARE_SECRET,
        Some(_) => &BARE_PUBLIC,
        None if ML_DSA_KEY_LENS.contains(&start.len()) && is_noise() => &RAW,
        None => return None,
    }))
}

fn web_key(text: &[u8]) -> Option<ForeignFile> {
    let has_field = |name: &str| {
        let mut places = memmem::find_iter(text, name);
        places.any(|at| text[at + name.len()..].trim_ascii_start().starts_with(b":"))
    };
    let is_secret = || ["\"priv\"", "\"d\"", "\"k\""].into_iter().any(has_field);
    has_field("\"kty\"").then(|| match is_secret() {
        true => ForeignFile::Other(&SECRET_JWK),
        false => ForeignFile::Other(&PUBLIC_JWK),
    })
}

fn binary_file(start: &[u8]) -> Option<ForeignFile> {
    match start {
        [0xfe, 0xed, 0xfe, 0xed, ..] => Some(ForeignFile::Other(&JAVA)),
        _ => der(start),
    }
}

/// The stated length of the DER sequence at the start, and all that follows its header.
pub fn sequence(der: &[u8]) -> Option<(usize, &[u8])> {
    match der {
        [0x30, 0x82, high, low, rest @ ..] => {
            Some((u16::from_be_bytes([*high, *low]).into(), rest))
        }
        [0x30, 0x81, len, rest @ ..] | [0x30, len @ 0..=0x80, rest @ ..] => {
            Some(((*len).into(), rest))
        }
        _ => None,
    }
}

/// Tells DER by the tags that it starts with: 2 is an integer, 3 and 4 are strings, and 6 is an
/// object identifier.
pub fn der(start: &[u8]) -> Option<ForeignFile> {
    let (_, content) = sequence(start)?;
    Some(match (content, sequence(content)) {
        ([2, 1, 3, 0x30, ..], _) => ForeignFile::Other(&PKCS_12),
        ([2, 1, 0 | 1, 0x30 | 2 | 4, ..], _) => ForeignFile::PemSecret,
        _ if content.starts_with(PKCS_7_OID) => ForeignFile::Other(&PKCS_7),
        // An algorithm, and then a public key or an encrypted private one.
        (_, Some((len, rest @ [6, ..]))) => match rest.get(len) {
            Some(3) => ForeignFile::PemPublic,
            Some(4) | None => ForeignFile::PemSecret,
            _ => return None,
        },
        (_, Some((_, [2, 1, 0, 0x30, ..]))) => ForeignFile::Other(&REQUEST),
        // A certificate starts with its version, or else with its serial number.
        (_, Some((_, [0xa0, 3, 2, 1, ..] | [2, 1..=21, ..]))) => ForeignFile::PemPublic,
        _ => return None,
    })
}

/// Every OpenSSH key's base64 starts with the high bytes of a length.
fn has_ssh_key(text: &[u8], least_len: usize) -> bool {
    memmem::find_iter(text, b"AAAA").any(|at| {
        let before = text[..at].trim_ascii_end();
        let near = &before[before.len().saturating_sub(64)..];
        let word = near.rsplit(u8::is_ascii_whitespace).next().unwrap_or(near);
        before.len() < at
            && (holds(word, "ssh-") || holds(word, "ecdsa-sha2-"))
            && (text.get(at..at + least_len)).is_some_and(|key| key.iter().all(is_base64))
    })
}

fn is_base64(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/".contains(byte)
}

/// Whether a key's worth of base64 comes soon after one of `marks`. Prose that only mentions a mark
/// has none, and a fingerprint is hex.
fn has_key_after<'a>(text: &[u8], marks: impl IntoIterator<Item = &'a str>) -> bool {
    let is_key = |run: &[u8]| run.len() >= 40 && !run.iter().all(u8::is_ascii_hexdigit);
    marks.into_iter().any(|mark| {
        memmem::find_iter(text, mark).any(|at| {
            // JSON whose fields were sorted has its key before its type.
            let from = if mark.starts_with('"') {
                at.saturating_sub(200)
            } else {
                at
            };
            let near = &text[from..text.len().min(at + 400)];
            near.split(|byte| !is_base64(byte)).any(is_key)
        })
    })
}

/// Whether one of ringseal's own public keys is somewhere in a text, even a damaged one.
pub fn shows_own_key(bytes: &[u8]) -> Result<bool> {
    Ok(has_key_after(&visible(bytes)?, OWN_MARKS))
}

/// Whether another tool's public key is somewhere in a file, even one that cannot be read.
pub fn shows_foreign_key(bytes: &[u8]) -> Result<bool> {
    let text = visible(bytes)?;
    let whole = match could_be_json(bytes) {
        true => web_key(&text),
        false => binary_file(bytes).or_else(|| unmarked(bytes, &text)),
    };
    let others = MARKED_FORMATS
        .iter()
        .filter(|(_, format)| !format.is_secret);
    let marks = others.map(|(mark, _)| *mark).chain(PEM_MARKS);
    Ok(whole.is_some_and(|found| !found.is_secret())
        || has_ssh_key(&text, 48)
        || has_key_after(&text, marks.chain(["BEGIN SSH2 PUBLIC KEY"])))
}
