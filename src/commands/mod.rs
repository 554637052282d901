//! One file or folder for each command. The doc comments on their arguments are the help and the man pages.

mod claim;
mod completions;
mod convert;
mod election;
mod falcon;
mod inspect;
mod key;
mod keygen;
mod link;
mod open;
mod ring;
mod sign;
mod signed;
mod tally;
mod verdict;
mod verify;

use anyhow::Result;
use clap::Subcommand;

use election::{ElectionCommand, Vote};
use falcon::FalconCommand;

use crate::{context::Context, ui::Exit};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    Keygen(keygen::Keygen),
    #[command(subcommand)]
    Key(key::KeyCommand),
    #[command(subcommand)]
    Ring(ring::RingCommand),
    Sign(sign::Sign),
    Verify(verify::Verify),
    Open(open::Open),
    Link(link::Link),
    Tally(tally::Tally),
    #[command(subcommand)]
    Election(ElectionCommand),
    Vote(Vote),
    #[command(subcommand)]
    Claim(claim::ClaimCommand),
    Inspect(inspect::Inspect),
    Convert(convert::Convert),
    #[command(subcommand)]
    Falcon(FalconCommand),
    Completions(completions::Completions),
}

impl Command {
    /// `tree` gives the whole command line, for completions.
    pub fn run(self, cx: &Context, tree: fn() -> clap::Command) -> Result<Exit> {
        match self {
            Self::Keygen(command) => command.run(cx),
            Self::Key(command) => command.run(cx),
            Self::Ring(command) => command.run(cx),
            Self::Sign(command) => command.run(cx),
            Self::Verify(command) => command.run(cx),
            Self::Open(command) => command.run(cx),
            Self::Claim(command) => command.run(cx),
            Self::Link(command) => command.run(cx),
            Self::Tally(command) => command.run(cx),
            Self::Election(command) => command.run(cx),
            Self::Vote(command) => command.run(cx),
            Self::Inspect(command) => command.run(cx),
            Self::Convert(command) => command.run(cx),
            Self::Falcon(command) => command.run(cx),
            Self::Completions(command) => command.run(cx, tree()),
        }
    }
}
