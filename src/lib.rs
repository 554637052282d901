//! The code of the `ringseal` command: arguments, files and the console.
//!
//! **Internal.** This library exists so that tests and fuzz targets can reach the command's parts,
//! and anything in it may change in any release. Programs should depend on `ringseal-core`.
#![doc(hidden)]
#![allow(missing_docs)]

mod args;
mod ballots;
mod commands;
mod context;
mod files;
mod flags;
mod keys;
mod process;
mod rings;
mod threads;
mod ui;

use std::{ffi::OsString, process::ExitCode};

use clap::{CommandFactory, Parser};

pub use crate::commands::parse_list;
use crate::{
    args::Cli,
    context::Context,
    ui::{At, Console},
};

/// The tree of commands and flags, from which man pages and completions are made.
pub fn command() -> clap::Command {
    Cli::command()
}

pub fn main() -> ExitCode {
    process::exit_instead_of_aborting();
    // On Windows no shell expands `*.pub`.
    let args: Vec<OsString> = wild::args_os().collect();
    let exit = match Cli::try_parse_from(&args) {
        Ok(cli) => {
            let cx = Context::new(Console::new(cli.output), cli.allow_broken);
            let environment = ringseal_core::check_environment();
            let outcome = (environment.hint("set it to portable, aesni or avx2, or unset it"))
                .and_then(|()| cli.command.run(&cx, command));
            cx.console.finish(outcome)
        }
        Err(error) => {
            let mut flags = args.iter().take_while(|arg| *arg != "--");
            Console::for_usage(flags.any(|arg| arg == "--json")).usage(&error)
        }
    };
    ExitCode::from(exit as u8)
}
