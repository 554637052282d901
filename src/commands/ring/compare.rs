//! `ringseal ring check` and `ringseal ring diff`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::{FileName, people::Missing};

use super::people::PeopleFlags;
use crate::{
    context::Context,
    flags::DigestFlag,
    rings::{KeyPaths, open_checked},
    ui::Exit,
};

/// Build a ring of people again, and compare: exit 0 if it is the same, names too, and 1 if not
#[derive(Args)]
#[command(mut_arg("people", |people| people.required(true)), after_help = "\
Example:
  ringseal ring check team.ring --people allowed_signers keys/")]
pub struct Check {
    /// The ring to check
    ring: PathBuf,
    #[command(flatten)]
    people: PeopleFlags,
    #[command(flatten)]
    keys: KeyPaths,
    #[command(flatten)]
    digests: DigestFlag,
}

impl Check {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let ring = open_checked(cx, &self.ring, &self.digests)?;
        let roll = self.people.roll(cx, &self.keys)?.expect("it is required");
        let check = roll.check(&ring, |warning| cx.console.warn(warning))?;
        let verdict = match (check.diff.same, check.vouched) {
            (true, true) => "is the ring of this list, and each key is vouched for",
            (true, false) => "is the ring of this list, whose keys have no vouchers",
            (false, _) => "is NOT the ring of this list. Building it again would change:",
        };
        let (file, missing) = (FileName::new(&self.ring), Missing::lines(&check.missing));
        cx.report(ring.scheme(), &check, || {
            format!("{file} {verdict}{}{missing}", check.diff)
        });
        Ok(check.diff.same.into())
    }
}

/// List who joined, left, was renamed or has a new key: exit 0 if nothing differs, and 1 otherwise
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal ring diff old.ring team.ring")]
pub struct Diff {
    /// The earlier ring
    old: PathBuf,
    /// The later ring
    new: PathBuf,
    #[command(flatten)]
    digests: DigestFlag,
}

impl Diff {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let old = open_checked(cx, &self.old, &self.digests)?;
        let new = open_checked(cx, &self.new, &self.digests)?;
        let diff = old.diff(&new)?;
        let verdict = if diff.same { "are the same" } else { "differ:" };
        cx.report(new.scheme(), &diff, || format!("The rings {verdict}{diff}"));
        Ok(diff.same.into())
    }
}
