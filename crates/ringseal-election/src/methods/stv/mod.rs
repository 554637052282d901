//! The single transferable vote, by rules 45 to 52 in Schedule 1 to the Scottish Local Government
//! Elections Order 2007.

mod state;
mod ties;

pub use state::{Move, ONE};
use state::{Poll, State};
use ties::Foresight;

use super::{Decided, Papers, Working};

/// A count's working, as a returning officer would publish it.
#[derive(Debug, Clone)]
pub struct Sheet {
    /// In whole votes.
    pub quota: u64,
    pub stages: Vec<Stage>,
    /// The move at which the count stopped for a lot.
    pub waiting: Option<Move>,
}

/// Votes are in units of 1 / [`ONE`].
#[derive(Debug, Clone)]
pub struct Stage {
    /// Whose papers were moved, unless this is the first stage.
    pub moved: Option<(Move, usize)>,
    /// The options that had as many votes as that one, and what chose it among them.
    pub tie: Option<(Vec<usize>, Settled)>,
    pub votes: Vec<u64>,
    /// On papers with no further preference, or lost by rounding down, up to this stage.
    pub non_transferable: u64,
    pub elected: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Settled {
    EarlierStage,
    Lot,
    /// Every order was tried, and each gives the same result.
    CannotMatter,
}

pub fn count(options: usize, seats: usize, papers: &Papers, lots: &[usize]) -> Decided {
    let poll = Poll::new(options, seats, papers);
    let (mut state, elected) = State::first_stage(&poll);
    let stage = |state: &State, moved, tie, elected| Stage {
        moved,
        tie,
        votes: state.votes.clone(),
        non_transferable: poll.total * ONE - state.votes.iter().sum::<u64>(),
        elected,
    };
    let mut stages = vec![stage(&state, None, None, elected)];
    let (mut lots, mut foresight) = (lots.iter(), Foresight::default());
    let (mut waiting, mut tied) = (None, Vec::new());
    while let Some((kind, due)) = state.next_move() {
        let (option, tie) = if let [only] = due[..] {
            let level = state.level_with(only);
            (
                only,
                (level.len() > 1).then_some((level, Settled::EarlierStage)),
            )
        } else if foresight.cannot_matter(&state, kind, &due) {
            (due[0], Some((due, Settled::CannotMatter)))
        } else if let Some(drawn) = lots.next() {
            (*drawn, Some((due, Settled::Lot)))
        } else {
            (waiting, tied) = (Some(kind), due);
            break;
        };
        let elected = state.make(kind, option);
        stages.push(stage(&state, Some((kind, option)), tie, elected));
    }
    Decided {
        winners: stages
            .iter()
            .flat_map(|stage| stage.elected.clone())
            .collect(),
        drawable: tied.clone(),
        tied,
        working: Working::Stages(Sheet {
            quota: poll.quota / ONE,
            stages,
            waiting,
        }),
    }
}
