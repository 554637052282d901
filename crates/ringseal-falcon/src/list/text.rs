//! Reading a list's entries, however they are spaced or encoded.

use std::path::PathBuf;

use ringseal_core::{Error, Source, Text, ensure_room, escape, paths::with_suffix};
use serde::Deserialize;

use crate::{Aggregate, FileError, Signature};

const MAX_LIST_LEN: u64 = 64 << 20;
const MAX_PATH_LEN: usize = 4096;

/// One object of a list. Other fields are the user's own, and are passed over.
#[derive(Debug, Deserialize)]
pub struct Entry {
    /// Where it starts, from 1.
    #[serde(skip)]
    pub line: usize,
    /// The public key.
    pub key: PathBuf,
    /// The signed file.
    pub file: PathBuf,
    signature: Option<PathBuf>,
}

impl Entry {
    /// The signature: the one named, or else the one beside the file.
    pub fn signature(&self) -> PathBuf {
        (self.signature.clone()).unwrap_or_else(|| with_suffix(&self.file, Signature::SUFFIX))
    }
}

/// Reads 1 to 65,536 objects.
pub fn entries(source: Source) -> Result<Vec<Entry>, FileError> {
    let too_long = Error::Limit("the list is larger than the limit of 64 MiB");
    let bytes = source.at_most(MAX_LIST_LEN)?.ok_or(too_long)?;
    // An entry takes more room than its text, and no more than ten times as much.
    ensure_room(4 * bytes.len() + (6 * bytes.len()).min(20 << 20))?;
    let text = Text::decode(&bytes)?;
    let (mut entries, mut line, mut rest) = (Vec::new(), 1, &*text);
    loop {
        // Lists that were joined end to end have byte-order marks within.
        let object = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        line += line_ends(&rest[..rest.len() - object.len()]);
        if object.is_empty() {
            return (!entries.is_empty())
                .then_some(entries)
                .ok_or(FileError::EmptyList);
        }
        if entries.len() == Aggregate::MAX_SIGNATURES {
            let detail = "the list has more than the limit of 65,536 signatures: split it";
            return Err(Error::Limit(detail).into());
        }
        let (entry, len) = entry(object, line)?;
        entries.push(entry);
        line += line_ends(&object[..len]);
        rest = &object[len..];
    }
}

/// The entry that `text` starts with, and its length.
fn entry(text: &str, line: usize) -> Result<(Entry, usize), FileError> {
    match text.as_bytes()[0] {
        b'{' => {}
        b'[' => return Err(FileError::Array(line)),
        _ => return Err(FileError::BadEntry(line, "not a JSON object".into())),
    }
    let mut objects = serde_json::Deserializer::from_str(text).into_iter();
    let entry: Entry = (objects.next().expect("the text is not empty")).map_err(|cause| {
        // The parser counts its lines from the start of the entry.
        let cause = cause.to_string();
        match cause.rsplit_once(" at line ").unwrap_or((&cause, "")).0 {
            "invalid escape" => FileError::Backslash(line),
            cause => FileError::BadEntry(line, escape(cause)),
        }
    })?;
    let named = entry.signature.iter().map(|path| ("signature", path));
    for (field, path) in [("key", &entry.key), ("file", &entry.file)]
        .into_iter()
        .chain(named)
    {
        let bytes = path.as_os_str().as_encoded_bytes();
        if bytes.is_empty() || bytes.len() > MAX_PATH_LEN || bytes.contains(&0) {
            return Err(FileError::BadEntry(
                line,
                format!("`{field}` is not a path"),
            ));
        }
    }
    Ok((Entry { line, ..entry }, objects.byte_offset()))
}

/// Counts LF, CRLF and a lone CR.
fn line_ends(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}
