//! A question, and the rules that it must keep.

use std::collections::BTreeMap;

use ringseal_core::{extend::Cursor, quote};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::share::Share;
use crate::{
    error::{Flaw, Place, malformed},
    names::{folded, hidden_in, is_device},
    wire::{Version, put_counted, put_list, put_u32, take_list, take_text, take_usize},
};

/// An answer has one byte for each option, which holds its rank.
const MAX_OPTIONS: usize = 255;
pub(crate) const MAX_QUESTIONS: usize = 255;
const MAX_ID_LEN: usize = 64;
const MAX_NAME_LEN: usize = 255;
const MAX_TEXT_LEN: usize = 4096;
/// The bytes that a written answer may have, unless the description says otherwise.
pub(crate) const DEFAULT_ANSWER_LEN: usize = 500;
const MAX_ANSWER_LEN: usize = 4096;
pub(crate) const MOTION_OPTIONS: [&str; 2] = ["For", "Against"];

/// How a question is answered and counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// One option, such as `Ada`. The most votes win.
    Choice = 1,
    /// Any number of options, such as `Ada,Bo`. The most approvals win.
    Approval = 2,
    /// A ranking that may have equals, such as `Ada>Bo=Cy`. Schulze's method, with winning votes.
    Schulze = 3,
    /// A ranking, such as `Ada>Bo`. The single transferable vote, by the Scottish rules of 2007.
    Stv = 4,
    /// `For` or `Against`. It is carried if it has its majority.
    Motion = 5,
    /// Any text. The count lists the answers.
    Text = 6,
}

impl Method {
    /// Whether options compete for seats, which they do not in a motion or a text.
    pub fn has_seats(self) -> bool {
        !matches!(self, Self::Motion | Self::Text)
    }

    /// Whether an answer is a ranking.
    pub fn is_ranked(self) -> bool {
        matches!(self, Self::Schulze | Self::Stv)
    }

    /// The characters that stand between the options of an answer.
    pub(crate) fn separators(self) -> &'static [char] {
        match self {
            Self::Choice | Self::Motion | Self::Text => &[],
            Self::Approval => &[','],
            // `stv` has no equal ranks, and knows the sign so as to say that.
            Self::Schulze | Self::Stv => &['>', '='],
        }
    }
}

/// One question of an election.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Question {
    pub(crate) id: String,
    pub(crate) text: String,
    pub(crate) method: Method,
    pub(crate) seats: usize,
    pub(crate) max: Option<usize>,
    pub(crate) majority: Option<Share>,
    pub(crate) options: Vec<String>,
}

impl Question {
    /// Its short name, of letters, digits, `-` and `_`. It is safe as a file's name.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// What is asked. Like the options, it may hold any character: escape it before showing it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How it is answered and counted.
    pub fn method(&self) -> Method {
        self.method
    }

    /// How many options win.
    pub fn seats(&self) -> usize {
        self.seats
    }

    /// The most options that a voter may approve, or the most bytes of a written answer.
    pub fn max(&self) -> Option<usize> {
        self.max
    }

    /// The share that a motion needs of the weight For and Against. Without one it needs over half.
    pub fn majority(&self) -> Option<Share> {
        self.majority
    }

    /// The bytes that its answer has on a ballot.
    pub(crate) fn marks_len(&self) -> usize {
        match self.method {
            Method::Text => self.max.unwrap_or(0),
            _ => self.options.len(),
        }
    }

    /// The options' names. An answer may also call the first `#1`, and so on.
    pub fn options(&self) -> &[String] {
        &self.options
    }

    /// It is question `at` of its election.
    fn check(&self, at: usize) -> Result<(), Flaw> {
        let is_plain = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let id = &self.id;
        Place::Id(at).require(
            id.len() <= MAX_ID_LEN
                && id.starts_with(char::is_alphanumeric)
                && id.chars().all(is_plain)
                && !folded(id).is_empty(),
            || {
                let hidden = hidden_in(id).map(|what| format!(", and this one has {what}"));
                let hidden = hidden.unwrap_or_default();
                format!("an id is a letter or digit, then more of them or - or _, in at most {MAX_ID_LEN} bytes{hidden}")
            },
        )?;
        Place::Id(at).require(!is_device(id), || {
            format!(
                "an id names files, and Windows keeps the name {} for a device",
                quote(id)
            )
        })?;
        Place::Text(at).require_text("the question's text", &self.text, MAX_TEXT_LEN)?;
        Place::Majority(at).require(
            self.majority.is_none() || self.method == Method::Motion,
            || "only a motion has a majority".into(),
        )?;
        Place::Seats(at).require(self.seats == 1 || self.method.has_seats(), || {
            "a motion or a text has no seats".into()
        })?;
        match self.method {
            Method::Text => self.check_text(at),
            _ => self.check_choices(at),
        }
    }

