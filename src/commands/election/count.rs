//! `ringseal election count`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{FileName, Source, Warning, WarningCode, quote};
use ringseal_election::{
    BallotBox, Election, ElectionPart, Question, Releases, Results, SignedBallot,
};

use super::flags::{
    BoxDigestFlag, ComplaintFlag, ElectionFlags, ShardFlags, only, read_parts, received,
};
use crate::{
    context::Context,
    files::{Output, Staged, Target, metadata_at},
    ui::{At, Exit, Failure},
};

/// Verify every ballot again, and count
///
/// Anyone can run it, so it is also the audit. Sealed ballots need their box and enough releases.
/// Open ballots can be counted from their folder too.
///
/// Exits 0 when there is a result, even a tie, whatever was left out. Exits 2 when there is none.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal election count -e board.election 3.box --release ann.release --release bo.release
  ringseal election count -e board.election ballots/ --html result.html --blt recount/
  ringseal election count -e board.election 3.box --shard 1/4 --json > part-1.json
  ringseal election count -e board.election --merge part-*.json")]
pub struct CountVotes {
    /// The box; or open ballots, mailboxes and their directories; with --merge, the parts
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    election: ElectionFlags,
    #[command(flatten)]
    digest: BoxDigestFlag,
    /// A trustee's release of this box (repeatable)
    #[arg(long, value_name = "FILE")]
    release: Vec<PathBuf>,
    /// The option that was drawn in a tie: in stv the one to exclude or transfer, else the one to seat (repeatable)
    #[arg(long, value_name = "ID=OPTION", value_parser = parse_option, conflicts_with = "shard")]
    lot: Vec<(String, String)>,
    /// Count as if this option had not stood (repeatable)
    #[arg(long, value_name = "ID=OPTION", value_parser = parse_option, conflicts_with = "shard")]
    withdraw: Vec<(String, String)>,
    #[command(flatten)]
    complaints: ComplaintFlag,
    /// Write the report as one web page
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    html: Option<PathBuf>,
    /// Write each ranked question's ballots to DIR/ID.blt, for other counters
    #[arg(long, value_name = "DIR", conflicts_with = "shard")]
    blt: Option<PathBuf>,
    /// Write each question's papers to DIR/ID.csv, for a spreadsheet
    #[arg(long, value_name = "DIR", conflicts_with = "shard")]
    csv: Option<PathBuf>,
    /// Replace existing files
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    shards: ShardFlags,
}

fn parse_option(text: &str) -> Result<(String, String), &'static str> {
    let (id, option) = text
        .split_once('=')
        .ok_or("it starts with its question's id and =")?;
    Ok((id.into(), option.into()))
}

