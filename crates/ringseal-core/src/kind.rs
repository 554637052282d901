//! What a file holds, and how it is written down.

use std::fmt;

/// How a file is written. Each form converts to the others without loss.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
        match self {
            Self::Json => "json",
            Self::Binary => "binary",
            Self::Armor => "armor",
        }
    }
}

/// What one of ringseal's files holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
    /// An election: its questions, voters and trustees.
    Election,
    /// One voter's answers in an election.
    Ballot,
    /// The ballots of an election that has closed.
    BallotBox,
    /// The key to which ballots are sealed for one trustee.
    TrusteePublicKey,
    /// A trustee's secret key, plain or encrypted.
    TrusteeSecretKey,
    /// A trustee's consent that one ballot box be opened.
    Release,
    /// What one shard of an election's close or count found.
    ElectionPart,
}

/// No file with a secret in it is larger.
pub(crate) const MAX_KEY_FILE_LEN: usize = 64 << 10;

/// More than any form of a secret key takes, so that its buffer never moves and leaves a copy.
pub(crate) const SECRET_FILE_CAPACITY: usize = 1024;

impl Kind {
    /// As in a JSON file's `type`.
    pub fn name(self) -> &'static str {
        match self {
            Self::PublicKey => "public-key",
            Self::SecretKey => "secret-key",
            Self::Ring => "ring",
            Self::Signature => "signature",
            Self::SignedMessage => "signed-message",
            Self::Claim => "claim",
            Self::TallyPart => "tally-part",
            Self::TallyReport => "tally-report",
            Self::Election => "election",
            Self::Ballot => "ballot",
            Self::BallotBox => "ballot-box",
            Self::TrusteePublicKey => "trustee-public-key",
            Self::TrusteeSecretKey => "trustee-secret-key",
            Self::Release => "release",
            Self::ElectionPart => "election-part",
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
            Self::TrusteePublicKey | Self::TrusteeSecretKey | Self::Release => {
                MAX_KEY_FILE_LEN as u64
            }
            Self::Ballot => 16 << 20,
            Self::Election | Self::ElectionPart => 16 << 30,
            Self::BallotBox => 1 << 40,
        }
    }

    /// Whether it is one of the files that `ringseal-election` reads.
    pub fn belongs_to_elections(self) -> bool {
        use Kind::*;
        matches!(self, Election | Ballot | BallotBox | ElectionPart)
            || matches!(self, TrusteePublicKey | TrusteeSecretKey | Release)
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
            Self::ElectionPart => f.write_str("part of an election's count"),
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
