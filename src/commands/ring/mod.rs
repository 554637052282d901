//! `ringseal ring`, and those of its commands that write a ring.

mod compare;
mod members;
mod people;
mod prepare;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use ringseal_core::{FileName, Match, RingBuilder, Scheme};

use self::{
    compare::{Check, Diff},
    members::{Contains, List},
    people::PeopleFlags,
    prepare::Prepare,
};
use crate::{
    context::Context,
    flags::{DigestFlag, scheme_parser},
    rings::{KeyPaths, RingOutput, open_checked, selector},
    ui::{At, Exit},
};

/// Build, change and look into rings of public keys
#[derive(Subcommand)]
#[command(
    defer = true,
    after_help = "\
Example:
  ringseal ring build keys/ -o team.ring
  ringseal ring list team.ring"
)]
pub enum RingCommand {
    Build(Build),
    Add(Add),
    Remove(Remove),
    List(List),
    Contains(Contains),
    Check(Check),
    Diff(Diff),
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
            Self::Check(command) => return command.run(cx),
            Self::Diff(command) => return command.run(cx),
            Self::Prepare(command) => command.run(cx)?,
        }
        Ok(Exit::Yes)
    }
}

/// Build a ring from public keys
///
/// Members are named by file stem and sorted by key, so the same keys give the same digest anywhere.
/// Every bad file is listed, and then nothing is written.
///
/// A directory gives its *.pub, *.keys, *.pem, *.der, *.crt, *.cer, *.cert, *.asc, *.eml and *.mbox
/// files. Any other public key in it stops the build, and so do several keys under one name.
///
/// It takes other tools' keys too: .pub files, authorized_keys, allowed_signers, a code forge's list,
/// and keys and certificates in PEM or DER. ML-DSA keys make a post-quantum ring of the mldsa scheme.
/// Ed25519 keys need --scheme clsag or lsag, which are not post-quantum. An OpenSSH key is named by its
/// principal, else its comment, else the file stem.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal ring build keys/ -o team.ring
  ringseal ring build --people allowed_signers keys/ -o team.ring
  ringseal ring build --people members.csv inbox.mbox -o members.ring
  ringseal ring build --scheme clsag allowed_signers -o maintainers.ring")]
pub struct Build {
    #[command(flatten)]
    keys: KeyPaths,
    #[command(flatten)]
    people: PeopleFlags,
    /// Refuse keys of any other scheme, and take other tools' keys as keys of this one
    #[arg(long, value_parser = scheme_parser())]
    scheme: Option<Scheme>,
    #[command(flatten)]
    output: RingOutput,
}

impl Build {
    fn run(self, cx: &Context) -> Result<()> {
        let _lock = self.output.lock()?;
        if let Some(roll) = self.people.roll(cx, &self.keys)? {
            return self
                .output
                .write_people(cx, roll.scheme(self.scheme), false, None);
        }
        let ring = self.keys.build(cx, RingBuilder::new(self.scheme))?;
        self.output.write(cx, ring, None, false, None)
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
    people: PeopleFlags,
    #[command(flatten)]
    digests: DigestFlag,
    #[command(flatten)]
    output: RingOutput,
}

impl Add {
    fn run(self, cx: &Context) -> Result<()> {
        let _lock = self.output.lock()?;
        let old = open_checked(cx, &self.ring, &self.digests)?;
        let prepare = old.is_prepared();
        if let Some(mut roll) = self.people.roll(cx, &self.keys)? {
            roll.keep(&self.ring, old).at(&self.ring)?;
            return self
                .output
                .write_people(cx, roll, prepare, Some(&self.ring));
        }
        // The builder closes the old file, which Windows would not let the new one replace.
        let new = self
            .keys
            .build(cx, RingBuilder::from_ring(&self.ring, old, []))?;
        self.output.write(cx, new, None, prepare, Some(&self.ring))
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
    /// A public key file or pasted key, a fingerprint (ours, or OpenSSH's SHA256:...) or a name
    #[arg(value_name = "MEMBER", required = true)]
    members: Vec<PathBuf>,
    #[command(flatten)]
    digests: DigestFlag,
    #[command(flatten)]
    output: RingOutput,
}

impl Remove {
    fn run(self, cx: &Context) -> Result<()> {
        let _lock = self.output.lock()?;
        let old = open_checked(cx, &self.ring, &self.digests)?;
        let selectors = self.members.iter().map(|member| selector(cx, member));
        let found = old
            .find(&selectors.collect::<Result<Vec<_>>>()?)
            .at(&self.ring)?;
        let (mut removed, mut errors) = (Vec::new(), Vec::new());
        for (member, matches) in self.members.iter().map(FileName::new).zip(found) {
            let only = Match::only(&matches, member).at(&self.ring);
            match only.hint("`ringseal ring list` shows each member's fingerprint") {
                Ok(only) => removed.push(only.index),
                Err(error) => errors.push(error),
            }
        }
        cx.console.fail_all(errors)?;
        let prepare = old.is_prepared();
        let new = RingBuilder::from_ring(&self.ring, old, removed)
            .build(drop)
            .at(&self.ring)?;
        self.output.write(cx, new, None, prepare, Some(&self.ring))
    }
}
