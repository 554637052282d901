//! `ringseal election create`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::{Ring, Source};
use ringseal_election::{Description, NamedFile, Trustee};

use super::flags::{OutputFlags, now, report};
use crate::{
    context::Context,
    files::{directory_of, is_dash},
    flags::SeveralKeysFlag,
    ui::{At, Exit, Failure},
};

const DESCRIPTION_HELP: &str = "\
Make an election's file from its description, and print the digest to announce

The description is TOML. Its paths start from its own folder.

  title = \"Board 2027\"
  closes = 2027-03-01T18:00:00Z
  quorum = \"1/3\"            # optional: a share of the members, or a number

  [[voters]]                # one or more
  ring = \"members.ring\"
  weight = 1                # the default

  [[question]]              # one or more
  id = \"board\"
  text = \"Who should sit on the board?\"
  method = \"stv\"            # or choice, approval or schulze
  seats = 3                 # default 1
  options = [\"Ada\", \"Bo\", \"Cy\", \"Di\"]

  [[question]]
  id = \"bylaw\"
  method = \"motion\"         # For or Against; or text, for a written answer
  majority = \"2/3\"          # default: more than half

  [trustees]                # or, under the title, ballots = \"open\"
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
        // Refuse before the long work, and again once all inputs and warnings are known.
        cx.output(self.output.target())?;
        let progress = cx.console.progress("checking the rings", 0);
        let ring = |at: usize| self.read(cx, &description.rings()[at], Ring::read);
        let election = description
            .create_with(ring, trustees, now()?)
            .at(&self.description)?;
        drop(progress);

        cx.console.warn_all(election.warnings());
        let output = cx.output(self.output.target())?;
        output
            .stage_binary(|file| Ok(election.write(file)?))?
            .commit()?;
        let text = format!("{election}\n");
        Ok(report(cx, &self.output.output, &election, text))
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
