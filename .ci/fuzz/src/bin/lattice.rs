//! The decoder and the verifier of `lattice`.
#![no_main]

use std::sync::LazyLock;

use ringseal_fuzz::Frozen;

static FROZEN: LazyLock<Frozen> = LazyLock::new(|| Frozen::load("lattice-1"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| FROZEN.check(input));
