//! The kinds of file that an election has.

use std::sync::Once;

use ringseal_core::{
    Kind,
    extend::{OtherKind, define_kinds},
};

/// The byte after the magic.
#[derive(Clone, Copy)]
pub(crate) enum Code {
    Election = 9,
    Ballot = 10,
    BallotBox = 11,
    TrusteePublicKey = 12,
    TrusteeSecretKey = 13,
    EncryptedTrusteeKey = 14,
    Release = 15,
    Complaint = 16,
}

/// An election: its questions, voters and trustees.
pub const ELECTION: Kind = Kind::Other(&OtherKind {
    name: "election",
    noun: "election",
    codes: &[Code::Election as u8],
    version: 2,
    max_file_len: 16 << 30,
    is_cast: false,
});

/// One voter's answers.
pub const BALLOT: Kind = Kind::Other(&OtherKind {
    name: "ballot",
    noun: "ballot",
    codes: &[Code::Ballot as u8],
    version: 2,
    max_file_len: 16 << 20,
    is_cast: true,
});

/// The ballots of an election that has closed.
pub const BALLOT_BOX: Kind = Kind::Other(&OtherKind {
    name: "ballot-box",
    noun: "ballot box",
    codes: &[Code::BallotBox as u8],
    version: 2,
    max_file_len: 1 << 40,
    is_cast: false,
});

/// The key to which ballots are sealed for one trustee.
pub const TRUSTEE_PUBLIC_KEY: Kind = Kind::Other(&OtherKind {
    name: "trustee-public-key",
    noun: "trustee public key",
    codes: &[Code::TrusteePublicKey as u8],
    version: 2,
    max_file_len: 64 << 10,
    is_cast: false,
});

/// A trustee's secret key, plain or encrypted.
pub const TRUSTEE_SECRET_KEY: Kind = Kind::Other(&OtherKind {
    name: "trustee-secret-key",
    noun: "trustee secret key",
    codes: &[
        Code::TrusteeSecretKey as u8,
        Code::EncryptedTrusteeKey as u8,
    ],
    version: 2,
    max_file_len: 64 << 10,
    is_cast: false,
});

/// A trustee's consent that one ballot box be opened.
pub const RELEASE: Kind = Kind::Other(&OtherKind {
    name: "release",
    noun: "release",
    codes: &[Code::Release as u8],
    version: 1,
    max_file_len: 64 << 10,
    is_cast: false,
});

/// A voter's proof that a trustee lost her paper.
pub const COMPLAINT: Kind = Kind::Other(&OtherKind {
    name: "complaint",
    noun: "complaint",
    codes: &[Code::Complaint as u8],
    version: 1,
    max_file_len: 64 << 10,
    is_cast: false,
});

/// What one shard of a close or a count found.
pub const PART: Kind = Kind::Other(&OtherKind {
    name: "election-part",
    noun: "part of an election's count",
    codes: &[],
    version: 1,
    max_file_len: 16 << 30,
    is_cast: false,
});

/// Has `ringseal-core` know these kinds. This crate's readers call it. A program calls it at its start,
/// so that one given in place of a key or a signature is named too.
pub fn define() {
    static DEFINED: Once = Once::new();
    DEFINED.call_once(|| {
        define_kinds(&[
            ELECTION,
            BALLOT,
            BALLOT_BOX,
            TRUSTEE_PUBLIC_KEY,
            TRUSTEE_SECRET_KEY,
            RELEASE,
            COMPLAINT,
            PART,
        ])
    });
}
