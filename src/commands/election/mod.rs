//! `ringseal election` and `ringseal vote`. All their rules are in `ringseal-election`.

mod ask;
mod close;
mod count;
mod create;
mod flags;
mod receipt;
mod record;
mod release;
mod trustee;
mod vote;

use anyhow::Result;
use clap::Subcommand;
pub use vote::Vote;

use crate::{context::Context, ui::Exit};

/// Hold an election: questions, sealed ballots, and a count that anyone can check
///
/// The organiser creates the election, each voter runs `ringseal vote`, and the organiser closes the
/// box. If the ballots are sealed, trustees then release it. Anyone can count it.
#[derive(Subcommand)]
#[command(after_help = "\
Example:
  ringseal election create board.toml -o board.election
  ringseal vote -k me.key -e board.election --answer 'board=Bo>Cy' -o ballots/mine.ballot
  ringseal election close -e board.election ballots/ -o board.box
  ringseal election count -e board.election board.box")]
pub enum ElectionCommand {
    Trustee(trustee::Trustee),
    Create(create::Create),
    Show(create::Show),
    Close(close::Close),
    Receipt(receipt::Receipt),
    Release(release::Release),
    Count(count::Count),
}

impl ElectionCommand {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        match self {
            Self::Trustee(command) => command.run(cx),
            Self::Create(command) => command.run(cx),
            Self::Show(command) => command.run(cx),
            Self::Close(command) => command.run(cx),
            Self::Receipt(command) => command.run(cx),
            Self::Release(command) => command.run(cx),
            Self::Count(command) => command.run(cx),
        }
    }
}
