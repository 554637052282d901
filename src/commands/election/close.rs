//! `ringseal election close`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::ballots::Folders;
use ringseal_election::Closed;

use super::flags::{ElectionFlags, ShardFlags, now, only, read_parts, received, report};
use crate::{
    context::Context,
    files::{Target, files_called},
    threads,
    ui::Exit,
};

/// Verify the ballots that were received, and put the valid ones in a box
///
/// It lists every file that it leaves out, and prints the box's digest, to announce. The box holds
/// no name and no mail header, and the same ballots give the same box anywhere.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal election close -e board.election inbox.mbox -o 0.box
  ringseal election close -e board.election ballots/ --shard 1/4 --json > part-1.json
  ringseal election close -e board.election --merge part-*.json -o 0.box")]
pub struct Close {
    /// Ballots, saved mails, mailboxes, or directories of them; with --merge, the parts
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    election: ElectionFlags,
    /// The box to write, or - for standard output
    #[arg(
        short,
        long,
        value_name = "OUT",
        required_unless_present = "shard",
        conflicts_with = "shard"
    )]
    output: Option<PathBuf>,
    /// Close before the closing time, to see what has come. Later ballots are left out
    #[arg(long)]
    early: bool,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    shards: ShardFlags,
}

impl Close {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        self.shards.check(cx)?;
        let election = self.election.open(cx)?;
        if !self.early {
            election.check_closed(now()?)?;
        }
        let examine = |files: &Folders| {
            (self.shards).examine(cx, &election, |examiner| examiner.files(&files.ballots()))
        };
        let Some(path) = &self.output else {
            let part = examine(&received(cx, &self.paths)?)?;
            return cx.console.json_product(part).map(|()| Exit::Yes);
        };
        let (files, closed) = if self.shards.merge {
            let closed = Closed::merge(&election, read_parts(cx, &self.paths))?;
            let files = files_called(closed.ballots());
            for path in files.paths() {
                cx.inputs.include(&path)?;
            }
            (files, closed)
        } else {
            let files = received(cx, &self.paths)?;
            // Refuse before the long work, and again once all warnings are known.
            cx.output(Target::new(path, self.force))?;
            let closed = Closed::merge(&election, only(examine(&files)?))?;
            (files, closed)
        };
        cx.console.warn_all(closed.warnings());
        let output = cx.output(Target::new(path, self.force))?;
        let progress = cx.console.progress("writing the box", 0);
        let write =
            |file: &mut _| Ok(threads::pool().install(|| closed.write(&files.ballots(), file))?);
        output.stage_binary(write)?.commit()?;
        drop(progress);
        Ok(report(cx, path, &closed, closed.to_string()))
    }
}
