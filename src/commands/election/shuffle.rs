//! `ringseal election shuffle` and `skip`.

use anyhow::Result;
use clap::Args;
use ringseal_election::Act;

use super::{ask, duty::DutyFlags, flags::report};
use crate::{context::Context, ui::Exit};

/// As a trustee, take your layer off every ballot and shuffle them
///
/// Trustees shuffle in the order of the election, each on the box that the last one announced. It
/// verifies the box, and writes it again with one more step. Your key's file records the box, and
/// then refuses any other. Running it again on the same box gives the same file.
///
/// It needs --election-digest and --box-digest, or asks at a terminal.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal election shuffle -k ann.trustee.key -e board.election --election-digest HEX 0.box --box-digest HEX -o 1.box")]
pub struct Shuffle {
    #[command(flatten)]
    duty: DutyFlags,
}

impl Shuffle {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        take_step(cx, &self.duty, Act::Shuffle)
    }
}

/// As a trustee, help to skip one who is away or has lost her key
///
/// A skip has two rounds, and each needs a threshold of trustees, who pass the box on in any order.
/// In the first they sign that she is skipped, which is final once it is announced. In the second
/// they give away their keys to her layer. Each run adds your part to the round that is due.
///
/// It needs --election-digest and --box-digest, or asks at a terminal.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal election skip ben -k ann.trustee.key -e board.election --election-digest HEX 1.box --box-digest HEX -o 1a.box")]
pub struct Skip {
    /// The trustee whose turn it is
    name: String,
    #[command(flatten)]
    duty: DutyFlags,
}

impl Skip {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        take_step(cx, &self.duty, Act::Skip(&self.name))
    }
}

fn take_step(cx: &Context, flags: &DutyFlags, act: Act) -> Result<Exit> {
    flags.run(cx, act, |duty, checked| {
        ask::confirm_act(cx, act, &checked)?;
        let (mut next, output) = duty.perform(|key, options| match act {
            Act::Skip(name) => key.skip(name, &checked, options),
            _ => key.shuffle(&checked, options),
        })?;
        let progress = cx.console.progress("writing the box", 0);
        output
            .stage_binary(|file| Ok(next.write(file)?))?
            .commit()?;
        drop(progress);
        Ok(report(cx, &flags.output.output, &next, next.to_string()))
    })
}
