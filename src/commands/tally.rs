//! `ringseal tally`.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{
    FileName, Reliance,
    ballots::FolderBallot,
    tally::{self, BallotSource, Count, Part, Shard},
};

use crate::{
    context::Context,
    files::list_folders,
    flags::{DigestFlag, ScopeFlags, SeveralKeysFlag},
    rings::open_ring,
    threads,
    ui::{At, Exit, Failure},
};

/// Count distinct signers per message, and catch whoever signed two
///
/// A ballot is a FILE with its FILE.sig, or a signed message; with --message it is any signature,
/// whatever its name. Saved mails and mailboxes are searched for them.
///
/// One key on the same message counts once. One key on different messages is a conflict, and none
/// of its ballots is counted.
///
/// There is no default scope: give --scope or --link-by, and use a scope for one vote only.
///
/// Exits 1 on a conflict, an invalid ballot or nothing counted. With --at-least T, exits 0 exactly
/// when one of the messages has T counted signers.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal tally -r voters.ring --scope board-2027 ballots/
  ringseal tally -r team.ring --link-by message --message app.tar --at-least 3 approvals/
  ringseal tally -r voters.ring --scope board-2027 --shard 1/4 --json ballots/ > part-1.json
  ringseal tally --merge part-*.json")]
pub struct Tally {
    /// Ballots, mailboxes, or directories of them; with --merge, the parts
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The ring of those who may vote
    #[arg(short, long, required_unless_present = "merge")]
    ring: Option<PathBuf>,
    #[command(flatten)]
    digests: DigestFlag,
    #[command(flatten)]
    scope: ScopeFlags,
    /// A choice of the vote, or the release to approve (repeatable); all else is invalid
    #[arg(long, value_name = "FILE")]
    message: Vec<PathBuf>,
    /// Exit 0 exactly when one --message has this many counted signers
    #[arg(long, value_name = "T")]
    at_least: Option<NonZeroUsize>,
    #[command(flatten)]
    several_keys: SeveralKeysFlag,
    /// Do not exit 1 for invalid ballots
    #[arg(long)]
    allow_invalid: bool,
    /// The largest FILE that a ballot may have; --message files have no limit
    #[arg(long, value_name = "BYTES", default_value_t = tally::Tally::DEFAULT_MAX_BALLOT_SIZE)]
    max_ballot_size: u64,
    /// Check only share I of N, and print a part for --merge (needs --json)
    #[arg(long, value_name = "I/N", conflicts_with = "at_least")]
    shard: Option<Shard>,
    /// Add up the parts that --shard printed, trusting them
    #[arg(long, conflicts_with_all = [
        "ring", "ring_digest", "scope", "link_by", "message", "max_ballot_size", "shard",
    ])]
    merge: bool,
}

impl Tally {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let mut count = match (&self.ring, self.shard) {
            (None, _) => self.merge(cx)?,
            (Some(ring), None) => self.examine(cx, ring, |tally, all| tally.count(all))?,
            (Some(ring), Some(shard)) => {
                let part = self.examine(cx, ring, |tally, all| tally.shard(shard, all))?;
                cx.console.warn_all(part.warnings());
                return cx.console.json_product(part).map(|()| Exit::Yes);
            }
        };
        if let Some(least) = self.at_least {
            // With a ring, its names were checked before the work.
            let is_allowed = self.several_keys.allow_several_keys || self.ring.is_some();
            count = count.allow_several_keys(is_allowed).with_threshold(least)?;
        }
        cx.console.warn_all(count.warnings());
        cx.report(count.scheme(), &count, || &count);
        Ok(count.passes(self.allow_invalid).into())
    }

    fn examine<T: Send>(
        &self,
        cx: &Context,
        path: &Path,
        work: impl FnOnce(tally::Tally, Vec<FolderBallot>) -> ringseal_core::Result<T> + Send,
    ) -> Result<T> {
        let scope = tally::Tally::scope_of(&self.scope.pin()?)
            .hint("give the --scope or --link-by that the voters were told to use")?;
        if self.at_least.is_some() && self.message.is_empty() {
            bail!(Failure::usage("--at-least needs --message"));
        }
        if self.shard.is_some() && !cx.console.is_json() {
            bail!(Failure::usage("--shard needs --json"));
        }
        let ring = open_ring(cx, path, &self.digests, Reliance::Linking, 1)?;
        if self.at_least.is_some() {
            self.several_keys.check(&ring).at(path)?;
        }
        let mut tally = tally::Tally::new(&ring, &scope)
            .at(path)?
            .max_ballot_size(self.max_ballot_size);
        for file in &self.message {
            tally = tally.choice(file, cx.inputs.open(file)?.message(&cx.console)?);
        }
        (tally.check_scope())
            .hint("tally each --message alone, or hold a vote among several with --scope")?;
        let folders = list_folders(&self.paths, true)?;
        let listing = threads::pool().install(|| tally.list(&folders))?;
        let (entries, mut passed_over) = (listing.ballots, Vec::new());
        for file in listing.passed_over {
            // The ring and the choices may lie among the ballots.
            if !file.is_there()? || cx.inputs.find(&file.path())?.is_none() {
                passed_over.push(FileName::new(file.path()));
            }
        }

        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let share = entries.iter().filter(|each| shard.takes(&each.shard_key()));
        let total = if listing.has_mailbox {
            0
        } else {
            share.count()
        };
        let progress = cx.console.progress("verifying ballots", total as u64);
        let advance = |ballots| progress.advance(ballots);
        let tally = tally.passing_over(passed_over).progress(&advance);
        threads::pool().install(|| work(tally, entries)).at(path)
    }

    fn merge(&self, cx: &Context) -> Result<Count> {
        let read = |path: &PathBuf| {
            anyhow::Ok((FileName::new(path), cx.inputs.open(path)?.read(Part::read)?))
        };
        let count = Part::merge(self.paths.iter().map(read), cx.allow_broken)?;
        cx.admit(count.scheme(), Reliance::Linking)?;
        Ok(count)
    }
}
