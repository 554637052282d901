//! The code of the `ringseal` command: arguments, files and the console.
//!
//! **Internal.** This library exists so that the tests can make man pages from it,
//! and anything in it may change in any release. Programs should depend on `ringseal-core`.
#![doc(hidden)]
#![allow(missing_docs)]

mod args;
mod commands;
mod context;
mod files;
mod flags;
mod keys;
mod process;
mod rings;
mod threads;
mod ui;

use std::process::ExitCode;

pub use crate::args::command;
use crate::{
    commands::Command,
    context::Context,
    ui::{At, Console, Exit},
};

pub fn main() -> ExitCode {
    ringseal_election::kinds::define();
    let before_parsing = || {
        let mut flags = std::env::args_os().take_while(|arg| arg != "--");
        Console::for_usage(flags.any(|arg| arg == "--json"))
    };
    let exit = match process::survive_limits().map(|()| args::parse()) {
        Ok(Ok(cli)) => {
            let cx = Context::new(Console::new(cli.output), cli.allow_broken);
            cx.console.finish(run(cli.command, &cx))
        }
        Ok(Err(usage)) => before_parsing().usage(usage),
        Err(cause) => before_parsing().fail(cause),
    };
    ExitCode::from(exit as u8)
}

fn run(chosen: Command, cx: &Context) -> anyhow::Result<Exit> {
    process::seed_hash_maps()?;
    ringseal_core::check_environment()
        .hint("set it to portable, neon, aesni, avx2 or avx512, or unset it")?;
    chosen.run(cx, command)
}