    fn check_text(&self, at: usize) -> Result<(), Flaw> {
        Place::Options(at).require(self.options.is_empty(), || {
            "a text question has no options".into()
        })?;
        Place::Max(at).require((1..=MAX_ANSWER_LEN).contains(&self.marks_len()), || {
            format!("max must be from 1 to {MAX_ANSWER_LEN} bytes")
        })
    }

    fn check_choices(&self, at: usize) -> Result<(), Flaw> {
        Place::Options(at).require(
            self.method != Method::Motion || self.options == MOTION_OPTIONS,
            || "a motion is answered with For or Against: leave its options out".into(),
        )?;
        let count = self.options.len();
        Place::Options(at).require((2..=MAX_OPTIONS).contains(&count), || {
            format!("a question needs 2 to {MAX_OPTIONS} options, and this one has {count}")
        })?;
        self.check_options(at)?;
        let in_range =
            |field: &str| format!("{field} must be from 1 to {count}, the number of options");
        Place::Seats(at).require((1..=count).contains(&self.seats), || in_range("seats"))?;
        let Some(max) = self.max else { return Ok(()) };
        Place::Max(at).require(self.method == Method::Approval, || {
            "only an approval or a text question has a max".into()
        })?;
        Place::Max(at).require((1..=count).contains(&max), || in_range("max"))
    }

    fn check_options(&self, at: usize) -> Result<(), Flaw> {
        let mut seen = BTreeMap::new();
        for (index, name) in self.options.iter().enumerate() {
            let place = Place::Option(at, index);
            place.require_text("an option's name", name, MAX_NAME_LEN)?;
            let refuse = |detail| Err(Flaw(place, detail));
            let (key, shown) = (folded(name), quote(name));
            if let Some(sign) = self.method.separators().iter().find(|c| key.contains(**c)) {
                return refuse(format!(
                    "the option {shown} is ambiguous: `{sign}` stands between the options of an answer"
                ));
            }
            if digits_of_number(&key).is_some() {
                return refuse(format!(
                    "the option {shown} is ambiguous: an answer would read it as an option's number"
                ));
            }
            if let Some(earlier) = seen.insert(key, name) {
                return refuse(format!(
                    "the options {} and {shown} are ambiguous: letter case, spacing, invisible characters and Unicode form do not tell names apart",
                    quote(earlier)
                ));
            }
        }
        Ok(())
    }

    pub(crate) fn put(&self, version: Version, out: &mut Vec<u8>) {
        put_counted(out, &self.id);
        put_counted(out, &self.text);
        out.push(self.method as u8);
        put_u32(out, self.seats);
        put_u32(out, self.max.unwrap_or(0));
        put_list(out, &self.options, |name, out| put_counted(out, name));
        if version == Version::Two {
            let majority = self.majority.map(|share| [share.part, share.whole]);
            out.extend(majority.unwrap_or([0; 2]).map(u32::to_le_bytes).concat());
        }
    }

    pub(crate) fn take(version: Version, cursor: &mut Cursor) -> ringseal_core::Result<Self> {
        let (id, text, &[code]) = (take_text(cursor)?, take_text(cursor)?, cursor.array()?);
        let method = Method::VARIANTS.iter().find(|it| **it as u8 == code);
        let method = method.filter(|method| version == Version::Two || method.has_seats());
        Ok(Self {
            id,
            text,
            method: *method.ok_or_else(|| malformed(format!("unknown method {code}")))?,
            seats: take_usize(cursor)?,
            max: Some(take_usize(cursor)?).filter(|max| *max != 0),
            options: take_list(cursor, MAX_OPTIONS, take_text)?,
            majority: match version {
                Version::One => None,
                Version::Two => take_majority(cursor)?,
            },
        })
    }
}

fn take_majority(cursor: &mut Cursor) -> ringseal_core::Result<Option<Share>> {
    match (cursor.u32()?, cursor.u32()?) {
        (0, 0) => Ok(None),
        (part, whole) => Share::new(part, whole)
            .map(Some)
            .ok_or_else(|| malformed("a motion's majority is no share")),
    }
}

/// `2` for `#2`.
pub(crate) fn digits_of_number(folded: &str) -> Option<&str> {
    let digits = folded.strip_prefix('#');
    digits.filter(|digits| !digits.is_empty() && digits.bytes().all(|c| c.is_ascii_digit()))
}

pub(crate) fn check_questions(questions: &[Question]) -> Result<(), Flaw> {
    Place::Whole.require((1..=MAX_QUESTIONS).contains(&questions.len()), || {
        format!("an election needs 1 to {MAX_QUESTIONS} questions, each under [[question]]")
    })?;
    let mut seen = BTreeMap::new();
    for (at, question) in questions.iter().enumerate() {
        question.check(at)?;
        Place::Id(at).require(seen.insert(folded(&question.id), at).is_none(), || {
            format!("an earlier question has the id {}", quote(&question.id))
        })?;
    }
    Ok(())
}
