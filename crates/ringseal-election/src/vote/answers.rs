//! From what a voter types to the marks on her ballot.
//!
//! An answer is one *mark* for each option: 0 if it is left out, and else its rank, from 1. The marks
//! of a written answer are its UTF-8, and then zeros.

use std::fmt;

use ringseal_core::{Hash, escape, quote};
use zeroize::Zeroizing;

use crate::{
    election::{
        Election,
        question::{Method, Question, digits_of_number},
    },
    error::{Error, Result},
    names::{folded, position_of, quoted_list, tidied},
};

/// Valid answers to one election's questions. They are wiped on drop, and never shown by `Debug`.
#[derive(Clone)]
pub struct Answers {
    pub(crate) election: Hash,
    /// Those of all questions, back to back.
    pub(crate) marks: Zeroizing<Vec<u8>>,
}

impl fmt::Debug for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Answers(..)")
    }
}

impl Election {
    pub(crate) fn find_question(&self, id: &str) -> Result<(usize, &Question), String> {
        let questions = self.questions();
        let ids = questions.iter().map(Question::id);
        let found = position_of(ids.clone(), &folded(id));
        found.map(|at| (at, &questions[at])).ok_or_else(|| {
            let (id, ids) = (quote(id), quoted_list(ids));
            format!("there is no question {id}. The questions are {ids}")
        })
    }

    pub(crate) fn marks_len(&self) -> usize {
        self.questions().iter().map(Question::marks_len).sum()
    }

    /// Each question's share of a ballot's marks.
    pub(crate) fn split<'m>(
        &self,
        mut marks: &'m [u8],
    ) -> impl Iterator<Item = (&Question, &'m [u8])> {
        self.questions().iter().map(move |question| {
            let own = marks.split_off(..question.marks_len());
            (
                question,
                own.expect("a ballot has marks for every question"),
            )
        })
    }

    /// Whether marks that anyone may have made keep every question's rules.
    pub(crate) fn allows(&self, marks: &[u8]) -> bool {
        marks.len() == self.marks_len()
            && self
                .split(marks)
                .all(|(question, own)| question.allows(own))
    }
}

pub(crate) fn is_answered(marks: &[u8]) -> bool {
    marks.iter().any(|mark| *mark != 0)
}

/// The options that `marks` name, rank by rank.
pub(crate) fn ranks(marks: &[u8]) -> Vec<Vec<usize>> {
    let mut ranks = vec![Vec::new(); marks.iter().copied().max().unwrap_or(0).into()];
    for (option, mark) in marks.iter().enumerate().filter(|(_, mark)| **mark != 0) {
        ranks[usize::from(mark - 1)].push(option);
    }
    ranks
}

/// The text that `marks` hold, if they are one's only encoding.
pub(crate) fn written(marks: &[u8]) -> Option<&str> {
    let text = str::from_utf8(marks).ok()?.trim_end_matches('\0');
    (!text.contains(char::is_control)).then_some(text)
}

/// Such as `#1 7`, the whole line that shows an option named 7. It must not be read as `#17`.
fn is_split_number(typed: &str) -> bool {
    let words = typed.split_whitespace().filter(|word| *word != "#");
    digits_of_number(&folded(typed)).is_some() && words.count() > 1
}

impl Question {
    /// `answer` with each option under its own name, for the voter to confirm. It is not escaped,
    /// and is empty for an abstention.
    pub fn read_back(&self, answer: &str) -> Result<String> {
        Ok(self.named(&self.marks(answer)?))
    }

    pub(crate) fn named(&self, marks: &[u8]) -> String {
        if self.method == Method::Text {
            return written(marks).unwrap_or_default().into();
        }
        let beside = if self.method == Method::Approval {
            ", "
        } else {
            " = "
        };
        let named = |rank: Vec<usize>| {
            let names: Vec<_> = rank.iter().map(|option| &*self.options[*option]).collect();
            names.join(beside)
        };
        let ranks: Vec<_> = ranks(marks).into_iter().map(named).collect();
        ranks.join(" > ")
    }

