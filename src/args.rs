//! The top of the command line.

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::{commands::Command, ui::OutputFlags};

/// The commands as `--help` lists them.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Start here", &["keygen", "ring", "sign", "verify", "link"]),
    ("Votes", &["tally", "election", "vote"]),
    ("Anonymous messages", &["open", "claim"]),
    ("Files", &["inspect", "convert", "key"]),
    ("Other", &["falcon", "completions"]),
];

const AFTER_HELP: &str = "\
Example:
  ringseal keygen alice
  ringseal ring build keys/ -o team.ring
  ringseal sign -k alice.key -r team.ring report.pdf
  ringseal verify -r team.ring report.pdf

Exit codes:
  0  yes: done, valid, linked, threshold met
  1  no: invalid, not linked, threshold not met
  2  could not answer: usage, a missing or malformed file, a refusal

Environment:
  RINGSEAL_SIMD      the highest vector path to use: portable, neon, aesni, avx2 or avx512
  RAYON_NUM_THREADS  how many threads to use (default: one for each core)
  NO_COLOR           turns colour off";

/// Linkable ring signatures: sign as one of a group, and catch whoever signs twice
#[derive(Parser)]
#[command(name = "ringseal", bin_name = "ringseal", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub output: OutputFlags,
    /// Use a scheme in a way that a known attack defeats
    #[arg(long, global = true, hide = true)]
    pub allow_broken: bool,
}

/// The tree of commands and flags, from which man pages and completions are made.
pub fn command() -> clap::Command {
    let tree = with_summaries(Cli::command());
    let (header, literal) = (
        tree.get_styles().get_header(),
        tree.get_styles().get_literal(),
    );
    let mut help = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for (heading, names) in GROUPS {
        help += &format!("\n{header}{heading}:{header:#}\n");
        for name in names {
            let about = tree
                .find_subcommand(name)
                .and_then(clap::Command::get_about);
            let about = about.expect("every command is described");
            help += &format!("  {literal}{name:<13}{literal:#}{about}\n");
        }
    }
    help += &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    tree.help_template(help)
}

/// A command's flags and summary are made only when it is chosen, but its parent's help lists the summary.
fn with_summaries(parent: clap::Command) -> clap::Command {
    parent.mut_subcommands(|command| {
        let mut built = command.clone();
        built.build();
        with_summaries(command.about(built.get_about().cloned().unwrap_or_default()))
    })
}

pub fn parse() -> Result<Cli, clap::Error> {
    // On Windows no shell expands `*.pub`. Only help and errors need the whole tree, which is slow to make.
    Cli::try_parse_from(wild::args_os()).or_else(|_| {
        Cli::from_arg_matches_mut(&mut command().try_get_matches_from(wild::args_os())?)
    })
}
