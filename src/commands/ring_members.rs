//! `ringseal ring list` and `ringseal ring contains`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::{
    args::DigestFlag,
    context::Context,
    rings::{Selector, fingerprint, open_named},
    ui::{At, Exit, Failure, PathText, Result, escape},
};

/// List a ring's members: fingerprint and name, one a line
///
/// Names are labels that nothing authenticates. Compare fingerprints with the keys' owners.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal ring list team.ring")]
pub struct List {
    /// The ring
    ring: PathBuf,
    #[command(flatten)]
    digests: DigestFlag,
}

impl List {
    pub fn run(self, cx: &Context) -> Result<()> {
        let named = open_named(cx, &self.ring, &self.digests)?;
        let info = named.ring.header().scheme.info();
        let listed = named.for_each_member(|name, key| {
            let fingerprint = fingerprint(key);
            let json = json!({"name": name, "fingerprint": fingerprint});
            cx.report(info, json, || format!("{fingerprint}  {}", escape(name)));
            Ok::<_, Failure>(())
        });
        listed.at(&self.ring)
    }
}

/// Say whether a ring has a member: exit 0 if so, and 1 if not
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal ring contains team.ring alice.pub")]
pub struct Contains {
    /// The ring
    ring: PathBuf,
    /// A public key file, a fingerprint or a name
    member: PathBuf,
    #[command(flatten)]
    digests: DigestFlag,
}

impl Contains {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let named = open_named(cx, &self.ring, &self.digests)?;
        let selector = Selector::parse(cx, &self.member)?;
        if matches!(selector, Selector::Name(_)) {
            cx.console
                .warn("names are not authenticated: ask by key file or fingerprint to be sure");
        }
        let matches = Selector::find_all(&[selector], &named)
            .at(&self.ring)?
            .remove(0);
        let (member, contains) = (PathText::new(&self.member), !matches.is_empty());
        let json = json!({"member": member, "contains": contains, "matches": matches});
        cx.report(named.ring.header().scheme.info(), json, || {
            let lines = matches
                .iter()
                .map(|found| format!("\n{}  {}", found.fingerprint, escape(&found.name)));
            format!(
                "{member} is {}a member{}",
                if contains { "" } else { "not " },
                lines.collect::<String>()
            )
        });
        Ok(contains.into())
    }
}
