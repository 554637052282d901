//! The TOML file in which an organiser describes an election.

use std::{collections::BTreeMap, fs::File, io};

use ringseal_core::{Source, Text, escape};
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::{
    election::{
        check_ring_count, check_threshold, check_weight, hazards,
        question::{DEFAULT_ANSWER_LEN, MOTION_OPTIONS, Method, Question, check_questions},
        share::Share,
    },
    error::{Error, Flaw, Place, Result, malformed},
    kinds,
    names::{hidden_in, tidied},
    time::Time,
    trustee::check_title,
    wire::Version,
};

const PATH_ADVICE: &str = "write a path with /, or between single quotation marks";
const MAX_FILE_LEN: u64 = 4 << 20;

/// An election as its organiser wrote it down. It names the files of the rings and the trustees.
#[derive(Debug, Clone)]
pub struct Description {
    pub(crate) title: String,
    rings: Vec<NamedFile>,
    pub(crate) weights: Vec<u64>,
    questions: Vec<Question>,
    trustees: Vec<NamedFile>,
    pub(crate) threshold: Option<usize>,
    pub(crate) closes: Option<Time>,
    pub(crate) members: Option<u64>,
    pub(crate) quorum: Option<Quorum>,
    /// What it says of its ballots in so many words.
    pub(crate) ballots: Option<Ballots>,
    lines: BTreeMap<Place, usize>,
    pub(crate) allows_several_keys: bool,
    pub(crate) spool: Option<fn() -> io::Result<File>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Quorum {
    Number(u64),
    Share(Share),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ballots {
    Open,
    Sealed,
}

/// A file that a description names.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedFile {
    /// From the description's folder, with `/` between its parts, even if `\` was written.
    pub path: String,
    /// The line that names it, from 1.
    pub line: usize,
}

impl NamedFile {
    /// A cause that cannot be seen in the path, for when no such file is found.
    pub fn hidden_cause(&self) -> Option<String> {
        let is_padded = self.path.trim() != self.path;
        let hidden = hidden_in(&self.path).or(is_padded.then(|| "a space at one end".into()));
        hidden.map(|what| format!("the path has {what}: retype it"))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    title: Option<Spanned<String>>,
    closes: Option<Spanned<Value>>,
    members: Option<Spanned<i64>>,
    quorum: Option<Spanned<Value>>,
    ballots: Option<Spanned<Ballots>>,
    #[serde(default)]
    voters: Vec<WrittenVoters>,
    #[serde(default)]
    question: Vec<WrittenQuestion>,
    trustees: Option<WrittenTrustees>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table under [[voters]]")]
struct WrittenVoters {
    ring: Spanned<String>,
    weight: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table under [[question]]")]
struct WrittenQuestion {
    id: Spanned<String>,
    text: Option<Spanned<String>>,
    method: Method,
    seats: Option<Spanned<i64>>,
    max: Option<Spanned<i64>>,
    majority: Option<Spanned<Value>>,
    options: Option<Spanned<Vec<Spanned<String>>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "one table under [trustees]")]
struct WrittenTrustees {
    keys: Spanned<Vec<Spanned<String>>>,
    threshold: Spanned<i64>,
}

impl Description {
    /// Reads TOML in UTF-8 or UTF-16, with any line ends, and checks all that needs no other file.
    pub fn read(source: Source) -> Result<Self> {
        kinds::define();
        if let Some(kind) = source.other_kind().filter(|_| source.start()[0] == 0x89) {
            return Err(malformed(format!(
                "this is a finished {kind}, not a description in TOML"
            ))
            .into());
        }
        let too_large = ringseal_core::Error::Limit("a description may have at most 4 MiB");
        let bytes = source.at_most(MAX_FILE_LEN)?.ok_or(too_large)?;
        let text = Text::decode(&bytes).map_err(|cause| not_unicode(&bytes, cause))?;
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut lines = Lines::of(&text);
        let written: Written =
            toml::from_str(&text).map_err(|cause| lines.explain(&cause, &text))?;
        let description = lines.describe(written)?;
        description
            .check()
            .map_err(|flaw| description.locate(flaw))?;
        Ok(description)
    }

    fn check(&self) -> Result<(), Flaw> {
        check_title(&self.title)?;
        check_questions(&self.questions)?;
        hazards::refuse(hazards::in_questions(&self.questions))?;
        check_threshold(Version::Two, self.threshold, self.trustees.len())?;
        // Questions alone serve for a recount, so only `create` asks for a ring.
        check_ring_count(self.rings.len().max(1))?;
        for (at, weight) in self.weights.iter().enumerate() {
            check_weight(at, *weight)?;
        }
        let rings = self.rings.iter().zip((0..).map(Place::Ring));
        let trustees = self.trustees.iter().zip((0..).map(Place::Trustee));
        rings.chain(trustees).try_for_each(|(file, place)| {
            place.require(!file.path.contains(char::is_control), || {
                let path = escape(&file.path);
                format!("between double quotation marks a backslash starts an escape, so the path {path} has a control character ({PATH_ADVICE})")
            })
        })
    }

    /// [`Description::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }

    /// The rings' files.
    pub fn rings(&self) -> &[NamedFile] {
        &self.rings
    }

    /// The files of the trustees' public keys. There are none if the ballots are open.
    pub fn trustees(&self) -> &[NamedFile] {
        &self.trustees
    }

    /// The questions.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    pub(crate) fn locate(&self, Flaw(place, detail): Flaw) -> Error {
        let line = self.lines.get(&place).copied();
        Error::BadElection { line, detail }
    }
}

/// Such as a file that Notepad saved as "ANSI".
fn not_unicode(bytes: &[u8], cause: ringseal_core::Error) -> Error {
    let (false, Err(fault)) = (cause.is_system(), str::from_utf8(bytes)) else {
        return cause.into();
    };
    let before = bytes[..fault.valid_up_to()].iter();
    Error::BadElection {
        line: Some(1 + before.filter(|byte| **byte == b'\n').count()),
        detail: format!("{cause}: save it as UTF-8"),
    }
}

/// The likely cause of a mistake in the TOML of this line, from 1.
fn advice(text: &str, line: usize) -> Option<String> {
    let written = |line: usize| text.lines().nth(line.checked_sub(1)?);
    let hidden = |line| {
        let what = hidden_in(written(line)?)?;
        Some(format!(
            "line {line} has {what}: retype it with plain spaces and straight quotation marks, not curly ones"
        ))
    };
    let plain = || match written(line)?.trim() {
        found if found.contains('\\') => Some(PATH_ADVICE),
        "[voters]" | "[question]" => Some("this heading takes double brackets"),
        "[[trustees]]" => Some("this heading takes single brackets"),
        _ => None,
    };
    // A text that a curly mark failed to close is noticed only in the next line.
    (hidden(line).or(plain().map(String::from))).or_else(|| hidden(line - 1))
}

/// Notes the line of each value as it is taken.
struct Lines {
    ends: Vec<usize>,
    found: BTreeMap<Place, usize>,
}

impl Lines {
    fn of(text: &str) -> Self {
        Self {
            ends: text.match_indices('\n').map(|(at, _)| at).collect(),
            found: BTreeMap::new(),
        }
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.ends.partition_point(|end| *end < offset)
    }