impl CountVotes {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        self.shards.check(cx)?;
        let election = self.election.open(cx)?;
        let is_whole = self.shards.shard.is_none() && !self.shards.merge;
        let ballot_box = self
            .box_path()?
            .map(|path| self.digest.open(cx, &election, path));
        let ballot_box = ballot_box.transpose()?;
        let can_judge = is_whole && ballot_box.is_some();
        if !(can_judge || self.complaints.complaint.is_empty()) {
            bail!(Failure::usage(
                "a complaint is judged against a whole box, without --shard or --merge"
            ));
        }
        let examine = || self.examine(cx, &election, ballot_box.as_ref());
        if self.shards.shard.is_some() {
            return cx.console.json_product(examine()?).map(|()| Exit::Yes);
        }
        // Refuse before the long work, and again once all inputs and warnings are known.
        self.page_output(cx)?;
        let sheets = election.questions().iter().flat_map(|it| self.sheets(it));
        for path in sheets.flatten() {
            if metadata_at(&path)?.is_some() {
                self.sheet_output(cx, &path)?;
            }
        }
        let mut count = match self.shards.merge {
            true => Results::merge(&election, read_parts(cx, &self.paths))?,
            false => Results::merge(&election, only(examine()?))?,
        };
        if self.shards.merge && !self.release.is_empty() {
            let releases = Releases::read_for(&election, count.ballot_box(), self.releases(cx))?;
            cx.console
                .warn_all(releases.iter().flat_map(Releases::warnings).cloned());
        }
        match &ballot_box {
            Some(whole) => self
                .complaints
                .hear(cx, |complaint| count.hear(whole, complaint))?,
            None if self.digest.box_digest.is_empty() => {}
            None => count.pin_all(&self.digest.box_digest)?,
        }
        (self.withdraw.iter()).try_for_each(|(id, option)| count.withdraw(id, option))?;
        self.lot
            .iter()
            .try_for_each(|(id, option)| count.draw(id, option))?;
        cx.console.warn_all(count.warnings());
        self.write_reports(cx, &election, &count)?;
        cx.console.result(&count, || {
            let tied = count
                .outcomes()
                .iter()
                .filter(|outcome| !outcome.tied().is_empty());
            let advice = tied.map(|outcome| {
                let lot = quote(&format!("{}=OPTION", outcome.question().id()));
                format!("\n\nIf a lot is drawn, count again with --lot {lot}.")
            });
            format!("{count}{}", advice.collect::<String>())
        });
        Ok(Exit::Yes)
    }

    /// The box, unless the paths are parts, or ballots as they were received.
    fn box_path(&self) -> Result<Option<&Path>> {
        let ([path], false) = (&self.paths[..], self.shards.merge) else {
            return Ok(None);
        };
        let is_received = match metadata_at(path)? {
            Some(found) if found.is_file() => Source::open(path)
                .and_then(SignedBallot::may_be_in)
                .at(path)?,
            found => found.is_some_and(|found| found.is_dir()),
        };
        Ok((!is_received).then_some(path))
    }

    fn examine(
        &self,
        cx: &Context,
        election: &Election,
        ballot_box: Option<&BallotBox>,
    ) -> Result<ElectionPart> {
        let Some(ballot_box) = ballot_box else {
            (election.check_counts_files())
                .hint("name the box alone, and each release after a --release of its own")?;
            if !self.release.is_empty() {
                election.releases_needed()?;
            }
            let files = received(cx, &self.paths)?;
            return self
                .shards
                .examine(cx, election, |examiner| examiner.files(&files.ballots()));
        };
        let releases = Releases::read(election, ballot_box, self.releases(cx))?;
        cx.console
            .warn_all(releases.iter().flat_map(Releases::warnings).cloned());
        let examined = (self.shards).examine(cx, election, |examiner| {
            examiner.ballot_box(ballot_box, releases.as_ref())
        });
        examined.at(&self.paths[0])
    }

    fn releases(&self, cx: &Context) -> impl Iterator<Item = Result<(FileName, Source<'static>)>> {
        let open = |path: &PathBuf| cx.inputs.open(path)?.read(anyhow::Ok);
        (self.release.iter()).map(move |path| Ok((FileName::new(path), open(path)?)))
    }

    /// The files that `--blt` and `--csv` ask for of this question.
    fn sheets(&self, question: &Question) -> [Option<PathBuf>; 2] {
        let blt = self.blt.as_ref().filter(|_| question.method().is_ranked());
        [(blt, "blt"), (self.csv.as_ref(), "csv")]
            .map(|(folder, end)| Some(folder?.join(format!("{}.{end}", question.id()))))
    }

    fn page_output(&self, cx: &Context) -> Result<Option<Output>> {
        (self
            .html
            .as_ref()
            .map(|path| cx.output(Target::new(path, self.force))))
        .transpose()
    }

    fn sheet_output(&self, cx: &Context, path: &Path) -> Result<Output> {
        cx.output(Target {
            derived: true,
            ..Target::new(path, self.force)
        })
    }

    /// All are written before any is put in place, so that a full disk leaves none.
    fn write_reports(&self, cx: &Context, election: &Election, count: &Results) -> Result<()> {
        let is_ranked = |question: &Question| question.method().is_ranked();
        let has_rankings = election.questions().iter().any(is_ranked);
        if self.blt.is_some() && !has_rankings {
            let detail = "no question is ranked, so --blt writes nothing";
            cx.console.warn(Warning::new(WarningCode::LeftOut, detail));
        }
        cx.console.heed_warnings()?;
        for folder in self.blt.iter().filter(|_| has_rankings).chain(&self.csv) {
            fs::create_dir_all(folder).at(folder)?;
        }
        let mut staged = Vec::new();
        for outcome in count.outcomes() {
            let [blt, csv] = self.sheets(outcome.question());
            let blt = blt.and_then(|path| Some((path, outcome.blt()?.into_bytes())));
            for (path, text) in blt.into_iter().chain(csv.map(|path| (path, outcome.csv()))) {
                staged.push(self.sheet_output(cx, &path)?.stage_text(&text)?);
            }
        }
        if let Some(output) = self.page_output(cx)? {
            staged.push(output.stage_text(count.html().as_bytes())?);
        }
        Staged::commit_all(staged)
    }
}
