//! `ringseal key`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use ringseal_core::{Document, FileName, Form, counted};
use serde_json::{Value, json};

use crate::{
    context::Context,
    files::{Lock, Target, is_dash},
    flags::{UnlockFlag, WriteFlags},
    keys::{KeyFile, ask_new_passphrase, read_passphrase},
    ui::{Code, Exit, Failure},
};

/// Recover a public key, or change a passphrase
#[derive(Subcommand)]
#[command(
    defer = true,
    after_help = "\
Example:
  ringseal key public alice.key -o alice.pub
  ringseal key passphrase alice.key"
)]
pub enum KeyCommand {
    Public(Public),
    Passphrase(ChangePassphrase),
}

impl KeyCommand {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        match self {
            Self::Public(command) => command.run(cx),
            Self::Passphrase(command) => command.run(cx),
        }
        .map(|()| Exit::Yes)
    }
}

/// Recover the public key from a secret key
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal key public alice.key -o alice.pub")]
pub struct Public {
    /// The secret key
    key: PathBuf,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    unlock: UnlockFlag,
    #[command(flatten)]
    write: WriteFlags,
}

impl Public {
    fn run(self, cx: &Context) -> Result<()> {
        let public = KeyFile::read_own(cx, &self.key)?
            .0
            .unlock(cx, &self.unlock)?
            .public_key()?;
        let (scheme, fingerprint) = (public.key_type().scheme(), public.fingerprint());
        if self.output.is_none() && cx.console.is_json() {
            // The key's own JSON, on one line, is the outcome.
            let json: Value = serde_json::from_slice(&public.to_bytes(Form::Json)?)?;
            return cx.console.json_product(cx.marked(scheme, json));
        }
        let path = self.output.as_deref().unwrap_or(Path::new("-"));
        let output = cx.output(Target::new(path, self.write.force))?;
        output.write(&Document::PublicKey(public), self.write.format)?;
        let file = FileName::new(path);
        let json = json!({"file": file, "scheme": scheme.name(), "fingerprint": fingerprint});
        cx.report(scheme, json, || {
            format!("wrote {file}, fingerprint {fingerprint}")
        });
        Ok(())
    }
}

/// Set, change or remove a secret key's passphrase, in place
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal key passphrase alice.key
  ringseal key passphrase alice.key --passphrase-file old.txt --remove")]
pub struct ChangePassphrase {
    /// The secret key
    key: PathBuf,
    #[command(flatten)]
    unlock: UnlockFlag,
    /// Read the new passphrase from this file instead of asking for it
    #[arg(long, value_name = "FILE", conflicts_with = "remove")]
    new_passphrase_file: Option<PathBuf>,
    /// Leave the key unencrypted
    #[arg(long)]
    remove: bool,
    /// Go on though the file has other hard links, which keep the key as it was
    #[arg(long)]
    force: bool,
}

impl ChangePassphrase {
    fn run(self, cx: &Context) -> Result<()> {
        if is_dash(&self.key) {
            bail!(Failure::usage(
                "the key is changed in place, so it must be a file"
            ));
        }
        let _lock = Lock::on(&self.key)?;
        let (file, form) = KeyFile::read_own(cx, &self.key)?;
        let output = cx.output(Target::in_place(&self.key))?;
        if output.other_links() > 0 && !self.force {
            let names = counted(output.other_links() as usize, "other hard link");
            let detail = format!(
                "it has {names}, where the key would stay as it is, under its old passphrase or none"
            );
            let hint = "remove the other names, which `find -samefile` shows, or add --force";
            bail!(Failure::new(Code::Exists, detail).hint(hint).at(&self.key));
        }
        let key = file.unlock(cx, &self.unlock)?;
        let passphrase = match &self.new_passphrase_file {
            _ if self.remove => None,
            Some(path) => Some(read_passphrase(cx, path, None)?),
            None => Some(ask_new_passphrase("give it with --new-passphrase-file")?),
        };
        cx.console.heed_warnings()?;
        output.write(
            &Document::SecretKey(key.store(passphrase.as_ref())?),
            Some(form),
        )?;

        let file = FileName::new(&self.key);
        let state = if self.remove {
            "now has no passphrase"
        } else {
            "has its new passphrase"
        };
        cx.report(
            key.key_type().scheme(),
            json!({"file": file, "encrypted": !self.remove}),
            || format!("{file} {state}"),
        );
        Ok(())
    }
}
