//! The decoder and the verifier of `compact`.
#![no_main]

use std::sync::LazyLock;

use ringseal_fuzz::Frozen;

static FROZEN: LazyLock<Frozen> = LazyLock::new(|| Frozen::load("compact-1"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| FROZEN.check(input));
