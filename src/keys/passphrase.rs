//! Getting a passphrase from a file or from a person.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::Passphrase;
use zeroize::Zeroizing;

use crate::{
    context::Context,
    flags::UnlockFlag,
    ui::{Code, Failure, Label, prompt},
};

/// What a signer's messages call her passphrase's file.
pub const PASSPHRASE_ROLE: &str = "the passphrase file";
const FROM_FILE: &str = "give it with --passphrase-file";

#[derive(Args)]
#[group(multiple = false)]
pub struct NewPassphraseFlags {
    /// Insist on a passphrase, and ask for it whatever the other flags
    #[arg(long)]
    passphrase: bool,
    /// Encrypt the key with the passphrase in this file
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,
    /// Leave the key unencrypted, without asking
    #[arg(long)]
    no_passphrase: bool,
}

impl NewPassphraseFlags {
    /// Without a flag, a person at a terminal is asked, if she makes just one key.
    pub fn get(&self, cx: &Context, is_one_key: bool) -> Result<Option<Passphrase>> {
        let is_person = is_one_key && cx.console.is_for_people() && prompt::available();
        match &self.passphrase_file {
            Some(path) => read_passphrase(cx, path, None).map(Some),
            None if self.passphrase => ask_new_passphrase(FROM_FILE).map(Some),
            None if is_person && !self.no_passphrase => {
                let hint = "add --no-passphrase or --passphrase-file";
                let line = ask("New passphrase (or Enter for none): ", hint)?;
                let is_given = !matches!(line[..], [] | [b'\n']);
                is_given.then(|| confirmed(&line, hint)).transpose()
            }
            None => Ok(None),
        }
    }
}

pub fn read_passphrase(
    cx: &Context,
    path: &Path,
    role: Option<&'static str>,
) -> Result<Passphrase> {
    let input = cx.inputs.open_as(path, role)?;
    input.read(|source| Passphrase::new(&*source.small()?))
}

/// The passphrase of the key that messages call `key`, from its file or else from a person.
pub fn passphrase_for(cx: &Context, flag: &UnlockFlag, key: &Label) -> Result<Passphrase> {
    let role = matches!(key, Label::Role(_)).then_some(PASSPHRASE_ROLE);
    match &flag.passphrase_file {
        Some(path) => read_passphrase(cx, path, role),
        None => Ok(Passphrase::new(&*ask(
            &format!("Passphrase for {key}: "),
            FROM_FILE,
        )?)?),
    }
}

/// Asks twice. `hint` names the flag to use where there is no terminal.
pub fn ask_new_passphrase(hint: &'static str) -> Result<Passphrase> {
    confirmed(&ask("New passphrase: ", hint)?, hint)
}

fn confirmed(line: &[u8], hint: &'static str) -> Result<Passphrase> {
    let passphrase = Passphrase::new(line)?;
    if *ask("Repeat it: ", hint)? != line {
        bail!(Failure::new(Code::Passphrase, "the two passphrases differ"));
    }
    Ok(passphrase)
}

fn ask(question: &str, hint: &'static str) -> Result<Zeroizing<Vec<u8>>> {
    match prompt::available().then(|| prompt::hidden_line(question)) {
        Some(Ok(line)) => Ok(line),
        // Ctrl-D, or Ctrl-C where its signal is ignored, as in a background job.
        Some(Err(cause)) if cause.kind() == io::ErrorKind::Interrupted => {
            bail!(Failure::new(Code::Passphrase, "the prompt was interrupted"))
        }
        failed => {
            let cause = failed
                .and_then(Result::err)
                .map(|cause| format!(": {cause}"));
            let detail = "a passphrase is needed, and there is no terminal to ask on".to_owned();
            bail!(Failure::new(Code::Passphrase, detail + &cause.unwrap_or_default()).hint(hint))
        }
    }
}
