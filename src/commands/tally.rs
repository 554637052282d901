//! `ringseal tally`.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    slice,
};

use clap::Args;
use ringseal_format::internal::{Kind, scope_text};
use ringseal_scheme::{LinkBy, Scope};

use crate::{
    args::{DigestFlag, ScopeFlags},
    check::{Checker, Pin},
    context::{Context, Need},
    files::Contents,
    rings::{OpenRing, Passes},
    tally::{Caption, Count, Examiner, Listing, Part, Question, Shard, merge},
    ui::{At, Code, Exit, Failure, PathText, Result},
};

/// Count distinct signers per message, and catch whoever signed two
///
/// A ballot is a FILE with its FILE.sig; with --message it is any *.sig. One key on the same message
/// counts once. One key on different messages is a conflict, and none of its ballots is counted.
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
    /// Directories of ballots, or ballots; with --merge, the parts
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
    /// Do not exit 1 for invalid ballots
    #[arg(long)]
    allow_invalid: bool,
    /// The largest FILE that a ballot may have; --message files have no limit
    #[arg(long, value_name = "BYTES", default_value_t = 64 << 20)]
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
        let part = match &self.ring {
            Some(ring) => self.examine(cx, ring)?,
            None => self.merge(cx)?,
        };
        if self.shard.is_some() {
            return cx.console.json_product(part).map(|()| Exit::Yes);
        }
        let count = Count::new(&part, self.at_least);
        cx.report(part.question.info(), &count, || count.to_string());
        Ok(count.passes(self.allow_invalid).into())
    }

    fn scope(&self) -> Result<Scope> {
        match self.scope.pin()? {
            Pin::Any => Err(Failure::usage("tally has no default scope")
                .hint("give the --scope or --link-by that the voters were told to use")),
            Pin::Unlinkable => Err(Failure::usage(
                "signatures made with --link-by none cannot be counted",
            )),
            Pin::To(scope) if scope.link_by() == LinkBy::Message && self.message.is_empty() => {
                Err(Failure::usage("--link-by message needs --message")
                    .hint("without it, a key could count once for every message it makes up"))
            }
            Pin::To(scope) => Ok(scope),
        }
    }

    fn examine(&self, cx: &Context, ring: &Path) -> Result<Part> {
        let scope = self.scope()?;
        if self.at_least.is_some() && self.message.is_empty() {
            return Err(Failure::usage("--at-least needs --message"));
        }
        if self.shard.is_some() && !cx.console.is_json() {
            return Err(Failure::usage("--shard needs --json"));
        }
        let open = OpenRing::open(cx, ring, &self.digests, Need::Linking, Passes::Many)?;
        let checker = Checker::new(slice::from_ref(&open), Pin::To(scope.clone()))?;
        let choices: Vec<_> = self
            .message
            .iter()
            .map(|path| choice(cx, path))
            .collect::<Result<_>>()?;
        let listing = Listing::read(&self.paths, choices.is_empty())?;
        for file in &listing.passed_over {
            cx.console.warn(format!(
                "{file}: not counted: with --message, a ballot is a *.sig"
            ));
        }
        if scope.link_by() == LinkBy::Message && choices.len() > 1 {
            cx.console.warn("with --link-by message one key can count for every --message: hold a vote with --scope");
        }
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let question = Question {
            scheme: open.info().name.into(),
            ring: open.ring.header().digest.into(),
            link_by: scope.link_by().name().into(),
            scope: scope_text(&scope),
            messages: choices.iter().map(|caption| caption.digest).collect(),
            max_ballot_size: self.max_ballot_size,
            shards: shard.of,
            listing: listing.digest(),
            listed: listing.len(),
        };
        let (ballots, captions) = Examiner {
            checker,
            question: &question,
        }
        .run(cx, &listing.share(shard))?;
        let captions = choices.into_iter().chain(captions).collect();
        Ok(Part::new(
            question,
            shard.index,
            ballots,
            captions,
            cx.marks_broken(open.info()),
        ))
    }

    fn merge(&self, cx: &Context) -> Result<Part> {
        let read = |path: &PathBuf| match cx.inputs.open(path)?.contents(Kind::Ring)? {
            Contents::Bytes(bytes) => Ok((PathText::new(path), Part::parse(&bytes).at(path)?)),
            Contents::BinaryRing(_) => {
                Err(Failure::new(Code::WrongKind, "this is a ring, not a part of a tally").at(path))
            }
        };
        let whole = merge(self.paths.iter().map(read).collect::<Result<_>>()?)?;
        cx.admit(whole.question.info(), Need::Linking)?;
        if self.at_least.is_some() && whole.question.messages.is_empty() {
            return Err(Failure::usage(
                "--at-least needs parts that were made with --message",
            ));
        }
        Ok(whole)
    }
}

fn choice(cx: &Context, path: &Path) -> Result<Caption> {
    let (digest, text) = cx.inputs.open(path)?.digest_and_text(&cx.console)?;
    Ok(Caption {
        digest: digest.into(),
        text,
        file: Some(PathText::new(path)),
    })
}
