//! Fuzzes the target that `FUZZ_TARGET` names. Without one, it lists each with its seeds.
#![no_main]

#[path = "../../../tests/fuzz/targets/mod.rs"]
mod targets;

use std::{env, process, sync::LazyLock};

use targets::TARGETS;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

static CHECK: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let Ok(wanted) = env::var("FUZZ_TARGET") else {
        for (name, _, seeds) in TARGETS {
            println!("{name} {}", seeds.join(" "));
        }
        process::exit(0);
    };
    let target = TARGETS.iter().find(|(name, ..)| *name == wanted);
    target.expect("a target's name").1
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&CHECK), |input: &[u8]| CHECK(input));
