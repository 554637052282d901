//! The two files of a new key, whether a member's, a trustee's or Falcon's.

use std::{
    fmt::Display,
    path::{self, Path, PathBuf},
};

use anyhow::{Result, bail};
use ringseal_core::FileName;
use serde_json::{Value, json};

use crate::{
    context::Context,
    files::{Output, Staged, Target, is_dash, with_suffix},
    ui::Failure,
};

pub struct PairFiles {
    paths: [PathBuf; 2],
    force: bool,
}

impl PairFiles {
    /// `NAME.key` and `NAME.pub`, with `infix` after the name.
    pub fn new(name: &Path, infix: &str, force: bool) -> Result<Self> {
        let is_directory = name.to_string_lossy().ends_with(path::is_separator);
        if is_dash(name) || is_directory || name.file_name().is_none() {
            bail!(
                Failure::usage("NAME must name the two files to write")
                    .hint("`keys/alice` gives two files in keys/ whose names start with alice")
            );
        }
        let paths = [".key", ".pub"].map(|end| with_suffix(&with_suffix(name, infix), end));
        Ok(Self { paths, force })
    }

    /// The secret key's and the public key's. Call it before asking for a passphrase, to refuse early.
    pub fn outputs(&self, cx: &Context) -> Result<[Output; 2]> {
        let [secret, public] = self.paths.each_ref().map(|path| {
            cx.output(Target {
                derived: true,
                ..Target::new(path, self.force)
            })
        });
        Ok([secret?.secret(), public?])
    }

    /// Writes both or neither.
    pub fn write(&self, cx: &Context, secret: &[u8], public: &[u8]) -> Result<()> {
        let [secret_output, public_output] = self.outputs(cx)?;
        Staged::commit_pair(
            secret_output.stage_bytes(secret)?,
            public_output.stage_bytes(public)?,
        )
    }

    /// What was written, as JSON and as a line of text.
    pub fn report(&self, fingerprint: impl Display, encrypted: bool) -> (Value, String) {
        let [secret, public] = self.paths.each_ref().map(FileName::new);
        let json = json!({
            "secret_key": secret, "public_key": public,
            "fingerprint": fingerprint.to_string(), "encrypted": encrypted,
        });
        let text = format!("wrote {secret} and {public}, fingerprint {fingerprint}");
        (json, text)
    }

    /// Which file to send, and whether the other is plain.
    pub fn advice(&self, encrypted: bool) -> String {
        let [secret, public] = self.paths.each_ref().map(FileName::new);
        let protection = match encrypted {
            true => "It is encrypted, and is lost if you forget its passphrase.",
            false => "It is not encrypted: whoever can read it can use it.",
        };
        format!(
            "Send {public} to whoever asked for your key.\nKeep {secret} to yourself. {protection}"
        )
    }
}
