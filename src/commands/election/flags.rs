//! The flags that several election commands share, and the files that they name.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{FileName, Warning, WarningCode, ballots::Folders};
use ringseal_election::{BallotBox, Election, ElectionPart, Examiner, Hash, Shard, kinds};

use crate::{
    context::Context,
    files::{Target, is_dash, list_folders},
    threads,
    ui::{At, Exit, Failure, Progress},
};

#[derive(Args)]
pub struct ElectionFlags {
    /// The election's file
    #[arg(short, long, value_name = "FILE")]
    election: PathBuf,
    #[command(flatten)]
    pub digest: ElectionDigestFlag,
}

impl ElectionFlags {
    pub fn open(&self, cx: &Context) -> Result<Election> {
        self.digest.open(cx, &self.election)
    }
}

#[derive(Args)]
pub struct ElectionDigestFlag {
    /// Refuse an election whose digest is not this one, which the organiser announced
    #[arg(long, value_name = "HEX")]
    pub election_digest: Option<Hash>,
}

impl ElectionDigestFlag {
    pub fn open(&self, cx: &Context, path: &Path) -> Result<Election> {
        let _progress = cx.console.progress("reading the election", 0);
        let election = cx.inputs.open(path)?.read(Election::read)?;
        let pinned = self.election_digest.map(|digest| election.pin(digest));
        pinned.transpose().at(path).map(|_| election)
    }
}

#[derive(Args)]
pub struct BoxDigestFlag {
    /// Refuse a box whose digest is not this one, which the organiser announced
    #[arg(long, value_name = "HEX")]
    pub box_digest: Option<Hash>,
}

impl BoxDigestFlag {
    pub fn open(&self, cx: &Context, election: &Election, path: &Path) -> Result<BallotBox> {
        let ballot_box =
            (cx.inputs.open(path)?).read(|file| BallotBox::read_for(election, file))?;
        let pinned = self.box_digest.map(|digest| ballot_box.pin(digest));
        pinned.transpose().at(path).map(|_| ballot_box)
    }
}

#[derive(Args)]
pub struct OutputFlags {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Replace an existing file
    #[arg(long)]
    pub force: bool,
}

impl OutputFlags {
    /// Call it first, so that nothing else is printed where the file will go.
    pub fn reserve(&self, cx: &Context) -> Result<()> {
        match is_dash(&self.output) {
            true => cx.console.yield_stdout(),
            false => Ok(()),
        }
    }

    pub fn target(&self) -> Target<'_> {
        Target::new(&self.output, self.force)
    }

    pub fn name(&self) -> FileName {
        FileName::new(&self.output)
    }
}

/// Prints what a command wrote. Its digest or receipt is seen even where the file went to a pipe.
pub fn report(cx: &Context, file: FileName, json: impl serde::Serialize, text: String) -> Exit {
    #[derive(serde::Serialize)]
    struct Written<T> {
        file: FileName,
        #[serde(flatten)]
        json: T,
    }
    cx.console.remark(&text);
    let text = format!("{text}\nwrote {file}");
    cx.console.result(Written { file, json }, || text);
    Exit::Yes
}

pub fn warn_of(cx: &Context, warnings: impl IntoIterator<Item = Warning>) {
    (warnings.into_iter()).for_each(|warning| cx.console.warn(warning));
}

#[derive(Args)]
pub struct ShardFlags {
    /// Verify only share I of N, and print a part for --merge (needs --json)
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Put together the parts that --shard printed, trusting them
    #[arg(long, conflicts_with = "shard")]
    pub merge: bool,
}

impl ShardFlags {
    pub fn check(&self, cx: &Context) -> Result<()> {
        if self.shard.is_some() && !cx.console.is_json() {
            bail!(Failure::usage("--shard needs --json"));
        }
        Ok(())
    }

    /// Runs `examine` on all threads, behind a progress bar.
    pub fn examine(
        &self,
        cx: &Context,
        election: &Election,
        examine: impl FnOnce(Examiner) -> ringseal_election::Result<ElectionPart> + Send,
    ) -> Result<ElectionPart> {
        let progress = cx.console.progress("verifying ballots", Progress::SHARES);
        let advance = |done, total| progress.set_share(done, total);
        let examiner = Examiner::new(election).shard(self.shard.unwrap_or(Shard::WHOLE));
        Ok(threads::pool().install(|| examine(examiner.progress(&advance)))?)
    }
}

pub fn read_parts(
    cx: &Context,
    paths: &[PathBuf],
) -> impl Iterator<Item = Result<(FileName, ElectionPart)>> {
    (paths.iter()).map(|path| {
        Ok((
            FileName::new(path),
            cx.inputs.open(path)?.read(ElectionPart::read)?,
        ))
    })
}

/// The one part of a run that had no shards.
pub fn only(part: ElectionPart) -> [Result<(FileName, ElectionPart)>; 1] {
    [Ok((FileName::new("-"), part))]
}

/// The files in these folders, whatever their names.
pub fn received(cx: &Context, paths: &[PathBuf]) -> Result<Folders> {
    paths.iter().try_for_each(|path| cx.inputs.include(path))?;
    let folders = list_folders(paths, false)?;
    if let Some(file) = folders.named_box(kinds::BALLOT_BOX)? {
        let refusal = Failure::usage("this box is closed, and cannot be joined with other files")
            .hint("count it alone, with each release after a --release of its own; to add a ballot, close all the ballots again");
        bail!(refusal.at(&file.path()));
    }
    let hidden = Warning::new(WarningCode::LeftOut, "not counted, since it is hidden");
    for file in folders.hidden_ballots()? {
        cx.console.warn(hidden.clone().about(&file.path()));
    }
    Ok(folders)
}
