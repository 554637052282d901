//! `ringseal ring list` and `ringseal ring contains`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::{Error, FileName, escape};
use serde_json::json;

use crate::{
    context::Context,
    flags::DigestFlag,
    rings::{open_checked, selector},
    ui::{At, Exit},
};

/// List a ring's members: fingerprint and name, one a line
///
/// Where the keys can be OpenSSH's ssh-ed25519, each line ends in the fingerprint that ssh-keygen shows.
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
        let ring = open_checked(cx, &self.ring, &self.digests)?;
        let listed = ring.for_each_member(|member| {
            let (fingerprint, ssh) = (member.fingerprint(), member.ssh_fingerprint());
            let mut json = json!({"name": member.name, "fingerprint": fingerprint});
            let mut text = format!("{fingerprint}  {}", escape(member.name));
            if let Some(ssh) = ssh {
                text += &format!("  {ssh}");
                json["ssh_fingerprint"] = ssh.into();
            }
            cx.report(ring.scheme(), json, || text);
            Ok::<_, Error>(())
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
    /// A public key file or pasted key, a fingerprint (ours, or OpenSSH's SHA256:...) or a name
    member: PathBuf,
    #[command(flatten)]
    digests: DigestFlag,
}

impl Contains {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let ring = open_checked(cx, &self.ring, &self.digests)?;
        let selector = selector(cx, &self.member)?;
        cx.console.warn_all(selector.warning());
        let matches = ring.find(&[selector]).at(&self.ring)?.remove(0);
        let (member, contains) = (FileName::new(&self.member), !matches.is_empty());
        let json = json!({"member": member, "contains": contains, "matches": matches});
        cx.report(ring.scheme(), json, || {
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
