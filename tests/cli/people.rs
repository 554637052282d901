//! Rings of people: `--people`, `ring check` and `ring diff`.

mod diff;
mod mail;
mod sheets;
mod vouchers;

use serde_json::Value;

use crate::harness::*;

/// The names in a ring, sorted.
fn names(dir: &Dir, ring: &str) -> Vec<String> {
    let listed = dir.ok(&format!("ringseal ring list --json {ring}")).lines();
    let mut names: Vec<String> = serde_json::from_value(column(&listed, "name")).unwrap();
    names.sort();
    names
}

/// Expects exit 2 with exactly these errors, in any order, and no ring.
#[track_caller]
fn stops(dir: &Dir, command: &str, errors: &[&str]) -> Run {
    let run = dir.exits(2, &format!("{command} -o refused.ring --json"));
    let found = column(&run.lines(), "error");
    let mut found: Vec<_> = found
        .as_array()
        .unwrap()
        .iter()
        .map(Value::as_str)
        .collect();
    let mut errors: Vec<_> = errors.iter().copied().map(Some).collect();
    found.sort();
    errors.sort();
    assert_eq!(found, errors, "{run:#?}");
    assert!(!dir.exists("refused.ring"));
    run
}

/// Keys for ann, ben, cy and spare.
fn club() -> Dir {
    let dir = Dir::empty();
    dir.ok("for name in ann ben cy spare; do ringseal keygen -q $name; done");
    dir
}
