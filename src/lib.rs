//! The code of the `ringseal` command.
//!
//! **Internal.** This library exists so that tests, fuzz targets and benchmarks can reach the
//! command's parts, and anything in it may change in any release. Programs should run the command,
//! or depend on a scheme's crate, such as `ringseal-lattice`.
#![doc(hidden)]
#![allow(missing_docs)]

mod args;
mod check;
mod commands;
mod context;
mod falcon;
mod files;
mod rings;
mod schemes;
mod secrets;
mod tally;
mod threads;
mod ui;

use std::{env, ffi::OsString, process::ExitCode};

use clap::{CommandFactory, Parser};
pub use ringseal_format::internal as format;
use ringseal_scheme::internal::{SIMD_VARIABLE, SimdLevel};

use crate::{
    args::Cli,
    context::Context,
    ui::{Console, Failure, Result},
};
pub use crate::{falcon::parse_list, schemes::SCHEMES, tally::Part};

/// The tree of commands and flags, from which man pages and completions are made.
pub fn command() -> clap::Command {
    Cli::command()
}

pub fn main() -> ExitCode {
    let args: Vec<OsString> = env::args_os().collect();
    let exit = match Cli::try_parse_from(&args) {
        Ok(cli) => {
            let cx = Context::new(Console::new(cli.json, cli.quiet), cli.allow_broken);
            let outcome = check_environment().and_then(|()| cli.command.run(&cx));
            cx.console.finish(outcome)
        }
        Err(error) => {
            let json = args
                .iter()
                .take_while(|arg| *arg != "--")
                .any(|arg| arg == "--json");
            Console::new(json, false).usage(&error)
        }
    };
    ExitCode::from(exit as u8)
}

fn check_environment() -> Result<()> {
    match SimdLevel::requested() {
        Some(_) => Ok(()),
        None => Err(
            Failure::usage(format!("{SIMD_VARIABLE} names no vector path"))
                .hint("set it to portable or avx2, or unset it"),
        ),
    }
}
