//! From a key file and a passphrase to a seed, and back.

use std::{io, path::Path};

use ringseal_format::internal::{
    Costs, Document, Form, KeyType, Passphrase, PublicKey, Sealed, Secret, SecretKey,
};
use ringseal_scheme::internal::{Header, Seed, Signer};

use crate::{
    args::UnlockFlag,
    context::{Context, Need},
    ui::{At, Code, Failure, Label, Result, prompt},
};

/// Whether messages may show the paths of the key and its passphrase file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paths {
    Shown,
    Concealed,
}

/// A secret key file that has been read, but not yet decrypted.
pub struct LockedKey {
    pub label: Label,
    pub form: Form,
    key: SecretKey,
    paths: Paths,
}

impl LockedKey {
    pub fn read(cx: &Context, path: &Path, paths: Paths) -> Result<Self> {
        let input = cx
            .inputs
            .open_as(path, (paths == Paths::Concealed).then_some("the key file"))?;
        let (label, exposed) = (input.label.clone(), input.others_can_read());
        let (key, form) = input.secret_key()?;
        if exposed {
            cx.console.warn(format!(
                "{label} can be read by other users: restrict it with `chmod 600`"
            ));
        }
        Ok(Self {
            label,
            form,
            key,
            paths,
        })
    }

    /// Refuses, before any passphrase is asked for, a key that no member of `ring` can have.
    pub fn check_fits(&self, ring: &Header) -> Result<()> {
        let wanted = KeyType::from(ring);
        if self.key.key_type == wanted {
            return Ok(());
        }
        let detail = format!("not a member of the ring, whose keys are {wanted}");
        Err(Failure::new(Code::NotMember, detail).at(&self.label))
    }

    pub fn unlock(self, cx: &Context, flag: &UnlockFlag) -> Result<Key> {
        let SecretKey { key_type, secret } = self.key;
        cx.admit(key_type.scheme.info(), Need::Signatures)?;
        let seed = match secret {
            Secret::Plain(seed) => seed,
            Secret::Sealed(sealed) => {
                let role = (self.paths == Paths::Concealed).then_some("the passphrase file");
                let passphrase = match &flag.passphrase_file {
                    Some(path) => read_passphrase(cx, path, role)?,
                    None => ask(
                        &format!("Passphrase for {}: ", self.label),
                        "give it with --passphrase-file",
                    )
                    .at(&self.label)?,
                };
                let _progress = cx.console.progress("decrypting", 0);
                sealed.open(key_type, &passphrase).at(self.label)?
            }
        };
        Ok(Key { key_type, seed })
    }
}

pub struct Key {
    pub key_type: KeyType,
    pub seed: Seed,
}

impl Key {
    pub fn signer(&self) -> Result<Box<dyn Signer>> {
        Ok(self
            .key_type
            .scheme
            .signer(self.key_type.parameters, &self.seed)?)
    }

    pub fn public(&self) -> Result<PublicKey> {
        Ok(PublicKey {
            key_type: self.key_type,
            key: self.signer()?.public_key(),
        })
    }

    pub fn into_document(self, passphrase: Option<&Passphrase>) -> Result<Document> {
        let Self { key_type, seed } = self;
        let secret = match passphrase {
            Some(passphrase) => {
                Secret::Sealed(Sealed::seal(key_type, &seed, passphrase, Costs::default())?)
            }
            None => Secret::Plain(seed),
        };
        Ok(Document::SecretKey(SecretKey { key_type, secret }))
    }
}

pub fn read_passphrase(
    cx: &Context,
    path: &Path,
    role: Option<&'static str>,
) -> Result<Passphrase> {
    let input = cx.inputs.open_as(path, role)?;
    let label = input.label.clone();
    parse_passphrase(&input.secret_text()?).at(label)
}

/// Asks twice. `hint` names the flag to use where there is no terminal.
pub fn ask_new_passphrase(hint: &'static str) -> Result<Passphrase> {
    let passphrase = ask("New passphrase: ", hint)?;
    if ask("Repeat it: ", hint)? != passphrase {
        return Err(Failure::new(Code::Passphrase, "the two passphrases differ"));
    }
    Ok(passphrase)
}

fn ask(question: &str, hint: &'static str) -> Result<Passphrase> {
    match prompt::available().then(|| prompt::hidden_line(question)) {
        Some(Ok(line)) => parse_passphrase(&line),
        // Reached only where Ctrl-C's signal is ignored, as in a background job.
        Some(Err(cause)) if cause.kind() == io::ErrorKind::Interrupted => {
            Err(Failure::new(Code::Passphrase, "the prompt was interrupted"))
        }
        _ => {
            let detail = "a passphrase is needed, and there is no terminal to ask on";
            Err(Failure::new(Code::Passphrase, detail).hint(hint))
        }
    }
}

fn parse_passphrase(bytes: &[u8]) -> Result<Passphrase> {
    Passphrase::parse(bytes).map_err(|cause| Failure::new(Code::Passphrase, cause.to_string()))
}
