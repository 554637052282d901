//! `LIST`: the keys, files and signatures of an aggregate, as JSON Lines.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use ringseal_core::{Text, escape};
use ringseal_falcon::Aggregate;
use serde::Deserialize;

use super::files::ensure_room;
use crate::{
    context::Context,
    files::is_dash,
    threads,
    ui::{At, Code, Failure},
};

const MAX_LIST_LEN: u64 = 64 << 20;
const MAX_PATH_LEN: usize = 4096;
/// One task reads the files of this many entries, and this many tasks' results are held at a time.
const GROUP_LEN: usize = 16;
const WINDOW_GROUPS: usize = 64;
const FORM: &str = r#"write each line as {"key": "PATH", "file": "PATH", "signature": "PATH"}"#;

/// Other fields are the user's own, and are passed over.
#[derive(Debug, Deserialize)]
pub struct Entry {
    /// Where it starts, from 1.
    #[serde(skip)]
    pub line: usize,
    pub key: PathBuf,
    pub file: PathBuf,
    pub signature: Option<PathBuf>,
}

pub struct List {
    directory: PathBuf,
    entries: Vec<Entry>,
}

impl List {
    pub fn read(cx: &Context, path: &Path) -> Result<Self> {
        let too_long = || Failure::new(Code::Limit, "the list is larger than the limit of 64 MiB");
        let bytes = cx.inputs.open(path)?.at_most(MAX_LIST_LEN)?;
        let bytes = bytes.ok_or_else(too_long).at(path)?;
        // An entry takes more room than its text, and no more than ten times as much.
        ensure_room(4 * bytes.len() + (6 * bytes.len()).min(20 << 20)).at(path)?;
        let entries = parse_list(&bytes).at(path)?;
        // A pipe lies in no directory, so its paths start from the current one.
        let directory = path.parent().filter(|_| path.is_file());
        Ok(Self {
            directory: directory.unwrap_or(Path::new("")).into(),
            entries,
        })
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Where an entry's path leads. A list may be a stranger's, and a pipe or a device may never end.
    pub fn resolve(&self, path: &Path) -> Result<PathBuf> {
        let mut path = self.directory.join(path);
        if is_dash(&path) {
            path = Path::new(".").join(path);
        }
        match path
            .metadata()
            .at(&path)
            .hint("paths start from the list's directory")?
        {
            found if found.is_file() => Ok(path),
            _ => bail!(Failure::new(Code::Io, "not a regular file").at(&path)),
        }
    }

    /// The whole of a regular file that is shorter than `buffer`, in the fewest calls to the system,
    /// which are half the time of a verification. `None` leaves any other file, and any error, to the
    /// ordinary way of reading. No output may be written after this, which records no input.
    pub fn read_if_short<'b>(&self, path: &Path, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
        let path = self.directory.join(path);
        let found = path.metadata().ok().filter(|found| found.is_file())?;
        (1..buffer.len() as u64)
            .contains(&found.len())
            .then_some(())?;
        let len = File::open(path).ok()?.read(buffer).ok()?;
        (len as u64 == found.len()).then_some(&buffer[..len])
    }

    /// Yields an outcome for each entry in order, and has any failure name the line. `each` gives
    /// those of a group of entries, and is told the index of the first.
    pub fn map<T: Send>(
        &self,
        cx: &Context,
        each: impl Fn(usize, &[Entry]) -> Vec<Result<T>> + Sync,
    ) -> impl Iterator<Item = Result<T>> {
        let progress = cx.console.progress("reading", self.len() as u64);
        let windows = self.entries.chunks(WINDOW_GROUPS * GROUP_LEN).enumerate();
        let groups = windows.flat_map(move |(window, entries)| -> Vec<_> {
            let groups: Vec<_> = (window * WINDOW_GROUPS..)
                .zip(entries.chunks(GROUP_LEN))
                .collect();
            threads::map(&groups, 2, |&(group, entries)| {
                progress.advance(entries.len());
                each(group * GROUP_LEN, entries)
            })
        });
        groups.flatten().zip(&self.entries).map(|(outcome, entry)| {
            outcome.map_err(|error| {
                let mut failure = Failure::of(error);
                failure.detail += &format!(" (line {} of the list)", entry.line);
                failure.into()
            })
        })
    }
}

/// Reads 1 to 65,536 objects, however they are spaced or encoded.
pub fn parse_list(bytes: &[u8]) -> Result<Vec<Entry>> {
    let text = Text::decode(bytes)?;
    let (mut entries, mut line, mut rest) = (Vec::new(), 1, &*text);
    loop {
        // Lists that were joined end to end have byte-order marks within.
        let object = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        line += line_ends(&rest[..rest.len() - object.len()]);
        if object.is_empty() {
            break;
        }
        if entries.len() == Aggregate::MAX_SIGNATURES {
            let detail = "the list has more than the limit of 65,536 signatures";
            bail!(Failure::new(Code::Limit, detail).hint("split it into several lists"));
        }
        let (entry, len) = parse_entry(object, line)?;
        entries.push(entry);
        line += line_ends(&object[..len]);
        rest = &object[len..];
    }
    if entries.is_empty() {
        bail!(Failure::new(Code::Malformed, "the list is empty").hint(FORM));
    }
    Ok(entries)
}

/// The entry that `text` starts with, and its length.
fn parse_entry(text: &str, line: usize) -> Result<(Entry, usize)> {
    let fault = |cause: &str| Failure::new(Code::Malformed, format!("line {line}: {cause}"));
    if text.starts_with('[') {
        bail!(fault("an array, not an object").hint("`jq -c '.[]'` turns it into lines"));
    }
    if !text.starts_with('{') {
        bail!(fault("not a JSON object").hint(FORM));
    }
    let mut objects = serde_json::Deserializer::from_str(text).into_iter();
    let entry: Entry = (objects.next().expect("the text is not empty")).map_err(|cause| {
        // The parser counts its lines from the start of the entry.
        let cause = cause.to_string();
        let (cause, _) = cause.rsplit_once(" at line ").unwrap_or((&cause, ""));
        fault(&escape(cause)).hint(match cause {
            "invalid escape" => r"write each \ of a path as / or \\",
            _ => FORM,
        })
    })?;
    let paths = [
        Some(&entry.key),
        Some(&entry.file),
        entry.signature.as_ref(),
    ];
    for (field, path) in ["key", "file", "signature"].into_iter().zip(paths) {
        let bytes = path.map(|path| path.as_os_str().as_encoded_bytes());
        if bytes.is_some_and(|b| b.is_empty() || b.len() > MAX_PATH_LEN || b.contains(&0)) {
            bail!(fault(&format!("`{field}` is not a path")).hint(FORM));
        }
    }
    Ok((Entry { line, ..entry }, objects.byte_offset()))
}

/// Counts LF, CRLF and a lone CR.
fn line_ends(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}
