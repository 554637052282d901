//! OpenSSH's Ed25519 keys, which are keys of the curve schemes as they stand.

mod list;
mod private;

pub use list::{KeyList, Line, LineFault, ListedKey};
pub use private::OpenSshKey;

use crate::{
    document::{Form, Kind},
    text,
};

const ED25519: &str = "ssh-ed25519";

/// The kind of key in a file that starts with `start`, if it looks like one of OpenSSH's.
pub fn detect_openssh(start: &[u8]) -> Option<Kind> {
    if Form::of(start) == Form::Binary || text::could_be_json(start) {
        return None;
    }
    let holds = |word| text::contains_ascii(start, word);
    if holds("PRIVATE KEY-----") {
        return Some(Kind::SecretKey);
    }
    let marks = ["ssh-", "ecdsa-sha2-", list::RFC_4716];
    marks.into_iter().any(holds).then_some(Kind::PublicKey)
}
