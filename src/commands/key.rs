//! `ringseal key`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use ringseal_format::internal::{Document, Form};
use serde_json::{Value, json};

use crate::{
    args::{UnlockFlag, WriteFlags},
    context::Context,
    files::{Target, is_dash},
    rings::fingerprint,
    secrets::{LockedKey, ask_new_passphrase, read_passphrase},
    ui::{Exit, Failure, PathText, Result},
};

/// Recover a public key, or change a passphrase
#[derive(Subcommand)]
#[command(after_help = "\
Example:
  ringseal key public alice.key -o alice.pub
  ringseal key passphrase alice.key")]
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
        let public = LockedKey::read(cx, &self.key)?
            .unlock(cx, &self.unlock)?
            .public()?;
        let (info, fingerprint) = (public.key_type.scheme.info(), fingerprint(&public.key));
        let document = Document::PublicKey(public);
        if self.output.is_none() && cx.console.is_json() {
            // The key's own JSON, on one line, is the outcome.
            let mut bytes = Vec::new();
            document.write(Form::Json, &mut bytes)?;
            let json: Value = serde_json::from_slice(&bytes).expect("a public key's file is JSON");
            cx.report(info, json, String::new);
            return Ok(());
        }
        let path = self.output.as_deref().unwrap_or(Path::new("-"));
        Target::new(path, self.write.force)
            .claim(cx)?
            .write(&document, self.write.format)?;
        let file = PathText::new(path);
        let json = json!({"file": file, "scheme": info.name, "fingerprint": fingerprint});
        cx.report(info, json, || {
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
}

impl ChangePassphrase {
    fn run(self, cx: &Context) -> Result<()> {
        if is_dash(&self.key) {
            return Err(Failure::usage(
                "the key is changed in place, so it must be a file",
            ));
        }
        let locked = LockedKey::read(cx, &self.key)?;
        let form = locked.form;
        let key = locked.unlock(cx, &self.unlock)?;
        let passphrase = match &self.new_passphrase_file {
            _ if self.remove => None,
            Some(path) => Some(read_passphrase(cx, path, None)?),
            None => Some(ask_new_passphrase("give it with --new-passphrase-file")?),
        };
        let info = key.key_type.scheme.info();
        let target = Target {
            in_place_of: Some(&self.key),
            ..Target::new(&self.key, true)
        };
        target
            .claim(cx)?
            .write(&key.into_document(passphrase.as_ref())?, Some(form))?;

        let file = PathText::new(&self.key);
        let state = if self.remove {
            "now has no passphrase"
        } else {
            "has its new passphrase"
        };
        cx.report(
            info,
            json!({"file": file, "encrypted": !self.remove}),
            || format!("{file} {state}"),
        );
        Ok(())
    }
}
