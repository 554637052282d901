//! The election's targets, and the frozen files that they share.

pub mod answers;
pub mod ballot;
pub mod ballot_box;
pub mod complaint;
pub mod description;
pub mod file;
pub mod part;
pub mod release;
pub mod steps;
pub mod trustee;

use std::sync::LazyLock;

use ringseal_core::{Kind, Source, extend::read_binary};
use ringseal_election::{BallotBox, Election, Results, kinds};

use super::{read, show};

static OPEN: LazyLock<Election> = LazyLock::new(|| election("1/open.election"));
static SEALED: LazyLock<Election> = LazyLock::new(|| election("1/sealed.election"));
static SHUFFLED: LazyLock<Election> = LazyLock::new(|| election("shuffled/election"));

fn election(name: &str) -> Election {
    Election::from_bytes(&frozen(name)).unwrap()
}

fn ballot_box(name: &str) -> BallotBox {
    BallotBox::from_bytes(&frozen(name)).unwrap()
}

fn frozen(name: &str) -> Vec<u8> {
    read(format!("crates/ringseal-election/tests/frozen/{name}"))
}

/// The binary form, since a change to armour would stop at its checksum.
fn unarmoured(name: &str, kind: Kind) -> Vec<u8> {
    kinds::define();
    let file = frozen(name);
    let binary = read_binary(Source::bytes(&file).unwrap(), kind, u64::MAX);
    binary.unwrap().to_vec()
}

fn report(count: &Results) {
    show(count);
    serde_json::to_string(count).unwrap();
    assert!(count.html().trim_end().ends_with("</html>"));
}
