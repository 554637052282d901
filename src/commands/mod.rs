//! One file for each command. The doc comments on their arguments are the help and the man pages.

mod completions;
mod convert;
mod inspect;
mod key;
mod keygen;
mod link;
mod ring;
mod ring_members;
mod sign;
mod tally;
mod verify;

use clap::Subcommand;

use crate::{
    context::Context,
    falcon::FalconCommand,
    ui::{Exit, Result},
};

#[derive(Subcommand)]
pub enum Command {
    Keygen(keygen::Keygen),
    #[command(subcommand)]
    Key(key::KeyCommand),
    #[command(subcommand)]
    Ring(ring::RingCommand),
    Sign(sign::Sign),
    Verify(verify::Verify),
    Link(link::Link),
    Tally(tally::Tally),
    Inspect(inspect::Inspect),
    Convert(convert::Convert),
    #[command(subcommand)]
    Falcon(FalconCommand),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        match self {
            Self::Keygen(command) => command.run(cx),
            Self::Key(command) => command.run(cx),
            Self::Ring(command) => command.run(cx),
            Self::Sign(command) => command.run(cx),
            Self::Verify(command) => command.run(cx),
            Self::Link(command) => command.run(cx),
            Self::Tally(command) => command.run(cx),
            Self::Inspect(command) => command.run(cx),
            Self::Convert(command) => command.run(cx),
            Self::Falcon(command) => command.run(cx),
            Self::Completions(command) => command.run(cx),
        }
    }
}
