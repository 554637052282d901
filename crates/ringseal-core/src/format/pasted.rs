//! Finding ringseal's files among other text.

use std::{collections::HashMap, fmt};

use serde_json::value::RawValue;
use zeroize::Zeroizing;

use super::{
    armor,
    binary::{Code, is_binary},
    bytes::Bytes,
    json,
    sniff::foreign_file,
    source::Source,
    text::{Text, could_be_json, holds, mentions},
};
use crate::{
    error::{Error, Result},
    kind::{Form, Kind, MAX_KEY_FILE_LEN},
};

/// How many distinct files one text or mail may hold, unless its reader allows more.
pub const MAX_FILES: usize = 16;
/// How many bytes they may have together, if they are several.
const MAX_FOUND_LEN: usize = 16 << 20;
/// How mail programs head the mail that is answered or forwarded, in the commonest languages.
const SENDER_FIELDS: &str = "From,Von,De,Van,Da,Från,Fra,Od,От,差出人,发件人";
const DATE_FIELDS: &str = "Sent,Date,Gesendet,Datum,Envoyé,Enviado,Enviado el,Enviada em,Fecha,\
    Verzonden,Inviato,Data,Skickat,Sendt,Dato,Wysłano,Отправлено,Дата,送信日時,发送时间";

/// One file, as it was found in a text or a mail. What could be a secret is wiped on drop.
pub struct Found {
    pub(super) bytes: Bytes,
    pub(super) form: Form,
    kind: Option<Kind>,
    attachment: Option<Bytes>,
    is_quoted: bool,
}

impl Found {
    /// For the reader of its kind, such as [`Signature::read`](crate::Signature::read).
    pub fn source(&self) -> Result<Source<'_>> {
        Source::bytes(&self.bytes)
    }

    /// The file, without the text around it. Of an armoured block, this is the binary form.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The exact bytes of the attachment that held it, if that has at most 64 KiB.
    pub fn as_attached(&self) -> Option<&[u8]> {
        self.attachment.as_deref()
    }

    /// What it says that it is. Another tool's key has no kind, nor has a later release's file.
    pub fn kind(&self) -> Option<Kind> {
        self.kind
    }

    /// Whether it stood only in quoted text, or in a forwarded mail.
    pub fn is_quoted(&self) -> bool {
        self.is_quoted
    }
}

impl fmt::Debug for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Found")
            .field("kind", &self.kind)
            .finish_non_exhaustive()
    }
}

/// Where in a mail some bytes stood.
#[derive(Clone, Copy, Default)]
pub struct Origin<'a> {
    pub is_quoted: bool,
    pub is_html: bool,
    pub attachment: Option<&'a [u8]>,
}

impl Origin<'_> {
    fn quoted(self) -> Self {
        let is_quoted = true;
        Self { is_quoted, ..self }
    }

    fn found(self, bytes: Bytes, form: Form, kind: Option<Kind>) -> Result<Found> {
        let attachment = (self.attachment).filter(|all| all.len() <= MAX_KEY_FILE_LEN);
        Ok(Found {
            bytes,
            form,
            kind,
            attachment: attachment.map(Bytes::copy_of).transpose()?,
            is_quoted: self.is_quoted,
        })
    }
}

/// Gives the binary form of a file in JSON, by which its copies in other forms are known.
pub type BinaryOf = fn(&[u8], &mut dyn std::io::Write) -> Result<()>;

/// What has been found so far in one text or mail.
pub struct Search {
    pub files: Vec<Found>,
    /// What holds another tool's key or signature, if that is looked for.
    pub others: Option<Vec<Found>>,
    pub max_files: usize,
    binary_of: BinaryOf,
    /// Each file's place in `files`, by the hash of its binary form.
    places: HashMap<blake3::Hash, usize>,
    found_len: usize,
    /// How many of `files` came before the HTML. Their own part says whether they are quoted.
    not_in_html: usize,
    fault: Option<Error>,
    /// A fault in quoted text, or in the HTML copy of a text. It matters only if nothing is whole.
    lesser_fault: Option<Error>,
}

impl Search {
    pub fn new(binary_of: BinaryOf) -> Self {
        Self {
            files: Vec::new(),
            others: None,
            max_files: MAX_FILES,
            binary_of,
            places: HashMap::new(),
            found_len: 0,
            not_in_html: 0,
            fault: None,
            lesser_fault: None,
        }
    }

    /// Keeps the first fault, and lets the search go on.
    pub fn note(&mut self, fault: Error, is_lesser: bool) {
        match is_lesser {
            true => self.lesser_fault.get_or_insert(fault),
            false => self.fault.get_or_insert(fault),
        };
    }

    pub fn take_fault(&mut self) -> Option<Error> {
        let lesser = self.lesser_fault.take().filter(|_| self.files.is_empty());
        self.fault.take().or(lesser)
    }