    fn explain(&self, cause: &toml::de::Error, text: &str) -> Error {
        let line = cause.span().map(|span| self.line_at(span.start));
        let advice = line.and_then(|line| advice(text, line));
        let advice = advice.map(|advice| format!(" ({advice})"));
        let detail = escape(cause.message()).replace("i64", "a whole number");
        let detail = detail + &advice.unwrap_or_default();
        Error::BadElection { line, detail }
    }

    fn take<T>(&mut self, place: Place, value: Spanned<T>) -> T {
        self.found.insert(place, self.line_at(value.span().start));
        value.into_inner()
    }

    fn text(&mut self, place: Place, value: Spanned<String>) -> String {
        tidied(&self.take(place, value))
    }

    /// A number that does not fit becomes 0, which is as far out of every range.
    fn number<T: TryFrom<i64> + Default>(&mut self, place: Place, value: Spanned<i64>) -> T {
        self.take(place, value).try_into().unwrap_or_default()
    }

    fn file(&mut self, place: Place, value: Spanned<String>) -> NamedFile {
        let path = self.take(place, value).replace('\\', "/");
        let line = self.found[&place];
        NamedFile { path, line }
    }

    /// `parse` gives the value, or says what is wrong with it.
    fn parsed<T>(
        &mut self,
        place: Place,
        value: Option<Spanned<Value>>,
        parse: fn(Value) -> Result<T, String>,
    ) -> Result<Option<T>> {
        let parsed = value.map(|value| parse(self.take(place, value)));
        parsed.transpose().map_err(|detail| {
            let line = self.found.get(&place).copied();
            Error::BadElection { line, detail }
        })
    }

