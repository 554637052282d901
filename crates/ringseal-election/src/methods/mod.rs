//! The four ways to count. All work in integers, and none looks at the order of the ballots.

mod order;
mod schulze;
pub(crate) mod stv;

use std::collections::BTreeMap;

use order::Order;
use ringseal_core::quote;

use crate::{
    answers::is_answered,
    election::MAX_TOTAL_WEIGHT,
    error::{Error, Result},
    names::folded,
    question::{Method, Question},
};

/// Each different answer to one question, as its marks, with the weight of all who gave it.
pub(crate) type Papers = BTreeMap<Box<[u8]>, u64>;

/// The result of one question. `Display` gives it with its working as text, and `Serialize` as JSON.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub(crate) question: Question,
    /// Without the abstentions.
    pub(crate) papers: Papers,
    abstained: u64,
    pub(crate) lots: Vec<usize>,
    pub(crate) decided: Decided,
}

/// Options are numbered from 0.
#[derive(Debug, Clone)]
pub(crate) struct Decided {
    pub winners: Vec<usize>,
    pub tied: Vec<usize>,
    /// Those of the tied that the next lot may name.
    pub drawable: Vec<usize>,
    pub working: Working,
}

#[derive(Debug, Clone)]
pub(crate) enum Working {
    Totals(Vec<u64>),
    Pairs {
        /// The weight that prefers the row's option to the column's.
        pairs: Vec<Vec<u64>>,
        /// The strength of the strongest path from the row's option to the column's.
        paths: Vec<Vec<u64>>,
    },
    Stages(stv::Sheet),
}

impl Question {
    /// Counts answers that came by another way than ballots, each with its weight: for a recount
    /// of papers, or to compare this crate with another counter.
    pub fn count<'a>(&self, answers: impl IntoIterator<Item = (&'a str, u64)>) -> Result<Outcome> {
        let (mut papers, mut total) = (Papers::new(), 0u64);
        for (answer, weight) in answers {
            total = total.saturating_add(weight);
            if total > MAX_TOTAL_WEIGHT {
                return Err(
                    ringseal_core::Error::Limit("the weights add up to 10^10 or more").into(),
                );
            }
            *papers.entry(self.marks(answer)?[..].into()).or_default() += weight;
        }
        Ok(Outcome::new(self.clone(), papers))
    }
}

impl Outcome {
    pub(crate) fn new(question: Question, mut papers: Papers) -> Self {
        let blank = papers.extract_if(.., |marks, weight| !is_answered(marks) || *weight == 0);
        let abstained = blank.map(|(_, weight)| weight).sum();
        Self {
            decided: decide(&question, &papers, &[]),
            question,
            papers,
            abstained,
            lots: Vec::new(),
        }
    }

    /// What was asked.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// The options that have a seat, the first to win one first. A tie leaves fewer than the seats.
    pub fn winners(&self) -> Vec<&str> {
        self.names(&self.decided.winners)
    }

    /// The options in a tie that the rules do not break. In `stv` the count has stopped at it.
    pub fn tied(&self) -> Vec<&str> {
        self.names(&self.decided.tied)
    }

    /// The tied options among which the next lot is drawn: those that no other tied one is above.
    pub fn drawable(&self) -> Vec<&str> {
        self.names(&self.decided.drawable)
    }

    /// The weight of the counted ballots that left this question out.
    pub fn abstained(&self) -> u64 {
        self.abstained
    }

    /// Gives the lot that was drawn among the [drawable](Outcome::drawable) options, and counts on.
    ///
    /// In `stv` the option drawn is the one to exclude, or the one whose surplus goes first. In the
    /// other methods it takes a seat.
    pub fn draw(&mut self, option: &str) -> Result<()> {
        let drawable = &self.decided.drawable;
        let drawn = self.question.option(&folded(option));
        let Some(drawn) = drawn.filter(|drawn| drawable.contains(drawn)) else {
            let names: Vec<_> = self.names(drawable).into_iter().map(quote).collect();
            let (id, option) = (quote(&self.question.id), quote(option));
            return Err(Error::BadLot(match names.is_empty() {
                true => format!(
                    "question {id} has no tie left that needs a lot, so {option} cannot be drawn"
                ),
                false => format!(
                    "the lot in question {id} is among {}, and {option} is not one of them",
                    names.join(", ")
                ),
            }));
        };
        self.lots.push(drawn);
        self.decided = decide(&self.question, &self.papers, &self.lots);
        Ok(())
    }

    pub(crate) fn names(&self, options: &[usize]) -> Vec<&str> {
        options
            .iter()
            .map(|option| &*self.question.options[*option])
            .collect()
    }
}

/// Each of `lots` was drawable when it was drawn.
fn decide(question: &Question, papers: &Papers, lots: &[usize]) -> Decided {
    let (options, seats) = (question.options.len(), question.seats);
    match question.method {
        Method::Choice | Method::Approval => {
            let marked = |option: usize| papers.iter().filter(move |(marks, _)| marks[option] != 0);
            let total = |option| marked(option).map(|(_, weight)| weight).sum();
            let totals: Vec<u64> = (0..options).map(total).collect();
            Order::new(options, |a, b| totals[a] > totals[b]).top(
                seats,
                lots,
                Working::Totals(totals),
            )
        }
        Method::Schulze => {
            let pairs = schulze::pairs(options, papers);
            let paths = schulze::strongest_paths(&pairs);
            Order::new(options, |a, b| paths[a][b] > paths[b][a]).top(
                seats,
                lots,
                Working::Pairs { pairs, paths },
            )
        }
        Method::Stv => stv::count(options, seats, papers, lots),
    }
}
