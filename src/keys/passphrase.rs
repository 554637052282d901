//! Getting a passphrase from a file or from a person.

use std::{io, path::Path};

use anyhow::{Result, bail};
use ringseal_core::Passphrase;

use crate::{
    context::Context,
    flags::UnlockFlag,
    ui::{At, Code, Failure, Label, prompt},
};

/// What a signer's messages call her passphrase's file.
pub const PASSPHRASE_ROLE: &str = "the passphrase file";

pub fn read_passphrase(
    cx: &Context,
    path: &Path,
    role: Option<&'static str>,
) -> Result<Passphrase> {
    let input = cx.inputs.open_as(path, role)?;
    let label = input.label.clone();
    Passphrase::new(&*input.small()?).at(label)
}

/// The passphrase of the key that messages call `key`, from its file or else from a person.
pub fn passphrase_for(cx: &Context, flag: &UnlockFlag, key: &Label) -> Result<Passphrase> {
    let role = matches!(key, Label::Role(_)).then_some(PASSPHRASE_ROLE);
    match &flag.passphrase_file {
        Some(path) => read_passphrase(cx, path, role),
        None => ask(
            &format!("Passphrase for {key}: "),
            "give it with --passphrase-file",
        ),
    }
}

/// Asks twice. `hint` names the flag to use where there is no terminal.
pub fn ask_new_passphrase(hint: &'static str) -> Result<Passphrase> {
    let passphrase = ask("New passphrase: ", hint)?;
    if ask("Repeat it: ", hint)? != passphrase {
        bail!(Failure::new(Code::Passphrase, "the two passphrases differ"));
    }
    Ok(passphrase)
}

fn ask(question: &str, hint: &'static str) -> Result<Passphrase> {
    match prompt::available().then(|| prompt::hidden_line(question)) {
        Some(Ok(line)) => Ok(Passphrase::new(&*line)?),
        // Reached only where Ctrl-C's signal is ignored, as in a background job.
        Some(Err(cause)) if cause.kind() == io::ErrorKind::Interrupted => {
            bail!(Failure::new(Code::Passphrase, "the prompt was interrupted"))
        }
        _ => {
            let detail = "a passphrase is needed, and there is no terminal to ask on";
            bail!(Failure::new(Code::Passphrase, detail).hint(hint))
        }
    }
}