    fn question(&mut self, at: usize, written: WrittenQuestion) -> Result<Question> {
        let (id, method) = (self.text(Place::Id(at), written.id), written.method);
        self.found
            .insert(Place::Options(at), self.found[&Place::Id(at)]);
        let options = match written.options {
            Some(names) => (self.take(Place::Options(at), names).into_iter().enumerate())
                .map(|(index, name)| self.text(Place::Option(at, index), name))
                .collect(),
            None if method == Method::Motion => MOTION_OPTIONS.map(String::from).into(),
            None => Vec::new(),
        };
        let max = written.max.map(|max| self.number(Place::Max(at), max));
        Ok(Question {
            text: (written.text)
                .map_or_else(|| id.clone(), |text| self.text(Place::Text(at), text)),
            id,
            method,
            seats: (written.seats).map_or(1, |seats| self.number(Place::Seats(at), seats)),
            max: max.or((method == Method::Text).then_some(DEFAULT_ANSWER_LEN)),
            majority: self.parsed(Place::Majority(at), written.majority, majority)?,
            options,
        })
    }

    fn describe(&mut self, written: Written) -> Result<Description> {
        let (mut rings, mut weights, mut trustees) = (Vec::new(), Vec::new(), Vec::new());
        for (at, WrittenVoters { ring, weight }) in written.voters.into_iter().enumerate() {
            rings.push(self.file(Place::Ring(at), ring));
            self.found.insert(Place::Weight(at), rings[at].line);
            weights.push(weight.map_or(1, |weight| self.number(Place::Weight(at), weight)));
        }
        let threshold = written.trustees.map(|WrittenTrustees { keys, threshold }| {
            for (at, key) in self.take(Place::Trustees, keys).into_iter().enumerate() {
                trustees.push(self.file(Place::Trustee(at), key));
            }
            self.number(Place::Threshold, threshold)
        });
        self.found.insert(Place::Title, 1);
        let questions = written.question.into_iter().enumerate();
        Ok(Description {
            title: (written.title).map_or_else(String::new, |title| self.text(Place::Title, title)),
            rings,
            weights,
            questions: questions
                .map(|(at, each)| self.question(at, each))
                .collect::<Result<_>>()?,
            trustees,
            threshold,
            closes: self.parsed(Place::Closes, written.closes, time)?,
            members: written
                .members
                .map(|members| self.number(Place::Members, members)),
            quorum: self.parsed(Place::Quorum, written.quorum, quorum)?,
            ballots: written
                .ballots
                .map(|ballots| self.take(Place::Ballots, ballots)),
            lines: std::mem::take(&mut self.found),
            allows_several_keys: false,
            spool: None,
        })
    }
}

fn time(value: Value) -> Result<Time, String> {
    let text = match value {
        Value::Datetime(time) => time.to_string(),
        other => other.as_str().unwrap_or_default().into(),
    };
    text.parse().map_err(|cause: Error| cause.to_string())
}

fn quorum(value: Value) -> Result<Quorum, String> {
    let number = value
        .as_integer()
        .or_else(|| value.as_str()?.trim().parse().ok());
    let number = number
        .filter(|least| *least > 0)
        .map(|least| Quorum::Number(least as u64));
    let share = value.as_str().and_then(Share::parse).map(Quorum::Share);
    let unclear = "a quorum is a number of members, such as 100, or a share of them in quotation marks, such as \"1/3\" or \"25%\"";
    number.or(share).ok_or(unclear.into())
}

fn majority(value: Value) -> Result<Share, String> {
    let unclear = "a majority is a share in quotation marks, such as \"2/3\" or \"60%\": for more than half, leave it out";
    value.as_str().and_then(Share::parse).ok_or(unclear.into())
}
