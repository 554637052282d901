//! The single transferable vote, by rules 45 to 52 in Schedule 1 to the Scottish Local Government
//! Elections Order 2007.

mod state;
mod ties;

pub use state::{Move, ONE};
use state::{Poll, State};
use ties::Foresight;

use super::papers::{Papers, Seats};

/// A count's working, as a returning officer would publish it.
#[derive(Debug, Clone)]
pub struct Sheet {
    /// In whole votes.
    pub quota: u64,
    pub stages: Vec<Stage>,
    /// The move at which the count stopped for a lot.
    pub waiting: Option<Move>,
    state: State,
    foresight: Foresight,
}

/// Votes are in units of 1 / [`ONE`].
#[derive(Debug, Clone)]
pub struct Stage {
    /// Whose papers were moved, unless this is the first stage.
    pub moved: Option<(Move, usize)>,
    pub tie: Option<Tie>,
    pub votes: Vec<u64>,
    /// On papers with no further preference, or lost by rounding down, up to this stage.
    pub non_transferable: u64,
    pub elected: Vec<usize>,
}

/// The options that had as many votes as the one that was moved, and what chose it among them.
pub type Tie = (Vec<usize>, Settled);

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Settled {
    EarlierStage,
    Lot,
    /// Every order was tried, and each gives the same result.
    CannotMatter,
}

impl Sheet {
    /// Counts until the seats are filled, or a lot is needed.
    pub fn count(options: usize, seats: usize, papers: &Papers) -> (Self, Seats) {
        let (state, elected) = State::first_stage(Poll::new(options, seats, papers));
        let mut sheet = Self {
            quota: state.poll.quota / ONE,
            stages: Vec::new(),
            waiting: None,
            state,
            foresight: Foresight::default(),
        };
        sheet.record(None, None, elected);
        let seats = sheet.count_on();
        (sheet, seats)
    }

    /// Goes on from the tie at which it stopped, with the option that was `drawn` in it.
    pub fn draw(&mut self, drawn: usize) -> Seats {
        let (kind, tied) = self.state.next_move().expect("a tie is waiting");
        self.make(kind, drawn, Some((tied, Settled::Lot)));
        self.count_on()
    }

    /// Takes back every transfer and every seat, for a count that decides nothing.
    pub fn keep_first_preferences(&mut self) {
        self.stages.truncate(1);
        self.stages[0].elected.clear();
        self.waiting = None;
    }

    fn count_on(&mut self) -> Seats {
        let mut tied = Vec::new();
        self.waiting = None;
        while let Some((kind, due)) = self.state.next_move() {
            if let [only] = due[..] {
                let level = self.state.level_with(only);
                let tie = (level.len() > 1).then_some((level, Settled::EarlierStage));
                self.make(kind, only, tie);
            } else if self.foresight.cannot_matter(&self.state, kind, &due) {
                self.make(kind, due[0], Some((due, Settled::CannotMatter)));
            } else {
                (self.waiting, tied) = (Some(kind), due);
                break;
            }
        }
        let winners = self.stages.iter().flat_map(|stage| stage.elected.clone());
        Seats {
            winners: winners.collect(),
            drawable: tied.clone(),
            tied,
        }
    }

    fn make(&mut self, kind: Move, option: usize, tie: Option<Tie>) {
        let elected = self.state.make(kind, option);
        self.record(Some((kind, option)), tie, elected);
    }

    fn record(&mut self, moved: Option<(Move, usize)>, tie: Option<Tie>, elected: Vec<usize>) {
        let votes = self.state.votes.clone();
        self.stages.push(Stage {
            moved,
            tie,
            non_transferable: self.state.poll.total * ONE - votes.iter().sum::<u64>(),
            votes,
            elected,
        });
    }
}
