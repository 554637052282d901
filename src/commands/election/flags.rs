//! The flags that several election commands share, and the files that they name.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{FileName, Source, Warning, WarningCode, ballots::Folders};
use ringseal_election::{
    BallotBox, Complaint, Election, ElectionPart, Examiner, Hash, Shard, Time, kinds,
};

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
        cx.inputs.open(path)?.read(|file| self.read(cx, file))
    }

    pub fn read(&self, cx: &Context, file: Source) -> ringseal_election::Result<Election> {
        let _progress = cx.console.progress("reading the election", 0);
        let election = Election::read(file)?;
        let pinned = self.election_digest.map(|digest| election.pin(digest));
        pinned.transpose().map(|_| election)
    }
}

#[derive(Args)]
pub struct BoxDigestFlag {
    /// Refuse a box whose digest is not this one, which was announced; repeat it with earlier steps' digests to check those too
    #[arg(long, value_name = "HEX")]
    pub box_digest: Vec<Hash>,
}

impl BoxDigestFlag {
    pub fn open(&self, cx: &Context, election: &Election, path: &Path) -> Result<BallotBox> {
        let ballot_box =
            (cx.inputs.open(path)?).read(|file| BallotBox::read_for(election, file))?;
        if !self.box_digest.is_empty() {
            ballot_box.pin_all(&self.box_digest).at(path)?;
        }
        Ok(ballot_box)
    }
}

#[derive(Args)]
pub struct ComplaintFlag {
    /// A voter's complaint that a shuffle lost her paper (repeatable)
    #[arg(long, value_name = "FILE")]
    pub complaint: Vec<PathBuf>,
}

impl ComplaintFlag {
    /// Reads each file, and warns of what `judge` finds in it.
    pub fn hear(
        &self,
        cx: &Context,
        mut judge: impl FnMut(&Complaint) -> ringseal_election::Result<Warning>,
    ) -> Result<()> {
        for path in &self.complaint {
            let complaint = cx.inputs.open(path)?.read(Complaint::read)?;
            cx.console.warn(judge(&complaint).at(path)?.about(path));
        }
        Ok(())
    }
}

pub fn now() -> Result<Time> {
    SystemTime::now()
        .try_into()
        .hint("set this machine's clock")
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
}

/// Prints what a command wrote. Its digest or receipt is seen even where the file went to a pipe.
pub fn report(cx: &Context, path: &Path, json: impl serde::Serialize, text: String) -> Exit {
    #[derive(serde::Serialize)]
    struct Written<T> {
        file: FileName,
        #[serde(flatten)]
        json: T,
    }
    cx.console.remark(&text);
    let file = FileName::new(path);
    let text = format!("{text}\nwrote {file}");
    cx.console.result(Written { file, json }, || text);
    Exit::Yes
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

    /// Runs `examine` for this shard.
    pub fn examine(
        &self,
        cx: &Context,
        election: &Election,
        examine: impl FnOnce(Examiner) -> ringseal_election::Result<ElectionPart> + Send,
    ) -> Result<ElectionPart> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        with_progress(cx, |advance| {
            examine(Examiner::new(election).shard(shard).progress(advance))
        })
    }
}

/// Runs `work` on all threads, behind a progress bar.
pub fn with_progress<T: Send>(
    cx: &Context,
    work: impl FnOnce(&(dyn Fn(u64, u64) + Sync)) -> ringseal_election::Result<T> + Send,
) -> Result<T> {
    let progress = cx.console.progress("verifying", Progress::SHARES);
    Ok(threads::pool().install(|| work(&|done, total| progress.set_share(done, total)))?)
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
