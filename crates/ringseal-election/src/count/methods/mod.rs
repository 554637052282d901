//! The ways to count. All work in integers, and none looks at the order of the ballots.

mod order;
mod papers;
mod schulze;
pub(crate) mod stv;

use std::iter;

pub(crate) use papers::Cast;
use papers::{Papers, Seats};
use ringseal_core::quote;

use crate::{
    election::{
        MAX_TOTAL_WEIGHT,
        question::{Method, Question},
    },
    error::{Error, Result},
    names::{folded, quoted_list},
    vote::answers::{is_answered, written},
};

/// The result of one question. `Display` gives it with its working as text, and `Serialize` as JSON.
#[derive(Debug, Clone)]
pub struct Outcome {
    /// As the voters saw it.
    pub(crate) asked: Question,
    /// Their answers to that.
    pub(crate) cast: Cast,
    /// Places among the options of `asked`.
    pub(crate) withdrawn: Vec<usize>,
    /// Without a quorum nothing is decided.
    pub(crate) has_quorum: bool,
    /// As it is counted, without the withdrawn options. All below is by its numbers.
    pub(crate) contest: Question,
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
    /// Written answers are listed, and not weighed.
    Listed,
}

impl Question {
    /// Counts answers that came by another way than ballots, each with its weight: for a recount
    /// of papers, or to compare this crate with another counter.
    pub fn count<'a>(&self, answers: impl IntoIterator<Item = (&'a str, u64)>) -> Result<Outcome> {
        let (mut cast, mut total) = (Cast::new(), 0u64);
        for (answer, weight) in answers {
            total = total.saturating_add(weight);
            if total > MAX_TOTAL_WEIGHT {
                return Err(
                    ringseal_core::Error::Limit("the weights add up to 10^10 or more").into(),
                );
            }
            *cast
                .entry((self.marks(answer)?[..].into(), weight))
                .or_default() += 1;
        }
        Ok(Outcome::new(self.clone(), Vec::new(), cast, true))
    }
}

impl Outcome {
    pub(crate) fn new(
        asked: Question,
        withdrawn: Vec<usize>,
        cast: Cast,
        has_quorum: bool,
    ) -> Self {
        let mut question = asked.clone();
        let stood = (0..asked.options.len()).filter(|option| !withdrawn.contains(option));
        question.options = stood.map(|option| asked.options[option].clone()).collect();
        question.seats = asked.seats.min(question.options.len().max(1));
        let mut papers = Papers::new();
        for ((marks, weight), count) in &cast {
            let (marks, weight) = match asked.method {
                Method::Text => (marks.clone(), 1),
                _ => (marks_without(&withdrawn, marks), *weight),
            };
            *papers.entry(marks).or_default() += weight * count;
        }
        let blank = papers.extract_if(.., |marks, weight| !is_answered(marks) || *weight == 0);
        let abstained = blank.map(|(_, weight)| weight).sum();
        let (mut working, mut decided) = decide(&question, &papers);
        if !has_quorum {
            decided = Seats::default();
            if let Working::Stages(sheet) = &mut working {
                sheet.keep_first_preferences();
            }
        }
        Self {
            asked,
            cast,
            withdrawn,
            has_quorum,
            decided,
            working,
            contest: question,
            papers,
            abstained,
            lots: Vec::new(),
        }
    }

    /// Counts again as if `option` had not stood. Withdraw before drawing any lot.
    pub fn withdraw(&mut self, option: &str) -> Result<()> {
        let fault = match self.asked.option(&folded(option)) {
            _ if !self.asked.method.has_seats() => {
                "a motion or a text has no option to withdraw".into()
            }
            None => format!("it is no option. {}", self.asked.listed_options()),
            Some(at) if self.withdrawn.contains(&at) => "it is withdrawn already".into(),
            _ if self.contest.options.len() == 1 => "it is the last option left".into(),
            _ if !self.lots.is_empty() => "a lot has been drawn already".into(),
            Some(at) => {
                let mut withdrawn = [&self.withdrawn[..], &[at]].concat();
                withdrawn.sort_unstable();
                let cast = std::mem::take(&mut self.cast);
                *self = Self::new(self.asked.clone(), withdrawn, cast, self.has_quorum);
                return Ok(());
            }
        };
        let (id, option) = (quote(&self.asked.id), quote(option));
        Err(Error::BadWithdrawal(format!(
            "{option} cannot be withdrawn from question {id}: {fault}"
        )))
    }

