//! What the election's targets share: the frozen files.

use std::{fmt::Display, fs, sync::LazyLock};

use ringseal_core::{Source, internal::read_binary};
use ringseal_election::{Results, Election};

pub static OPEN: LazyLock<Election> = LazyLock::new(|| election("open.election"));
pub static SEALED: LazyLock<Election> = LazyLock::new(|| election("sealed.election"));

fn election(name: &str) -> Election {
    Election::from_bytes(&frozen(name)).unwrap()
}

/// The binary form, since a change to armour would stop at its checksum.
pub fn frozen(name: &str) -> Vec<u8> {
    let root = env!("CARGO_MANIFEST_DIR");
    let path = format!("{root}/../../crates/ringseal-election/tests/frozen/1/{name}");
    let file = fs::read(path).unwrap();
    let source = Source::bytes(&file).unwrap();
    let kind = source.election_file().unwrap();
    read_binary(source, kind, u64::MAX).unwrap().to_vec()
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
    assert!(count.html().ends_with("</html>\n"));
}
