//! Replays the fuzz targets' seeds. `.ci/fuzz/run` fuzzes from them.

mod targets;

use std::{fs, path::Path};

use rayon::prelude::*;
use targets::{TARGETS, in_repository};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn replay(check: fn(&[u8]), path: &Path) {
    if path.metadata().unwrap().is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries.for_each(|entry| replay(check, &entry.unwrap().path()));
    }
    let input = fs::read(path).unwrap();
    let outcome = std::panic::catch_unwind(|| check(&input));
    assert!(outcome.is_ok(), "the seed is {}", path.display());
}

#[test]
fn no_seed_fails_its_target() {
    TARGETS.par_iter().for_each(|(_, check, seeds)| {
        for folder in *seeds {
            replay(*check, &in_repository(folder));
        }
    });
}
