//! A count between two stages, and the rules that lead to the next.

use std::{cmp::Reverse, sync::Arc};

use crate::{count::methods::papers::Papers, vote::answers::ranks};

/// One vote. Rule 48 calculates to five decimal places.
pub const ONE: u64 = 100_000;

/// What no stage changes.
#[derive(Debug)]
pub struct Poll {
    options: usize,
    seats: usize,
    /// Each different ranking, and how many papers bear it.
    parcels: Vec<(Box<[u8]>, u64)>,
    /// The number of valid papers.
    pub total: u64,
    pub quota: u64,
}

impl Poll {
    pub fn new(options: usize, seats: usize, papers: &Papers) -> Self {
        let ranking = |marks| ranks(marks).iter().map(|rank| rank[0] as u8).collect();
        let total = papers.values().sum();
        Self {
            options,
            seats,
            parcels: papers
                .iter()
                .map(|(marks, weight)| (ranking(marks), *weight))
                .collect(),
            total,
            // Rule 46.
            quota: (total / (seats as u64 + 1) + 1) * ONE,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Move {
    Surplus,
    Exclusion,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Continuing,
    Elected,
    Excluded,
}

#[derive(Debug, Clone)]
pub struct State {
    pub poll: Arc<Poll>,
    status: Vec<Status>,
    pub votes: Vec<u64>,
    /// Orders the options whose papers may still move by their votes at this stage, then at the one
    /// before, and so on. It is all that rules 49 and 51 ask of earlier stages.
    rank: Vec<u8>,
    /// For each parcel, the place in its ranking of the option that holds it, and each paper's value.
    held: Vec<(u8, u32)>,
}

impl State {
    /// Rule 45. Also returns who is elected at once.
    pub fn first_stage(poll: Poll) -> (Self, Vec<usize>) {
        let poll = Arc::new(poll);
        let mut state = Self {
            poll: poll.clone(),
            status: vec![Status::Continuing; poll.options],
            votes: vec![0; poll.options],
            rank: vec![0; poll.options],
            held: vec![(0, ONE as u32); poll.parcels.len()],
        };
        for (ranking, papers) in &poll.parcels {
            state.votes[usize::from(ranking[0])] += papers * ONE;
        }
        let elected = state.end_stage();
        (state, elected)
    }

    fn those(&self, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.poll.options)
            .filter(|option| wanted(*option))
            .collect()
    }

    fn with(&self, status: Status) -> Vec<usize> {
        self.those(|option| self.status[option] == status)
    }

    fn has_surplus(&self, option: usize) -> bool {
        self.votes[option] > self.poll.quota
    }

    fn may_move(&self, option: usize) -> bool {
        self.status[option] == Status::Continuing || self.has_surplus(option)
    }

    pub fn elected(&self) -> Vec<usize> {
        self.with(Status::Elected)
    }

    fn vacancies(&self) -> usize {
        self.poll.seats - self.elected().len()
    }

    /// How many more options must be excluded before rule 52 ends the count.
    pub fn to_spare(&self) -> usize {
        self.with(Status::Continuing).len() - self.vacancies()
    }

    pub fn level_with(&self, option: usize) -> Vec<usize> {
        self.those(|other| self.may_move(other) && self.votes[other] == self.votes[option])
    }

    /// Rules 49, 50(1) and 51: the next move, and whose. Several options mean a tie that no earlier
    /// stage breaks. `None` once all seats are filled.
    pub fn next_move(&self) -> Option<(Move, Vec<usize>)> {
        if self.vacancies() == 0 {
            return None;
        }
        let rank = |option: &usize| self.rank[*option];
        let (kind, mut due) = match self.those(|option| self.has_surplus(option)) {
            none if none.is_empty() => (Move::Exclusion, self.with(Status::Continuing)),
            some => (Move::Surplus, some),
        };
        let extreme = match kind {
            Move::Surplus => due.iter().map(rank).max(),
            Move::Exclusion => due.iter().map(rank).min(),
        };
        due.retain(|option| Some(rank(option)) == extreme);
        Some((kind, due))
    }

    /// Rules 48 and 50: one stage. Returns who is elected at its end.
    ///
    /// Rule 52(2) would spare the transfer after the last exclusion. Scottish councils publish it
    /// all the same, and it cannot change who is elected.
    pub fn make(&mut self, kind: Move, option: usize) -> Vec<usize> {
        let total = self.votes[option];
        self.votes[option] = match kind {
            Move::Surplus => self.poll.quota,
            Move::Exclusion => {
                self.status[option] = Status::Excluded;
                0
            }
        };
        let leaving = u128::from(total - self.votes[option]);
        for ((ranking, papers), (place, value)) in self.poll.parcels.iter().zip(&mut self.held) {
            let holder = |place: u8| {
                ranking
                    .get(usize::from(place))
                    .map(|each| usize::from(*each))
            };
            if holder(*place) != Some(option) {
                continue;
            }
            if kind == Move::Surplus {
                // Rule 48(3), for each paper on its own.
                *value = (leaving * u128::from(*value) / u128::from(total)) as u32;
            }
            while holder(*place).is_some_and(|next| self.status[next] != Status::Continuing) {
                *place += 1;
            }
            if let Some(next) = holder(*place) {
                self.votes[next] += papers * u64::from(*value);
            }
        }
        self.end_stage()
    }

    /// Rules 47 and 52(1). Returns the newly elected, with the most votes first.
    fn end_stage(&mut self) -> Vec<usize> {
        let mut elected = self.with(Status::Continuing);
        if self.to_spare() > 0 {
            elected.retain(|option| self.votes[*option] >= self.poll.quota);
        }
        elected.sort_by_key(|option| Reverse(self.votes[*option]));
        elected
            .iter()
            .for_each(|option| self.status[*option] = Status::Elected);

        let mut movable = self.those(|option| self.may_move(option));
        let before = std::mem::replace(&mut self.rank, vec![0; self.poll.options]);
        let key = |option: &usize| (self.votes[*option], before[*option]);
        movable.sort_unstable_by_key(key);
        for (rank, level) in movable.chunk_by(|a, b| key(a) == key(b)).enumerate() {
            level
                .iter()
                .for_each(|option| self.rank[*option] = rank as u8);
        }
        elected
    }

    /// Equal for two states from which the count goes on alike.
    pub fn digest(&self) -> blake3::Hash {
        let mut bytes = self.rank.clone();
        bytes.extend(self.status.iter().map(|status| *status as u8));
        bytes.extend(self.votes.iter().flat_map(|votes| votes.to_le_bytes()));
        for (place, value) in &self.held {
            bytes.push(*place);
            bytes.extend(value.to_le_bytes());
        }
        blake3::hash(&bytes)
    }

    /// About how much work one stage is.
    pub fn cost(&self) -> usize {
        self.held.len() + 8 * self.poll.options
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two states with one digest would be given one future, and a tie that matters could pass unseen.
    #[test]
    fn the_digest_covers_all_that_a_stage_changes() {
        let papers = Papers::from([([1, 2, 0].into(), 1), ([0, 1, 0].into(), 1)]);
        let (state, _) = State::first_stage(Poll::new(3, 1, &papers));
        let edits: [fn(&mut State); 5] = [
            |it| it.status[2] = Status::Excluded,
            |it| it.votes[2] += 1,
            |it| it.rank[2] += 1,
            |it| it.held[1].0 += 1,
            |it| it.held[1].1 += 1,
        ];
        for edit in edits {
            let mut other = state.clone();
            edit(&mut other);
            assert_ne!(other.digest(), state.digest());
        }
    }
}
