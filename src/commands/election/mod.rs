//! `ringseal election` and `ringseal vote`. All their rules are in `ringseal-election`.

mod ask;
mod close;
mod count;
mod create;
mod duty;
mod flags;
mod receipt;
mod record;
mod release;
mod show;
mod shuffle;
mod trustee;
mod vote;

use anyhow::Result;
use clap::Subcommand;
pub use vote::Vote;

use crate::{context::Context, ui::Exit};

/// Hold an election: questions, secret ballots by mail, and a count that anyone can check
///
/// The organiser creates the election, each voter runs `ringseal vote`, and the organiser closes the
/// box. If the ballots are secret, each trustee then shuffles it, and enough of them release it.
/// Anyone can count it.
#[derive(Subcommand)]
#[command(
    defer = true,
    after_help = "\
Example:
  ringseal election create board.toml -o board.election
  ringseal vote -k me.key -e board.election -o mine.ballot
  ringseal election close -e board.election inbox.mbox -o 0.box
  ringseal election shuffle -k ann.trustee.key -e board.election 0.box -o 1.box
  ringseal election release -k ann.trustee.key -e board.election 3.box -o ann.release
  ringseal election count -e board.election 3.box --release ann.release --release ben.release"
)]
pub enum ElectionCommand {
    Trustee(trustee::Trustee),
    Create(create::Create),
    Show(show::Show),
    Close(close::Close),
    Shuffle(shuffle::Shuffle),
    Skip(shuffle::Skip),
    Receipt(receipt::Receipt),
    Release(release::Release),
    Count(count::CountVotes),
}

impl ElectionCommand {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        match self {
            Self::Trustee(command) => command.run(cx),
            Self::Create(command) => command.run(cx),
            Self::Show(command) => command.run(cx),
            Self::Close(command) => command.run(cx),
            Self::Shuffle(command) => command.run(cx),
            Self::Skip(command) => command.run(cx),
            Self::Receipt(command) => command.run(cx),
            Self::Release(command) => command.run(cx),
            Self::Count(command) => command.run(cx),
        }
    }
}
