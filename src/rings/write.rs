//! The last step of every command that makes a ring.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use ringseal_core::{
    Document, FileName, Reliance, Ring,
    people::{Missing, Roll},
};
use serde_json::json;

use crate::{
    context::Context,
    files::{Lock, Target},
    flags::WriteFlags,
    threads,
    ui::Progress,
};

#[derive(Args)]
pub struct RingOutput {
    /// The ring to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    write: WriteFlags,
}

impl RingOutput {
    /// Take it before reading the old ring, or a change made meanwhile would be lost.
    pub fn lock(&self) -> Result<Option<Lock>> {
        self.write.force.then(|| Lock::on(&self.output)).transpose()
    }

    /// [`RingOutput::write`] for a ring of people, whose report lists those without a key.
    pub fn write_people(
        &self,
        cx: &Context,
        roll: Roll,
        prepare: bool,
        in_place_of: Option<&Path>,
    ) -> Result<()> {
        let built = roll.build(|warning| cx.console.warn(warning))?;
        cx.admit(built.ring.scheme(), Reliance::Signatures)?;
        self.write(cx, built.ring, Some(&built.missing), prepare, in_place_of)
    }

    /// Writes a ring, prepared if `prepare`, and reports it.
    pub fn write(
        &self,
        cx: &Context,
        mut ring: Ring,
        missing: Option<&[Missing]>,
        prepare: bool,
        in_place_of: Option<&Path>,
    ) -> Result<()> {
        let (key_type, members, digest) = (ring.key_type(), ring.members(), ring.digest());
        let output = cx.output(Target {
            replaces: Some(digest),
            in_place_of,
            ..Target::new(&self.output, self.write.force)
        })?;
        if prepare {
            let progress = cx.console.progress("preparing", Progress::SHARES);
            let show = |done, total| progress.set_share(done, total);
            ring = threads::install_if(ring.scheme().prepares(), || ring.prepare(&show))?;
        }
        let prepared_digest = ring.prepared_digest();
        {
            let _progress = cx.console.progress("writing", 0);
            output.write(&Document::Ring(ring), self.write.format)?;
        }
        let file = FileName::new(&self.output);
        let mut json = json!({
            "file": file, "scheme": key_type.scheme().name(), "members": members,
            "digest": digest.to_string(), "prepared": prepare,
        });
        let mut text = format!("{file}: {key_type} ring of {members} members, digest {digest}");
        if let Some(prepared) = prepared_digest {
            json["prepared_digest"] = json!(prepared);
            text += &format!("\nprepared: use it with --prepared-digest {prepared}");
        }
        if let Some(missing) = missing {
            json["missing"] = json!(missing);
            text += &Missing::lines(missing);
        }
        cx.report(key_type.scheme(), json, || text);
        Ok(())
    }
}