    /// The one file of a kind that is `wanted`. Without one, any file, for its reader to refuse.
    pub fn into_only(mut self, wanted: &dyn Fn(Kind) -> bool) -> Result<Option<Found>> {
        let fault = self.take_fault();
        let is_wanted = |file: &Found| file.kind.is_none_or(wanted);
        self.files.sort_by_key(|file| !is_wanted(file));
        if self.files.get(1).is_some_and(is_wanted) {
            return Err(Error::malformed(
                "it holds more than one of ringseal's files, where one is expected",
            ));
        }
        fault.map_or(Ok(self.files.into_iter().next()), Err)
    }

    /// Takes `bytes` if they are one binary or JSON file with nothing around it.
    pub fn take_whole(&mut self, bytes: &[u8], origin: Origin) -> Result<bool> {
        if is_binary(bytes) {
            self.add_binary(Bytes::copy_of(bytes)?, Form::Binary, origin)?;
            return Ok(true);
        }
        match could_be_json(bytes).then(|| json::kind_of(bytes)) {
            Some(Ok(kind)) => self.add_json(bytes, kind, origin).map(|()| true),
            Some(Err(cause)) if cause.is_system() => Err(cause),
            _ => Ok(false),
        }
    }

    /// Searches any bytes. An error is a limit's or the machine's, and a damaged file is only noted.
    pub fn text(&mut self, bytes: &[u8], origin: Origin) -> Result<()> {
        if self.others.is_some() {
            self.other_keys(bytes, origin)?;
        }
        if !armor::may_be_in(bytes) && !may_hold_json(bytes) {
            return Ok(());
        }
        let text = Text::decode_lossy(bytes)?;
        let (fault, is_own) = match origin.is_quoted || !has_quoting(&text) {
            true => (self.blocks(&text, origin)?, !origin.is_quoted),
            // A quotation that was wrapped again has lines without a mark, so all is read first.
            false => (
                self.blocks(&text, origin.quoted())?,
                self.blocks(&lines_of(&text, false)?, origin)?.is_some(),
            ),
        };
        if let Some(fault) = fault {
            self.note(fault, !is_own || origin.is_html && self.not_in_html > 0);
        }
        Ok(())
    }

    /// Adds the files in `text`, and gives the fault of the first that is not whole.
    fn blocks(&mut self, text: &str, origin: Origin) -> Result<Option<Error>> {
        let mut fault = armor::read_all(text.as_bytes(), |binary| {
            self.add_binary(binary, Form::Armor, origin)
        })?;
        if !may_hold_json(text.as_bytes()) {
            return Ok(fault);
        }
        for object in json_objects(&unwrapped(text)?) {
            let mut values = serde_json::Deserializer::from_str(object).into_iter::<&RawValue>();
            let whole = values.next().and_then(Result::ok).map(RawValue::get);
            let added = match whole.map(|whole| (whole, json::kind_of(whole.as_bytes()))) {
                // Joining its lines could change a member's name, which no digest covers.
                Some((_, Ok(Kind::Ring))) => Err(Error::malformed(
                    "a ring in JSON can have no other text around it",
                )),
                Some((whole, Ok(kind))) => self.add_json(whole.as_bytes(), kind, origin),
                _ if json::starts_as_ours(object) => Err(Error::malformed(
                    "a file in JSON is damaged or cut off: copy all of it again",
                )),
                _ => Ok(()),
            };
            match added {
                Err(cause @ Error::Malformed(_)) => fault = fault.or(Some(cause)),
                other => other?,
            }
        }
        Ok(fault)
    }

    fn other_keys(&mut self, bytes: &[u8], origin: Origin) -> Result<()> {
        let holds_one = |bytes: &[u8]| {
            let start = &bytes[..bytes.len().min(MAX_KEY_FILE_LEN)];
            let is_voucher = holds(start, "BEGIN SSH SIGNATURE");
            Ok::<_, Error>(is_voucher || foreign_file(start)?.is_some())
        };
        let mut add = |bytes: &[u8], origin: Origin| {
            if holds_one(bytes)? {
                self.make_room(self.others.as_ref().map_or(0, Vec::len), bytes.len())?;
                let found = origin.found(Bytes::copy_of(bytes)?, Form::Armor, None)?;
                self.others.get_or_insert_default().push(found);
            }
            Ok(())
        };
        match str::from_utf8(bytes) {
            Ok(text) if has_quoting(text) => {
                add(lines_of(text, false)?.as_bytes(), origin)?;
                add(lines_of(text, true)?.as_bytes(), origin.quoted())
            }
            _ => add(bytes, origin),
        }
    }

    fn add_binary(&mut self, bytes: Bytes, form: Form, origin: Origin) -> Result<()> {
        let (kind, mut hasher) = (Code::peek(&bytes).map(Code::kind), hasher());
        let hash = hasher.update(&bytes).finalize();
        self.add(hash, origin.found(bytes, form, kind)?, origin)
    }

