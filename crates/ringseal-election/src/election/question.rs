//! A question, and the rules that it must keep.

use std::collections::BTreeMap;

use ringseal_core::{extend::Cursor, quote};
use serde::{Deserialize, Serialize};

use crate::{
    error::{Flaw, Place, malformed},
    names::{fault_of, folded, hidden_in, is_device},
    wire::{put_counted, put_list, put_u32, take_list, take_text, take_usize},
};

/// An answer has one byte for each option, which holds its rank.
const MAX_OPTIONS: usize = 255;
pub(crate) const MAX_QUESTIONS: usize = 255;
const MAX_ID_LEN: usize = 64;
const MAX_NAME_LEN: usize = 255;
const MAX_TEXT_LEN: usize = 4096;

/// How a question is answered and counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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
}

impl Method {
    const ALL: [Self; 4] = [Self::Choice, Self::Approval, Self::Schulze, Self::Stv];

    /// Whether an answer is a ranking.
    pub fn is_ranked(self) -> bool {
        matches!(self, Self::Schulze | Self::Stv)
    }

    /// The characters that stand between the options of an answer.
    pub(crate) fn separators(self) -> &'static [char] {
        match self {
            Self::Choice => &[],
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

    /// The most options that a voter may approve, if there is a limit.
    pub fn max(&self) -> Option<usize> {
        self.max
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
        if let Some(fault) = fault_of("the question's text", &self.text, MAX_TEXT_LEN) {
            return Err(Flaw(Place::Text(at), fault));
        }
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
            "only an approval question has a max".into()
        })?;
        Place::Max(at).require((1..=count).contains(&max), || in_range("max"))
    }

    fn check_options(&self, at: usize) -> Result<(), Flaw> {
        let mut seen = BTreeMap::new();
        for (index, name) in self.options.iter().enumerate() {
            let refuse = |detail| Err(Flaw(Place::Option(at, index), detail));
            if let Some(fault) = fault_of("an option's name", name, MAX_NAME_LEN) {
                return refuse(fault);
            }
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

    pub(crate) fn put(&self, out: &mut Vec<u8>) {
        put_counted(out, &self.id);
        put_counted(out, &self.text);
        out.push(self.method as u8);
        put_u32(out, self.seats);
        put_u32(out, self.max.unwrap_or(0));
        put_list(out, &self.options, |name, out| put_counted(out, name));
    }

    pub(crate) fn take(cursor: &mut Cursor) -> ringseal_core::Result<Self> {
        let (id, text, &[code]) = (take_text(cursor)?, take_text(cursor)?, cursor.array()?);
        let method = Method::ALL.into_iter().find(|method| *method as u8 == code);
        Ok(Self {
            id,
            text,
            method: method.ok_or_else(|| malformed(format!("unknown method {code}")))?,
            seats: take_usize(cursor)?,
            max: Some(take_usize(cursor)?).filter(|max| *max != 0),
            options: take_list(cursor, MAX_OPTIONS, take_text)?,
        })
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
