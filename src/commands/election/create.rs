//! `ringseal election create` and `show`.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::Args;
use ringseal_core::{Ring, Source, Warning, WarningCode, quote};
use ringseal_election::{Description, Election, NamedFile, Release, Trustee};

use super::flags::{ElectionDigestFlag, OutputFlags, report, warn_of};
use crate::{
    context::Context,
    files::{directory_of, is_dash},
    ui::{At, Exit, Failure},
};

const DESCRIPTION_HELP: &str = "\
Make an election's file from its description, and print the digest to announce

The description is TOML. Its paths start from its own folder.

  title = \"Board 2027\"

  [[voters]]                # one or more
  ring = \"members.ring\"
  weight = 1                # the default

  [[question]]              # one or more
  id = \"board\"
  text = \"Who should sit on the board?\"
  method = \"stv\"            # or choice, approval or schulze
  seats = 3                 # default 1
  options = [\"Ada\", \"Bo\", \"Cy\", \"Di\"]

  [trustees]                # leave out for open ballots
  keys = [\"ann.trustee.pub\", \"bo.trustee.pub\", \"cy.trustee.pub\"]
  threshold = 2

Each run makes another election, even from the same description.";

/// Make an election's file from its description, and print the digest to announce
#[derive(Args)]
#[command(long_about = DESCRIPTION_HELP, after_help = "\
Example:
  ringseal election create board.toml -o board.election")]
pub struct Create {
    /// The description, in TOML
    description: PathBuf,
    #[command(flatten)]
    output: OutputFlags,
}

impl Create {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        self.output.reserve(cx)?;
        let progress = cx.console.progress("checking the rings", 0);
        let description = cx.inputs.open(&self.description)?.read(Description::read)?;
        let rings = self.open_all(description.rings(), |path| {
            let ring = cx.inputs.open(path)?.read(Ring::read)?;
            let detail = "the election takes its keys, and not its prepared data, which voters could not check";
            warn_of(cx, ring.is_prepared().then(|| Warning::new(WarningCode::LeftOut, detail).about(path)));
            Ok(ring)
        })?;
        let trustees = self.open_all(description.trustees(), |path| {
            cx.inputs.open(path)?.read(Trustee::read)
        })?;
        let election = description.create(rings, trustees).at(&self.description)?;
        drop(progress);

        warn_of(cx, election.warnings());
        warn_of(cx, self.released_keys(&description, &election));
        let output = cx.output(self.output.target())?;
        output
            .stage_binary(|file| Ok(election.write(file)?))?
            .commit()?;
        Ok(report(
            cx,
            self.output.name(),
            &election,
            format!("{election}\n"),
        ))
    }

    /// A rehearsal or a first round leaves its releases beside the description or the keys. It is
    /// only a courtesy to look there, so a file that cannot be read is passed over.
    fn released_keys(&self, description: &Description, election: &Election) -> Vec<Warning> {
        let keys =
            (description.trustees().iter()).map(|key| self.description.with_file_name(&key.path));
        let folders: BTreeSet<_> = (keys.chain([self.description.clone()]))
            .map(|path| directory_of(&path).to_owned())
            .collect();
        let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
        let warning = |path: PathBuf| {
            let release = Release::read(Source::open(&path).ok()?).ok()?;
            let mut trustees = election.trustees().iter();
            let name = quote(
                trustees
                    .find(|each| each.fingerprint() == release.trustee())?
                    .name(),
            );
            let detail = format!(
                "it gives away the key of trustee {name}, which seals nothing now: ask her for a new one"
            );
            Some(Warning::new(WarningCode::ReleasedKey, detail).about(&path))
        };
        (entries.map(|entry| entry.path()))
            .filter(|path| path.extension().is_some_and(|end| end == "release") && path.is_file())
            .filter_map(warning)
            .collect()
    }

    /// An error names the description's line, and then the file.
    fn open_all<T>(
        &self,
        files: &[NamedFile],
        open: impl Fn(&Path) -> Result<T>,
    ) -> Result<Vec<T>> {
        let with_line = |file: &NamedFile| {
            let beside = self.description.with_file_name(&file.path);
            let path = match is_dash(&beside) {
                true => directory_of(&self.description).join(beside),
                false => beside,
            };
            open(&path).map_err(|cause| {
                let mut failure = Failure::of(cause);
                failure.detail = format!("line {}: {failure}", file.line);
                failure.file = Some((&self.description).into());
                failure.into()
            })
        };
        files.iter().map(with_line).collect()
    }
}

/// Show an election's digest, voters, trustees and questions
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal election show board.election")]
pub struct Show {
    /// The election's file
    election: PathBuf,
    #[command(flatten)]
    digest: ElectionDigestFlag,
}

impl Show {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let election = self.digest.open(cx, &self.election)?;
        warn_of(cx, election.warnings());
        cx.console.result(&election, || &election);
        Ok(Exit::Yes)
    }
}