    /// What was asked.
    pub fn question(&self) -> &Question {
        &self.asked
    }

    /// The options that were counted as if they had not stood.
    pub fn withdrawn(&self) -> Vec<&str> {
        let names = self.withdrawn.iter().map(|at| &*self.asked.options[*at]);
        names.collect()
    }

    /// Whether a motion has a quorum, some weight For, and its majority. Other questions give `None`.
    pub fn carried(&self) -> Option<bool> {
        let (in_favour, needed) = self.in_favour()?;
        Some(self.has_quorum && in_favour >= needed)
    }

    /// The weight For a motion, and the least that carries it.
    pub(crate) fn in_favour(&self) -> Option<(u64, u64)> {
        let (Method::Motion, Working::Totals(totals)) = (self.contest.method, &self.working) else {
            return None;
        };
        let (voted, majority) = (totals.iter().sum::<u64>(), self.contest.majority);
        Some((
            totals[0],
            majority.map_or(voted / 2 + 1, |share| share.of(voted).max(1)),
        ))
    }

    /// A text question's answers, one for each paper, sorted. They may hold any printable character.
    pub fn answers(&self) -> impl Iterator<Item = &str> + Clone {
        let papers = self
            .papers
            .iter()
            .filter(|_| self.contest.method == Method::Text);
        papers.flat_map(|(marks, count)| {
            iter::repeat_n(written(marks).unwrap_or_default(), *count as usize)
        })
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
        // A number means what it meant on the ballot.
        let asked = self.asked.option(&folded(option));
        let name = asked.map(|at| &self.asked.options[at]);
        let is_named = |option: &&usize| Some(&self.contest.options[**option]) == name;
        let Some(&drawn) = drawable.iter().find(is_named) else {
            let names = quoted_list(self.names(drawable));
            let (id, option) = (quote(&self.contest.id), quote(option));
            return Err(Error::BadLot(match names.is_empty() {
                true => format!(
                    "question {id} has no tie left that needs a lot, so {option} cannot be drawn"
                ),
                false => format!(
                    "the lot in question {id} is among {names}, and {option} is not one of them"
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
                order.fill(self.contest.seats, winners.clone(), tied)
            }
        };
        Ok(())
    }

    pub(crate) fn names(&self, options: &[usize]) -> Vec<&str> {
        options
            .iter()
            .map(|option| &*self.contest.options[*option])
            .collect()
    }
}

/// Drops the marks of some options, and closes the gaps that they leave among the ranks.
fn marks_without(withdrawn: &[usize], marks: &[u8]) -> Box<[u8]> {
    let kept = (marks.iter().enumerate()).filter(|(option, _)| !withdrawn.contains(option));
    let kept: Vec<_> = kept.map(|(_, mark)| *mark).collect();
    let mut ranks = [&[0], &kept[..]].concat();
    ranks.sort_unstable();
    ranks.dedup();
    kept.iter()
        .map(|mark| ranks.partition_point(|rank| rank < mark) as u8)
        .collect()
}

fn decide(question: &Question, papers: &Papers) -> (Working, Seats) {
    let (options, seats) = (question.options.len(), question.seats);
    let order = match question.method {
        Method::Text => return (Working::Listed, Seats::default()),
        Method::Choice | Method::Approval | Method::Motion => {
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
    let decided = match question.method.has_seats() {
        true => order.fill(seats, Vec::new(), &Vec::from_iter(0..options)),
        false => Seats::default(),
    };
    (order, decided)
}

impl Working {
    fn fill(&self, seats: usize, winners: Vec<usize>, pool: &[usize]) -> Seats {
        order::fill(seats, winners, pool, |a, b| match self {
            Self::Totals(totals) => totals[a] > totals[b],
            Self::Pairs { paths, .. } => paths[a][b] > paths[b][a],
            Self::Stages(_) | Self::Listed => unreachable!("these put the options in no order"),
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
                majority: None,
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
                Working::Listed => 0,
            };
            assert_eq!(kept, 1);
        }
    }
}
