//! The fuzz targets. Each takes any bytes, and panics on a fault.

mod aggregate;
mod armor;
mod dory;
mod election;
mod files;
mod lists;
mod mail;
mod openssh;
mod people;
mod proofs;

use std::{
    fmt::Display,
    fs,
    path::{Path, PathBuf},
};

/// A name, the check, and the folders of its seeds.
pub type Target = (&'static str, fn(&[u8]), &'static [&'static str]);

/// For the targets whose input is a change to a frozen file: see [`changed`].
const CHANGES: &[&str] = &["tests/fuzz/seeds/changes"];
const FROZEN: &str = "tests/frozen";
const ELECTIONS: &str = "crates/ringseal-election/tests/frozen";

#[rustfmt::skip]
pub const TARGETS: &[Target] = &[
    ("files", files::check, &[FROZEN, ELECTIONS]),
    ("armor", armor::check, &[CHANGES[0], "tests/frozen/lattice-1/pasted"]),
    ("mail", mail::check, &["tests/fuzz/seeds/mail", "crates/ringseal-election/tests/frozen/2"]),
    ("openssh", openssh::check, &["tests/openssh", "tests/other-tools"]),
    ("people", people::check, &["tests/fuzz/seeds/people", "tests/vouchers"]),
    ("lists", lists::check, &["tests/fuzz/seeds/lists", "tests/frozen/lattice-1"]),
    ("election-description", election::description::check, &["tests/fuzz/seeds/description"]),
    ("election-answers", election::answers::check, &["tests/fuzz/seeds/answers", "crates/ringseal-election/tests/frozen/records"]),
    ("election-part", election::part::check, &[ELECTIONS]),
    ("election-file", election::file::check, CHANGES),
    ("election-trustee", election::trustee::check, CHANGES),
    ("election-ballot", election::ballot::check, CHANGES),
    ("election-box", election::ballot_box::check, CHANGES),
    ("election-steps", election::steps::check, CHANGES),
    ("election-complaint", election::complaint::check, CHANGES),
    ("election-release", election::release::check, CHANGES),
    ("lattice", |input| proofs::LATTICE.check(input), CHANGES),
    ("compact", |input| proofs::COMPACT.check(input), CHANGES),
    ("mldsa", |input| proofs::MLDSA.check(input), CHANGES),
    ("curve", |input| proofs::CURVE.iter().for_each(|it| it.check(input)), CHANGES),
    ("dory", dory::check, CHANGES),
    ("dualdory", |input| proofs::DUALDORY.check(input), CHANGES),
    ("lapq", |input| proofs::LAPQ.check(input), CHANGES),
    ("aggregate", aggregate::check, &[CHANGES[0], "crates/ringseal-falcon/tests/foreign"]),
];

pub fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(crate::ROOT).join(path)
}

fn read(path: String) -> Vec<u8> {
    fs::read(in_repository(path)).unwrap()
}

/// Reads `input` as a change to valid bytes, so that short inputs reach deep: three bytes of offset,
/// one that says whether to overwrite, flip bits or cut, and the rest to do it with.
fn changed(valid: &[u8], input: &[u8]) -> Vec<u8> {
    let mut bytes = valid.to_vec();
    if let [a, b, c, how, patch @ ..] = input {
        let start = u32::from_le_bytes([*a, *b, *c, 0]) as usize % (valid.len() + 1);
        let pairs = bytes[start..].iter_mut().zip(patch);
        match how % 8 {
            0 => drop(bytes.splice(start.., patch.iter().copied())),
            1..4 => pairs.for_each(|(byte, new)| *byte = *new),
            _ => pairs.for_each(|(byte, flips)| *byte ^= flips),
        }
    }
    bytes
}

/// No text from a file may act on a terminal.
fn show(shown: &impl Display) {
    let text = shown.to_string();
    assert!(
        !text.contains(|c: char| c.is_control() && c != '\n'),
        "{text:?}"
    );
}
