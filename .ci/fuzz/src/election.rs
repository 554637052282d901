//! What the election's targets share: the frozen files.

use std::{fmt::Display, fs, sync::LazyLock};

use ringseal_core::{Kind, Source, extend::read_binary};
use ringseal_election::{BallotBox, Election, Results, kinds};

pub static OPEN: LazyLock<Election> = LazyLock::new(|| election("1/open.election"));
pub static SEALED: LazyLock<Election> = LazyLock::new(|| election("1/sealed.election"));
pub static SHUFFLED: LazyLock<Election> = LazyLock::new(|| election("shuffled/election"));

fn election(name: &str) -> Election {
    Election::from_bytes(&frozen(name)).unwrap()
}

pub fn ballot_box(name: &str) -> BallotBox {
    BallotBox::from_bytes(&frozen(name)).unwrap()
}

pub fn frozen(name: &str) -> Vec<u8> {
    let root = env!("CARGO_MANIFEST_DIR");
    fs::read(format!(
        "{root}/../../crates/ringseal-election/tests/frozen/{name}"
    ))
    .unwrap()
}

/// The binary form, since a change to armour would stop at its checksum.
pub fn unarmoured(name: &str, kind: Kind) -> Vec<u8> {
    kinds::define();
    let file = frozen(name);
    let binary = read_binary(Source::bytes(&file).unwrap(), kind, u64::MAX);
    binary.unwrap().to_vec()
}

/// No text from a file may act on a terminal.
pub fn show(shown: &impl Display) {
    let text = shown.to_string();
    assert!(
        !text.contains(|c: char| c.is_control() && c != '\n'),
        "{text:?}"
    );
}

pub fn report(count: &Results) {
    show(count);
    serde_json::to_string(count).unwrap();
    assert!(count.html().trim_end().ends_with("</html>"));
}
