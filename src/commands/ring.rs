//! `ringseal ring`, and those of its commands that write a ring.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use clap::{Args, Subcommand};
use ringseal_format::internal::{KeyType, NamedRing};
use ringseal_scheme::internal::Scheme;

use super::ring_members::{Contains, List};
use crate::{
    args::{DigestFlag, WriteFlags, scheme_parser},
    context::Context,
    files::Target,
    rings::{Gathering, OpenSsh, Selector, open_named, write_ring},
    ui::{At, Code, Exit, Failure, PathText, Result},
};

/// Build, change and look into rings of public keys
#[derive(Subcommand)]
#[command(after_help = "\
Example:
  ringseal ring build keys/ -o team.ring
  ringseal ring list team.ring")]
pub enum RingCommand {
    Build(Build),
    Add(Add),
    Remove(Remove),
    List(List),
    Contains(Contains),
    Prepare(Prepare),
}

impl RingCommand {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        match self {
            Self::Build(command) => command.run(cx)?,
            Self::Add(command) => command.run(cx)?,
            Self::Remove(command) => command.run(cx)?,
            Self::List(command) => command.run(cx)?,
            Self::Contains(command) => return command.run(cx),
            Self::Prepare(command) => command.run(cx)?,
        }
        Ok(Exit::Yes)
    }
}

#[derive(Args)]
struct KeyPaths {
    /// Public key files, directories of *.pub files, other rings, and lists of OpenSSH keys
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Search subdirectories too
    #[arg(long)]
    recursive: bool,
    /// Take a repeated key once, under its least name
    #[arg(long)]
    dedupe: bool,
    /// Leave out OpenSSH keys other than ssh-ed25519, and cert-authority lines
    #[arg(long)]
    skip_unsupported: bool,
}

impl KeyPaths {
    fn add_to(&self, cx: &Context, gathering: &mut Gathering, scheme: Option<&'static dyn Scheme>) {
        let openssh = OpenSsh {
            scheme,
            skip_unsupported: self.skip_unsupported,
        };
        gathering.add(cx, &self.paths, self.recursive, openssh);
    }
}

#[derive(Args)]
struct RingOutput {
    /// The ring to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    write: WriteFlags,
}

impl RingOutput {
    fn write(
        &self,
        cx: &Context,
        named: NamedRing,
        prepare: bool,
        in_place_of: Option<&Path>,
    ) -> Result<()> {
        let target = Target {
            in_place_of,
            ..Target::new(&self.output, self.write.force)
        };
        write_ring(cx, named, prepare, target, self.write.format)
    }
}

/// Build a ring from public keys
///
/// Members are named by file stem and sorted by key, so the same keys give the same digest anywhere.
/// Every bad file is listed, and then nothing is written.
///
/// With --scheme clsag or lsag it also takes ssh-ed25519 keys: .pub files, authorized_keys,
/// allowed_signers, or a code forge's list. Each is named by its principal, else its comment, else
/// the file stem. These rings are not post-quantum.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal ring build keys/ -o team.ring
  ringseal ring build --scheme clsag allowed_signers -o maintainers.ring")]
pub struct Build {
    #[command(flatten)]
    keys: KeyPaths,
    /// Refuse keys of any other scheme, and take OpenSSH keys as keys of this one
    #[arg(long, value_parser = scheme_parser())]
    scheme: Option<&'static dyn Scheme>,
    #[command(flatten)]
    output: RingOutput,
}

impl Build {
    fn run(self, cx: &Context) -> Result<()> {
        let mut gathering = Gathering::default();
        self.keys.add_to(cx, &mut gathering, self.scheme);
        let wanted = |found: KeyType| {
            self.scheme
                .is_none_or(|scheme| scheme.info().id == found.scheme.info().id)
        };
        self.output.write(
            cx,
            gathering.finish(cx, wanted, self.keys.dedupe)?,
            false,
            None,
        )
    }
}

/// Add members to a ring
///
/// The new ring has another digest. OUT may be RING, with --force: keep a copy of the old ring for
/// the signatures that were made in it.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal ring add team.ring dave.pub -o team-2.ring")]
pub struct Add {
    /// The ring to start from
    ring: PathBuf,
    #[command(flatten)]
    keys: KeyPaths,
    #[command(flatten)]
    digests: DigestFlag,
    #[command(flatten)]
    output: RingOutput,
}

impl Add {
    fn run(self, cx: &Context) -> Result<()> {
        let old = open_named(cx, &self.ring, &self.digests)?;
        let (key_type, prepare) = (
            KeyType::from(old.ring.header()),
            old.ring.prepared().is_some(),
        );
        let mut gathering = Gathering::from_ring(&self.ring, &old, |_| true)?;
        self.keys.add_to(cx, &mut gathering, Some(key_type.scheme));
        let new = gathering.finish(cx, |found| found == key_type, self.keys.dedupe)?;
        self.output.write(cx, new, prepare, Some(&self.ring))
    }
}

/// Remove members from a ring
///
/// The new ring has another digest. OUT may be RING, with --force: keep a copy of the old ring for
/// the signatures that were made in it.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal ring remove team.ring bob -o team-2.ring")]
pub struct Remove {
    /// The ring to start from
    ring: PathBuf,
    /// A public key file, a fingerprint or a name
    #[arg(value_name = "MEMBER", required = true)]
    members: Vec<PathBuf>,
    #[command(flatten)]
    digests: DigestFlag,
    #[command(flatten)]
    output: RingOutput,
}

impl Remove {
    fn run(self, cx: &Context) -> Result<()> {
        let old = open_named(cx, &self.ring, &self.digests)?;
        let selectors = self
            .members
            .iter()
            .map(|member| Selector::parse(cx, member));
        let found =
            Selector::find_all(&selectors.collect::<Result<Vec<_>>>()?, &old).at(&self.ring)?;
        let (mut removed, mut failures) = (BTreeSet::new(), Vec::new());
        for (member, matches) in self
            .members
            .iter()
            .map(|member| PathText::new(member))
            .zip(found)
        {
            let failure = match &matches[..] {
                [only] => {
                    removed.insert(only.index);
                    continue;
                }
                [] => Failure::new(Code::NotMember, format!("{member} is not a member")),
                _ => Failure::new(
                    Code::AmbiguousMember,
                    format!("{} members are named {member}", matches.len()),
                ),
            };
            failures.push(
                failure
                    .hint("`ringseal ring list` shows each member's fingerprint")
                    .at(&self.ring),
            );
        }
        cx.console.fail_all(failures)?;
        let gathering = Gathering::from_ring(&self.ring, &old, |index| !removed.contains(&index))?;
        let new = gathering.finish(cx, |_| true, false).at(&self.ring)?;
        self.output
            .write(cx, new, old.ring.prepared().is_some(), Some(&self.ring))
    }
}

/// Do a ring's preprocessing once, in a scheme that has any
///
/// OUT holds the keys too and serves wherever -r does. It cannot be checked cheaply, so
/// --ring-digest refuses it: prepare your own.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal ring prepare team.ring -o team-prepared.ring")]
pub struct Prepare {
    /// The ring to prepare
    ring: PathBuf,
    #[command(flatten)]
    digests: DigestFlag,
    #[command(flatten)]
    output: RingOutput,
}

impl Prepare {
    fn run(self, cx: &Context) -> Result<()> {
        let old = open_named(cx, &self.ring, &self.digests)?;
        // A copy drops any prepared data that came with the ring, which nothing vouches for.
        let new = Gathering::from_ring(&self.ring, &old, |_| true)?.finish(cx, |_| true, false)?;
        self.output.write(cx, new, true, None).at(&self.ring)
    }
}