    /// A sentence that says what an answer looks like.
    pub fn how_to_answer(&self) -> String {
        match (self.method, self.max) {
            (Method::Choice, _) => "Name one option, such as #2".into(),
            (Method::Motion, _) => "Answer For or Against".into(),
            (Method::Text, _) => format!(
                "Write your answer in at most {} bytes. It will be published, so write nothing that shows who you are",
                self.marks_len()
            ),
            (Method::Approval, Some(1)) => "Name one option that you approve of, such as #2".into(),
            (Method::Approval, Some(max)) => {
                format!("Name up to {max} options that you approve of, such as #1,#2")
            }
            (Method::Approval, None) => "Name all options that you approve of, such as #1,#2".into(),
            (Method::Schulze, _) => {
                "Rank the options, best first, such as #2>#1, or #2=#1 for equals. Those left out share the last place".into()
            }
            (Method::Stv, _) => "Rank as many options as you like, best first, such as #2>#1".into(),
        }
    }

    pub(crate) fn marks(&self, answer: &str) -> Result<Zeroizing<Vec<u8>>> {
        let (marks, listed) = match self.method {
            Method::Text => (self.padded(answer), String::new()),
            _ => (self.parse(answer), format!(". {}", self.listed_options())),
        };
        marks.map_err(|cause| {
            let (id, how) = (quote(&self.id), self.how_to_answer());
            Error::BadAnswer(format!("question {id}: {cause}. {how}{listed}"))
        })
    }

    /// Every answer has one length, so that no paper stands out.
    fn padded(&self, answer: &str) -> Result<Zeroizing<Vec<u8>>, String> {
        let lines: Vec<_> = answer
            .split(['\r', '\n', '\t'])
            .filter(|line| !line.is_empty())
            .collect();
        let text = Zeroizing::new(tidied(&Zeroizing::new(lines.join(" "))));
        if text.contains(char::is_control) {
            return Err("the answer has a control character".into());
        }
        let mut marks = Zeroizing::new(vec![0; self.marks_len()]);
        let room = marks.get_mut(..text.len());
        room.ok_or_else(|| format!("the answer has {} bytes", text.len()))?
            .copy_from_slice(text.as_bytes());
        Ok(marks)
    }

    fn parse(&self, answer: &str) -> Result<Zeroizing<Vec<u8>>, String> {
        let (text, separators) = (Zeroizing::new(folded(answer)), self.method.separators());
        let (mut marks, mut rank) = (Zeroizing::new(vec![0; self.options.len()]), 1u8);
        if text.is_empty() {
            return Ok(marks);
        }
        if self.method == Method::Stv && text.contains('=') {
            return Err("two options cannot share a rank here".into());
        }
        // The same pieces as typed, unless a separator was typed in another form.
        let mut typed = answer.split(separators);
        let mut signs = text.matches(separators);
        for name in text.split(separators) {
            let typed = typed.next().filter(|typed| folded(typed) == name);
            let option = self
                .option(name)
                .filter(|_| !typed.is_some_and(is_split_number));
            let option = option.ok_or_else(|| match name {
                "" => "an option is missing beside a separator".into(),
                _ => format!("{} is not an option", quote(typed.unwrap_or(name).trim())),
            })?;
            if std::mem::replace(&mut marks[option], rank) != 0 {
                return Err(format!("{} is named twice", quote(&self.options[option])));
            }
            // It can saturate only once every option has a rank, and then a further name fails.
            rank = rank.saturating_add((signs.next() == Some(">")).into());
        }
        match self.allows(&marks) {
            true => Ok(marks),
            false => Err("too many options are named".into()),
        }
    }

    /// The option with this folded name or number.
    pub(crate) fn option(&self, name: &str) -> Option<usize> {
        match digits_of_number(name) {
            Some(digits) => (digits.parse::<usize>().ok()?.checked_sub(1))
                .filter(|option| *option < self.options.len()),
            None => position_of(self.options.iter().map(String::as_str), name),
        }
    }

    pub(crate) fn listed_options(&self) -> String {
        let numbered = self.options.iter().zip(1..);
        let names = numbered.map(|(name, number)| format!("#{number} {}", escape(name)));
        format!("The options are {}", names.collect::<Vec<_>>().join(", "))
    }

    /// An answer has one encoding: its ranks start at 1 and leave no gap.
    fn allows(&self, marks: &[u8]) -> bool {
        let (most_ranks, most_in_one) = match self.method {
            Method::Text => return written(marks).is_some(),
            Method::Choice | Method::Motion => (1, 1),
            Method::Approval => (1, self.max.unwrap_or(usize::MAX)),
            Method::Schulze => (usize::MAX, usize::MAX),
            Method::Stv => (usize::MAX, 1),
        };
        let ranks = ranks(marks);
        ranks.len() <= most_ranks
            && (ranks.iter()).all(|rank| (1..=most_in_one).contains(&rank.len()))
    }
}
