//! Telling other tools' key files by their first bytes.

use memchr::memmem;

use super::{
    binary::is_binary,
    text::{ascii_of, could_be_json},
};
use crate::{error::Result, kind::ForeignFile};

/// The starts of the object identifiers of ML-DSA, Ed25519 and PBES2, in DER.
const KEY_OIDS: [&[u8]; 2] = [
    b"\x06\x09\x60\x86\x48\x01\x65\x03\x04\x03",
    b"\x06\x03\x2b\x65\x70",
];
const ENCRYPTION_OID: &[u8] = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x05\x0d";

fn holds(text: &[u8], word: impl AsRef<[u8]>) -> bool {
    memmem::find(text, word.as_ref()).is_some()
}

pub fn foreign_file(start: &[u8]) -> Result<Option<ForeignFile>> {
    if is_binary(start) || could_be_json(start) {
        return Ok(None);
    }
    if let Some(found) = der(start) {
        return Ok(Some(found));
    }
    let text = ascii_of(start)?;
    let lines = || text.split(|byte| *byte == b'\n');
    // A comment may mention anything.
    let is_free = |line: &&[u8]| !line.trim_ascii().starts_with(b"#") && !is_key_line(line);
    let marks = [
        ("OPENSSH PRIVATE KEY-----", Some(ForeignFile::OpenSshSecret)),
        ("PRIVATE KEY-----", Some(ForeignFile::PemSecret)),
        ("PuTTY-User-Key-File-", Some(ForeignFile::PuttySecret)),
        ("BEGIN PUBLIC KEY-----", Some(ForeignFile::PemPublic)),
        ("RINGSEAL", None),
        ("PUBLIC KEY-----", Some(ForeignFile::PemPublic)),
    ];
    let has_keys = lines().any(is_key_line);
    for (mark, found) in marks {
        let is_secret = found.is_some_and(ForeignFile::is_secret);
        if (is_secret || !has_keys) && lines().filter(is_free).any(|line| holds(line, mark)) {
            return Ok(found);
        }
    }
    let marks = ["ssh-", "ecdsa-sha2-", "BEGIN SSH2 PUBLIC KEY"];
    let is_list = marks.into_iter().any(|mark| holds(&text, mark));
    Ok(is_list.then_some(ForeignFile::OpenSshPublic))
}

/// Every OpenSSH key's base64 starts with the high bytes of a length.
fn is_key_line(line: &[u8]) -> bool {
    let words = line.split(u8::is_ascii_whitespace);
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let is_type = |word: &[u8]| holds(word, "ssh-") || holds(word, "ecdsa-sha2-");
    (words.windows(2)).any(|pair| is_type(pair[0]) && pair[1].starts_with(b"AAAA"))
}

fn der(start: &[u8]) -> Option<ForeignFile> {
    let content = match start {
        [0x30, 0x82, _, _, content @ ..] | [0x30, 0x81, _, content @ ..] => content,
        [0x30, 0..=0x7f, content @ ..] => content,
        _ => return None,
    };
    let head = &content[..content.len().min(20)];
    match head.first()? {
        _ if holds(head, ENCRYPTION_OID) => Some(ForeignFile::PemSecret),
        _ if !KEY_OIDS.iter().any(|oid| holds(head, oid)) => None,
        // A private key starts with its version, an integer.
        0x02 => Some(ForeignFile::PemSecret),
        _ => Some(ForeignFile::PemPublic),
    }
}
