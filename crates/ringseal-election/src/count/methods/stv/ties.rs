//! Whether the order of tied options can matter, found by trying every order.
//!
//! The *future* of a count is either who is elected, or a tie that matters and the future after each
//! lot. A tie cannot matter if every lot leads to the same future. Futures are compared by digest.

use std::collections::HashMap;

use super::state::{Move, State};

/// The most work, in units of [`State::cost`], that one tie may take. A tie that would take more
/// needs a lot, as the Scottish rules ask of every tie. It is no clock, so all machines agree.
const BUDGET: usize = 1 << 24;

type Future = blake3::Hash;

#[derive(Debug, Clone, Default)]
pub struct Foresight {
    /// The future of each tied state met so far, by its digest, and whether its tie matters.
    known: HashMap<blake3::Hash, (Future, bool)>,
    budget: usize,
}

impl Foresight {
    pub fn cannot_matter(&mut self, state: &State, kind: Move, tied: &[usize]) -> bool {
        if all_go_unnoticed(state, kind, tied) {
            return true;
        }
        self.budget = BUDGET;
        let found = self.future_of_tie(state, kind, tied);
        if found.is_none() {
            // How far the search came depends on the options' order, and nothing else may.
            self.known.clear();
        }
        found.is_some_and(|(_, matters)| !matters)
    }

    /// `None` if the budget runs out.
    fn future_of_tie(
        &mut self,
        state: &State,
        kind: Move,
        tied: &[usize],
    ) -> Option<(Future, bool)> {
        let digest = state.digest();
        if let Some(known) = self.known.get(&digest) {
            return Some(*known);
        }
        let futures = tied
            .iter()
            .map(|option| self.future_after(state.clone(), kind, *option));
        let futures: Vec<_> = futures.collect::<Option<_>>()?;
        let found = match futures.iter().all(|future| *future == futures[0]) {
            true => (futures[0], false),
            false => {
                let mut hasher = hash_of_elected(state);
                hasher.update(&[kind as u8]);
                for (option, future) in tied.iter().zip(&futures) {
                    hasher.update(&[*option as u8]).update(future.as_bytes());
                }
                (hasher.finalize(), true)
            }
        };
        self.known.insert(digest, found);
        Some(found)
    }

    fn future_after(
        &mut self,
        mut state: State,
        mut kind: Move,
        mut option: usize,
    ) -> Option<Future> {
        loop {
            self.budget = self.budget.checked_sub(state.cost())?;
            state.make(kind, option);
            let Some((next, due)) = state.next_move() else {
                return Some(hash_of_elected(&state).finalize());
            };
            if due.len() > 1 && !all_go_unnoticed(&state, next, &due) {
                return Some(self.future_of_tie(&state, next, &due)?.0);
            }
            (kind, option) = (next, due[0]);
        }
    }
}

/// Options with no votes pass none on, so if all of them must go, their order needs no search.
fn all_go_unnoticed(state: &State, kind: Move, tied: &[usize]) -> bool {
    kind == Move::Exclusion && state.votes[tied[0]] == 0 && tied.len() <= state.to_spare()
}

fn hash_of_elected(state: &State) -> blake3::Hasher {
    let elected: Vec<_> = state.elected().iter().map(|option| *option as u8).collect();
    let mut hasher = blake3::Hasher::new();
    hasher.update(&[elected.len() as u8]).update(&elected);
    hasher
}

#[cfg(test)]
mod tests {
    use crate::count::methods::stv::Sheet;

    #[test]
    fn too_many_orders_need_a_lot_and_leave_nothing_of_the_search() {
        let paper = |option| {
            let marks = (0..255).map(|each| u8::from(each == option)).collect();
            (marks, if option == 0 { 100 } else { 1 })
        };
        let (sheet, seats) = Sheet::count(255, 1, &(0..255).map(paper).collect());
        assert_eq!((seats.winners.len(), seats.tied.len()), (0, 254));
        assert!(sheet.foresight.known.is_empty());
    }
}
