//! `ringseal election create` and `show`.

use std::{
    collections::BTreeSet,
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::Args;
use ringseal_core::{Error, Ring, Source};
use ringseal_election::{Description, NamedFile, Trustee};

use super::flags::{ElectionDigestFlag, OutputFlags, report, warn_of};
use crate::{
    context::Context,
    files::{EntryKind, directory_of, is_dash, kind_at},
    flags::SeveralKeysFlag,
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
  threshold = 2             # more than half of them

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
    several: SeveralKeysFlag,
    #[command(flatten)]
    output: OutputFlags,
}

impl Create {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        self.output.reserve(cx)?;
        let description = (cx.inputs.open(&self.description)?.read(Description::read)?)
            .allow_several_keys(self.several.allow_several_keys)
            .spooled_to(tempfile::tempfile);
        let trustees = description.trustees().iter();
        let trustees = trustees.map(|file| self.read(cx, file, Trustee::read));
        let trustees: Vec<_> = trustees.collect::<Result<_>>()?;
        self.check_unreleased(&description, &trustees)?;
        // Refuse before the long work, and again once all inputs and warnings are known.
        cx.output(self.output.target())?;
        let progress = cx.console.progress("checking the rings", 0);
        let ring = |at: usize| self.read(cx, &description.rings()[at], Ring::read);
        let election = description
            .create_with(ring, trustees)
            .at(&self.description)?;
        drop(progress);

        warn_of(cx, election.warnings());
        let output = cx.output(self.output.target())?;
        output
            .stage_binary(|file| Ok(election.write(file)?))?
            .commit()?;
        let text = format!("{election}\n");
        Ok(report(cx, self.output.name(), &election, text))
    }

    /// A rehearsal or a first round leaves its releases beside the description or the keys.
    fn check_unreleased(&self, description: &Description, trustees: &[Trustee]) -> Result<()> {
        let keys = description.trustees().iter().map(|key| self.path_of(key));
        let beside = keys.flat_map(|key| [key, self.description.clone()]);
        let folders: BTreeSet<_> = beside.map(|path| directory_of(&path).to_owned()).collect();
        (folders.iter()).try_for_each(|folder| check_folder(trustees, folder, false))
    }

    fn path_of(&self, file: &NamedFile) -> PathBuf {
        match self.description.with_file_name(&file.path) {
            dash if is_dash(&dash) => directory_of(&self.description).join(dash),
            beside => beside,
        }
    }

    /// An error names the description's line, and then the file.
    fn read<T, E: Into<anyhow::Error>>(
        &self,
        cx: &Context,
        file: &NamedFile,
        read: impl FnOnce(Source) -> Result<T, E>,
    ) -> Result<T> {
        let input = cx.inputs.open(&self.path_of(file));
        let hidden = file.hidden_cause().filter(|_| input.is_err());
        input.and_then(|input| input.read(read)).map_err(|cause| {
            let mut failure = Failure::of(cause);
            failure.detail = format!("line {}: {failure}", file.line);
            failure.file = Some((&self.description).into());
            failure.hint = hidden.or(failure.hint);
            failure.into()
        })
    }
}

/// Every file in a folder of releases is looked at, whatever its name.
fn check_folder(trustees: &[Trustee], folder: &Path, is_of_releases: bool) -> Result<()> {
    for entry in fs::read_dir(folder).at(folder)? {
        let entry = entry.at(folder)?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if !(is_of_releases || name.contains("release") || name.ends_with(".trustee.key")) {
            continue;
        }
        let path = entry.path();
        match kind_at(&path)? {
            Some(EntryKind::Directory) if !is_of_releases => check_folder(trustees, &path, true)?,
            Some(EntryKind::File) => match Source::open(&path) {
                // Another user's key, in a shared folder.
                Err(Error::Io(cause)) if cause.kind() == ErrorKind::PermissionDenied => {}
                file => Trustee::check_unreleased(trustees, file.at(&path)?).at(&path)?,
            },
            _ => {}
        }
    }
    Ok(())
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
