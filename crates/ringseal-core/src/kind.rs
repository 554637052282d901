//! What a file holds, and how it is written down.

use std::{fmt, sync::RwLock};

/// How a file is written. Each form converts to the others without loss.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize, strum::EnumString, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Form {
    /// A JSON object.
    Json,
    /// The smallest form, and the only one in which a ring is streamed.
    Binary,
    /// Short lines of base64 that survive mail, chat and web forms.
    Armor,
}

impl Form {
    /// Every form.
    pub const ALL: &[Self] = &[Self::Json, Self::Binary, Self::Armor];

    /// As in `--format`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What one of ringseal's files holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// A member's public key.
    PublicKey,
    /// A member's secret key, plain or encrypted.
    SecretKey,
    /// A ring, plain or prepared.
    Ring,
    /// A signature without its message.
    Signature,
    /// A signature with its message attached.
    SignedMessage,
    /// A signer's proof that a signature is hers.
    Claim,
    /// What one shard of a tally found.
    TallyPart,
    /// The result of a tally, as JSON.
    TallyReport,
    /// A kind that another crate [defines](crate::extend::define_kinds).
    Other(&'static OtherKind),
}

/// A kind of file that another crate reads.
#[derive(Debug, PartialEq, Eq)]
pub struct OtherKind {
    /// As in a JSON file's `type`. In capitals it is the label of its armour.
    pub name: &'static str,
    /// What a message calls such a file, without an article.
    pub noun: &'static str,
    /// The bytes that may follow the magic in its binary form, above 8. None if it is only JSON.
    pub codes: &'static [u8],
    /// The newest version of its binary form. A reader takes every version from 1 up to this.
    pub version: u8,
    /// The most bytes that it may have, in any form.
    pub max_file_len: u64,
    /// Whether it is cast in a vote, so that a hidden one must not go unnoticed.
    pub is_cast: bool,
}

static OTHER_KINDS: RwLock<Vec<Kind>> = RwLock::new(Vec::new());

/// Has every reader in this process know these kinds, so that it finds them in a mail, and names one
/// that is given in place of another file. A second call with the same kinds does nothing.
pub fn define_kinds(kinds: &[Kind]) {
    let mut known = OTHER_KINDS.write().expect("never poisoned");
    known.retain(|kind| !kinds.contains(kind));
    known.extend(kinds);
}

/// The kinds that other crates have defined.
pub(crate) fn other_kinds() -> impl Iterator<Item = &'static OtherKind> {
    let known = OTHER_KINDS.read().expect("never poisoned").clone();
    known.into_iter().filter_map(|kind| match kind {
        Kind::Other(other) => Some(other),
        _ => None,
    })
}

/// No file with a secret in it is larger.
pub(crate) const MAX_KEY_FILE_LEN: usize = 64 << 10;

/// More than any form of a secret key takes, so that its buffer never moves and leaves a copy.
pub(crate) const SECRET_FILE_CAPACITY: usize = 1024;

impl Kind {
    /// As in a JSON file's `type`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Other(other) => other.name,
            own => own.into(),
        }
    }

    /// The form in which a key, ring, signature or claim is written unless another is asked for.
    pub fn default_form(self) -> Form {
        match self {
            Self::Ring => Form::Binary,
            Self::SignedMessage => Form::Armor,
            _ => Form::Json,
        }
    }

    /// The most bytes that a file of this kind may have, in any form.
    pub fn max_file_len(self) -> u64 {
        match self {
            Self::PublicKey | Self::SecretKey => MAX_KEY_FILE_LEN as u64,
            Self::Signature | Self::SignedMessage | Self::Claim => 16 << 20,
            // The largest ring fits, even as indented JSON in UTF-16.
            Self::Ring | Self::TallyPart | Self::TallyReport => 16 << 30,
            Self::Other(other) => other.max_file_len,
        }
    }

    /// Whether a file of this kind serves where `wanted` is asked for.
    pub(crate) fn serves_as(self, wanted: Self) -> bool {
        self == wanted || (self, wanted) == (Self::SignedMessage, Self::Signature)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TallyPart => f.write_str("part of a tally"),
            Self::Other(other) => f.write_str(other.noun),
            _ => f.write_str(&self.name().replace('-', " ")),
        }
    }
}

/// A key file that another tool wrote.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ForeignFile {
    /// One or more of OpenSSH's public keys, a line each.
    OpenSshPublic,
    /// OpenSSH's private key.
    OpenSshSecret,
    /// A public key or a certificate in PEM or DER, as OpenSSL writes it.
    PemPublic,
    /// A private key in PEM or DER.
    PemSecret,
    /// PuTTY's `.ppk`.
    PuttySecret,
    /// A format that ringseal knows, and does not read.
    Other(&'static OtherFormat),
}

/// A container or an encoding of keys.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OtherFormat {
    /// What a file in it is, such as `a certificate request`.
    pub name: &'static str,
    /// How to get a key that ringseal reads.
    pub way_out: &'static str,
    pub(crate) is_secret: bool,
}

impl OtherFormat {
    pub(crate) fn refusal(&self) -> String {
        format!("this is {}: {}", self.name, self.way_out)
    }
}

impl ForeignFile {
    /// Whether it holds a secret.
    pub fn is_secret(self) -> bool {
        match self {
            Self::OpenSshPublic | Self::PemPublic => false,
            Self::OpenSshSecret | Self::PemSecret | Self::PuttySecret => true,
            Self::Other(format) => format.is_secret,
        }
    }
}

impl fmt::Display for ForeignFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OpenSshPublic => "an OpenSSH public key",
            Self::OpenSshSecret => "an OpenSSH secret key",
            Self::PemPublic => "a public key or a certificate in PEM or DER",
            Self::PemSecret => "a secret key in PEM or DER",
            Self::PuttySecret => "a PuTTY secret key (.ppk)",
            Self::Other(format) => format.name,
        })
    }
}
