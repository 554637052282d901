//! From a key file and a passphrase to a seed, and back.

use std::{io, path::Path};

use ringseal_format::internal::{
    Costs, Document, Error as FormatError, Form, KeyType, Kind, OpenSshKey, Passphrase, PublicKey,
    Sealed, Secret, SecretKey, detect_openssh,
};
use ringseal_scheme::internal::{Header, Seed, Signer};

use crate::{
    args::UnlockFlag,
    context::{Context, Need},
    files::Input,
    schemes::SCHEMES,
    ui::{At, Code, Failure, Label, Result, prompt},
};

/// One of the tool's own secret key files, read but not yet decrypted.
pub struct LockedKey {
    pub form: Form,
    label: Label,
    key: SecretKey,
}

impl LockedKey {
    pub fn read(cx: &Context, path: &Path) -> Result<Self> {
        read_key_file(cx, cx.inputs.open(path)?, Self::parse)
    }

    fn parse(bytes: &[u8], label: &Label) -> Result<Self, FormatError> {
        match Document::parse(bytes, SCHEMES)? {
            Document::SecretKey(key) => Ok(Self {
                form: Form::of(bytes),
                label: label.clone(),
                key,
            }),
            other => Err(other.instead_of(Kind::SecretKey)),
        }
    }

    pub fn unlock(self, cx: &Context, flag: &UnlockFlag) -> Result<Key> {
        let SecretKey { key_type, secret } = self.key;
        cx.admit(key_type.scheme.info(), Need::Signatures)?;
        let seed = match secret {
            Secret::Plain(seed) => seed,
            Secret::Sealed(sealed) => decrypt(cx, flag, &self.label, |passphrase| {
                sealed.open(key_type, passphrase)
            })?,
        };
        Ok(Key { key_type, seed })
    }
}

/// The key after `sign -k`. No message shows its path, or its passphrase file's.
pub enum SigningKey {
    Own(Box<LockedKey>),
    OpenSsh(OpenSshKey),
}

impl SigningKey {
    const ROLE: &str = "the key file";
    pub const LABEL: Label = Label::Role(Self::ROLE);

    pub fn read(cx: &Context, path: &Path) -> Result<Self> {
        let input = cx.inputs.open_as(path, Some(Self::ROLE))?;
        read_key_file(cx, input, |bytes, label| match detect_openssh(bytes) {
            Some(Kind::SecretKey) => OpenSshKey::parse(bytes).map(Self::OpenSsh),
            Some(found) => Err(FormatError::WrongKind {
                found,
                wanted: Kind::SecretKey,
            }),
            None => LockedKey::parse(bytes, label).map(|key| Self::Own(key.into())),
        })
    }

    /// Refuses, before any passphrase is asked for, a key that no member of `ring` can have.
    pub fn unlock(self, cx: &Context, flag: &UnlockFlag, ring: &Header) -> Result<Key> {
        let key_type = KeyType::from(ring);
        match self {
            Self::Own(locked) if locked.key.key_type == key_type => locked.unlock(cx, flag),
            Self::OpenSsh(key) if KeyType::of_openssh(ring.scheme) == Some(key_type) => {
                let ask = || decrypt(cx, flag, &Self::LABEL, |passphrase| key.decrypt(passphrase));
                let seed = key.seed().map_or_else(ask, Ok)?;
                Ok(Key { key_type, seed })
            }
            _ => {
                let detail = format!("not a member of the ring, whose keys are {key_type}");
                Err(Failure::new(Code::NotMember, detail).at(Self::LABEL))
            }
        }
    }
}

fn read_key_file<T>(
    cx: &Context,
    input: Input,
    parse: impl FnOnce(&[u8], &Label) -> Result<T, FormatError>,
) -> Result<T> {
    let (label, exposed) = (input.label.clone(), input.others_can_read());
    let key = parse(&input.bytes(Kind::SecretKey)?, &label).at(&label)?;
    warn_if_exposed(cx, &label, exposed);
    Ok(key)
}

pub fn warn_if_exposed(cx: &Context, key: &Label, others_can_read: bool) {
    if others_can_read {
        cx.console.warn(format!(
            "{key} can be read by other users: restrict it with `chmod 600`"
        ));
    }
}

/// Gets the passphrase of the key file `key`, and gives it to `open`.
fn decrypt(
    cx: &Context,
    flag: &UnlockFlag,
    key: &Label,
    open: impl FnOnce(&Passphrase) -> Result<Seed, FormatError>,
) -> Result<Seed> {
    let role = matches!(key, Label::Role(_)).then_some("the passphrase file");
    let passphrase = match &flag.passphrase_file {
        Some(path) => read_passphrase(cx, path, role)?,
        None => {
            let question = format!("Passphrase for {key}: ");
            ask(&question, "give it with --passphrase-file").at(key)?
        }
    };
    let _progress = cx.console.progress("decrypting", 0);
    open(&passphrase).at(key)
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
