//! The four ways to count. All work in integers, and none looks at the order of the ballots.

mod order;
mod papers;
mod schulze;
pub(crate) mod stv;

pub(crate) use papers::Papers;
use papers::Seats;
use ringseal_core::quote;

use crate::{
    election::{
        MAX_TOTAL_WEIGHT,
        question::{Method, Question},
    },
    error::{Error, Result},
    names::folded,
    vote::answers::is_answered,
};

/// The result of one question. `Display` gives it with its working as text, and `Serialize` as JSON.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub(crate) question: Question,
    /// Without the abstentions.
    pub(crate) papers: Papers,
    abstained: u64,
    pub(crate) lots: Vec<usize>,
    pub(crate) decided: Seats,
    pub(crate) working: Working,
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
        let (working, decided) = decide(&question, &papers);
        Self {
            decided,
            working,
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

    /// The options among which the next lot is drawn. If some of the tied beat others, they are
    /// those that are unbeaten.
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
        self.decided = match &mut self.working {
            Working::Stages(sheet) => sheet.draw(drawn),
            order => {
                let Seats { winners, tied, .. } = &mut self.decided;
                winners.push(drawn);
                tied.retain(|option| *option != drawn);
                order.fill(self.question.seats, winners.clone(), tied)
            }
        };
        Ok(())
    }

    pub(crate) fn names(&self, options: &[usize]) -> Vec<&str> {
        options
            .iter()
            .map(|option| &*self.question.options[*option])
            .collect()
    }
}

fn decide(question: &Question, papers: &Papers) -> (Working, Seats) {
    let (options, seats) = (question.options.len(), question.seats);
    let order = match question.method {
        Method::Choice | Method::Approval => {
            let marked = |option: usize| papers.iter().filter(move |(marks, _)| marks[option] != 0);
            let total = |option| marked(option).map(|(_, weight)| weight).sum();
            Working::Totals((0..options).map(total).collect())
        }
        Method::Schulze => {
            let pairs = schulze::pairs(options, papers);
            let paths = schulze::strongest_paths(&pairs);
            Working::Pairs { pairs, paths }
        }
        Method::Stv => {
            let (sheet, decided) = stv::Sheet::count(options, seats, papers);
            return (Working::Stages(sheet), decided);
        }
    };
    let decided = order.fill(seats, Vec::new(), &Vec::from_iter(0..options));
    (order, decided)
}

impl Working {
    fn fill(&self, seats: usize, winners: Vec<usize>, pool: &[usize]) -> Seats {
        order::fill(seats, winners, pool, |a, b| match self {
            Self::Totals(totals) => totals[a] > totals[b],
            Self::Pairs { paths, .. } => paths[a][b] > paths[b][a],
            Self::Stages(_) => unreachable!("stages put the options in no order"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counting again for each lot would cost the square of their number.
    #[test]
    fn a_lot_goes_on_from_where_the_count_stopped() {
        for (method, winner) in [
            (Method::Stv, "c"),
            (Method::Schulze, "a"),
            (Method::Choice, "a"),
        ] {
            let question = Question {
                id: "q".into(),
                text: String::new(),
                method,
                seats: 1,
                max: None,
                options: ["a", "b", "c"].map(String::from).into(),
            };
            let mut outcome = question.count([("a", 1), ("b", 1), ("c", 1)]).unwrap();
            outcome.papers.clear();
            while let Some(first) = outcome.drawable().first().map(ToString::to_string) {
                outcome.draw(&first).unwrap();
            }
            assert_eq!(outcome.winners(), [winner]);
            let kept = match &outcome.working {
                Working::Totals(totals) => totals[2],
                Working::Pairs { pairs, .. } => pairs[2][0],
                Working::Stages(sheet) => sheet.stages[0].votes[2] / stv::ONE,
            };
            assert_eq!(kept, 1);
        }
    }
}