    /// A file that its reader will refuse is known by its text.
    fn add_json(&mut self, text: &[u8], kind: Kind, origin: Origin) -> Result<()> {
        let mut hasher = hasher();
        match (self.binary_of)(text, &mut *hasher) {
            Err(cause) if cause.is_system() => return Err(cause),
            Err(cause @ (Error::Malformed(_) | Error::Scheme(_))) => {
                self.note(cause, origin.is_quoted || origin.is_html);
                return Ok(());
            }
            Err(_) => _ = hasher.update(text),
            Ok(()) => {}
        }
        let found = origin.found(Bytes::copy_of(text)?, Form::Json, Some(kind))?;
        self.add(hasher.finalize(), found, origin)
    }

    fn add(&mut self, hash: blake3::Hash, found: Found, origin: Origin) -> Result<()> {
        let Some(&place) = self.places.get(&hash) else {
            self.make_room(self.files.len(), found.bytes.len())?;
            self.places.insert(hash, self.files.len());
            self.files.push(found);
            self.not_in_html += usize::from(!origin.is_html);
            return Ok(());
        };
        let first = &mut self.files[place];
        first.is_quoted &= origin.is_quoted || origin.is_html && place < self.not_in_html;
        first.attachment = first.attachment.take().or(found.attachment);
        Ok(())
    }

    /// Fails unless a file of `len` bytes may join `count` others.
    fn make_room(&mut self, count: usize, len: usize) -> Result<()> {
        self.found_len += len;
        match count < self.max_files && (self.found_len == len || self.found_len <= MAX_FOUND_LEN) {
            true => Ok(()),
            false => Err(Error::Limit(
                "it holds more files than the limit for one text or mail",
            )),
        }
    }
}

fn hasher() -> Zeroizing<blake3::Hasher> {
    Zeroizing::new(blake3::Hasher::new())
}

fn may_hold_json(bytes: &[u8]) -> bool {
    mentions(bytes, "\"type\":\"")
}

/// Where the earlier mail starts, in a reply or a forward that does not mark its lines: at a line
/// that gives its sender, with its date on the line before or on one of the next two.
fn start_of_earlier_mail(text: &str) -> Option<usize> {
    let gives = |line: &str, fields: &str| {
        line.split_once(':').is_some_and(|(name, _)| {
            let name = name.trim_matches([' ', '*', '\u{a0}']);
            fields.split(',').any(|field| field == name)
        })
    };
    let (mut at, mut previous) = (0, "");
    for line in text.split_inclusive('\n') {
        let mut near = text[at + line.len()..].lines().take(2).chain([previous]);
        if gives(line, SENDER_FIELDS) && near.any(|line| gives(line, DATE_FIELDS)) {
            return Some(at);
        }
        (at, previous) = (at + line.len(), line);
    }
    None
}

fn has_quoting(text: &str) -> bool {
    text.starts_with('>') || holds(text.as_bytes(), "\n>") || start_of_earlier_mail(text).is_some()
}

/// The quoted lines without their marks, or else the writer's own.
fn lines_of(text: &str, quoted: bool) -> Result<Zeroizing<String>> {
    let (reply, earlier) = text.split_at(start_of_earlier_mail(text).unwrap_or(text.len()));
    let reply = reply.split_inclusive('\n');
    let earlier = earlier.split_inclusive('\n').filter(|_| quoted);
    let lines = (reply.filter(|line| line.starts_with('>') == quoted)).chain(earlier);
    let mut kept = Zeroizing::new(String::new());
    kept.try_reserve_exact(text.len())?;
    kept.extend(lines.map(|line| line.trim_start_matches(['>', ' '])));
    Ok(kept)
}

/// The text on one line, without quoting and indentation. An environment file keeps JSON on one line
/// already, with `\n` and perhaps `\"` written out.
fn unwrapped(text: &str) -> Result<Zeroizing<String>> {
    let mut line = Zeroizing::new(String::new());
    line.try_reserve_exact(text.len())?;
    if text.trim_start().starts_with("{\\") {
        let pieces = text.split('\\');
        line.extend(pieces.map(|piece| piece.strip_prefix(['n', 'r']).unwrap_or(piece)));
        return Ok(line);
    }
    let is_margin = |c: char| c.is_whitespace() || c == '>' || c == '|';
    for piece in text.split(['\n', '\r']) {
        let piece = piece.trim_start_matches(is_margin).chars();
        let piece = piece.filter(|c| *c != '\0');
        line.extend(piece.map(|c| if c.is_whitespace() { ' ' } else { c }));
    }
    Ok(line)
}

/// The text from its start and from each `{"type"`, as ringseal writes it, up to the next.
fn json_objects(line: &str) -> impl Iterator<Item = &str> {
    let is_start = |at: &usize| *at > 0 && line[at + 1..].trim_start().starts_with("\"type\"");
    let ends = memchr::memchr_iter(b'{', line.as_bytes()).filter(is_start);
    ends.chain([line.len()]).scan(0, |start, end| {
        Some(&line[std::mem::replace(start, end)..end])
    })
}
