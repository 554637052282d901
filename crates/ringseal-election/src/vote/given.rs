//! A voter's answers to all of an election's questions: from pairs, from lines, or from a file.

use ringseal_core::{Source, Text, quote};
use zeroize::Zeroizing;

use crate::{
    election::{Election, question::Question},
    error::{Error, Result, usage},
    names::{folded, quoted_list},
    vote::answers::Answers,
};

const MAX_FILE_LEN: u64 = 4 << 20;

impl Election {
    /// Checks each question's id and its answer, such as `("board", "Bo>Cy>#4")`. Every question
    /// needs one, so that none is forgotten. An empty answer abstains.
    pub fn answers<'a>(
        &self,
        given: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Answers> {
        let mut so_far = SoFar::new(self);
        for (id, answer) in given {
            so_far.add(id, answer)?;
        }
        so_far.finish()
    }

    /// [`Election::answers`], each written as `ID=ANSWER`.
    pub fn parse_answers(&self, given: &[impl AsRef<str>]) -> Result<Answers> {
        let mut so_far = SoFar::new(self);
        for line in given {
            so_far.add_line(line.as_ref())?;
        }
        so_far.finish()
    }

    /// Reads a text with one `ID=ANSWER` a line, in UTF-8 or UTF-16 and with any line ends. It skips
    /// blank lines and those that start with `#`.
    pub fn read_answers(&self, source: Source) -> Result<Answers> {
        let too_large = ringseal_core::Error::Limit("a file of answers may have at most 4 MiB");
        let bytes = source.at_most(MAX_FILE_LEN)?.ok_or(too_large)?;
        let text = Text::decode(&bytes).map_err(|cause| match cause.is_system() {
            true => cause.into(),
            false => Error::BadAnswer(format!("{cause}: save it as UTF-8")),
        })?;
        let mut so_far = SoFar::new(self);
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            let visible = Zeroizing::new(folded(line));
            if !visible.is_empty() && !visible.starts_with('#') {
                let in_line = |cause| Error::BadAnswer(format!("line {number}: {cause}"));
                so_far.add_line(line).map_err(in_line)?;
            }
        }
        so_far.finish()
    }

    /// A blank ballot's answers, which abstain on every question.
    pub fn abstention(&self) -> Answers {
        SoFar::new(self).answers
    }

    /// The question, if any, with an option that `text` names and `answers` leave out. A shell takes
    /// the rest of an unquoted `Bo>Cy` for a file's name, and this tells such a name.
    pub fn could_continue(&self, answers: &Answers, text: &str) -> Result<Option<&Question>> {
        let text = folded(text);
        let mut questions = self.split(self.marks_of(answers)?);
        let found = questions.find(|(question, marks)| {
            let names = text.split(['=', ',']).chain([&*text]);
            (names.filter_map(|name| question.option(name))).any(|option| marks[option] == 0)
        });
        Ok(found.map(|(question, _)| question))
    }

    pub(crate) fn marks_of<'a>(&self, answers: &'a Answers) -> Result<&'a [u8]> {
        let foreign = usage("the answers are to another election's questions");
        let is_ours = answers.election == self.digest();
        is_ours.then_some(&answers.marks[..]).ok_or(foreign)
    }
}

struct SoFar<'a> {
    election: &'a Election,
    answers: Answers,
    is_answered: Vec<bool>,
}

impl<'a> SoFar<'a> {
    fn new(election: &'a Election) -> Self {
        Self {
            election,
            answers: Answers {
                election: election.digest(),
                marks: Zeroizing::new(vec![0; election.marks_len()]),
            },
            is_answered: vec![false; election.questions().len()],
        }
    }

    fn add_line(&mut self, line: &str) -> Result<()> {
        let (id, answer) = line.split_once('=').ok_or_else(|| {
            let example = quote(&format!("{}=#1", self.election.questions()[0].id));
            Error::BadAnswer(format!(
                "an answer starts with its question's id and =, such as {example}"
            ))
        })?;
        self.add(id, answer)
    }

    fn add(&mut self, id: &str, answer: &str) -> Result<()> {
        let (at, question) = self.election.find_question(id).map_err(Error::BadAnswer)?;
        if std::mem::replace(&mut self.is_answered[at], true) {
            let (id, how) = (quote(&question.id), question.how_to_answer());
            let detail = format!("question {id} is answered twice. {how}");
            return Err(Error::BadAnswer(detail));
        }
        let earlier = self.election.questions()[..at].iter();
        let start: usize = earlier.map(Question::marks_len).sum();
        let own = &mut self.answers.marks[start..][..question.marks_len()];
        own.copy_from_slice(&question.marks(answer)?);
        Ok(())
    }

    fn finish(self) -> Result<Answers> {
        let questions = self.election.questions().iter().zip(self.is_answered);
        let forgotten = questions.filter(|(_, is_answered)| !is_answered);
        let ids: Vec<_> = forgotten.map(|(each, _)| each.id()).collect();
        let Some(first) = ids.first() else {
            return Ok(self.answers);
        };
        Err(Error::BadAnswer(format!(
            "there is no answer to {}. Every question needs one, and an empty one abstains, such as {}",
            quoted_list(&ids),
            quote(&format!("{first}="))
        )))
    }
}
