//! The decoders and the verifiers of `clsag` and `lsag`.
#![no_main]

use std::sync::LazyLock;

use ringseal_fuzz::Frozen;

static FROZEN: LazyLock<[Frozen; 2]> = LazyLock::new(|| ["clsag-1", "lsag-1"].map(Frozen::load));

libfuzzer_sys::fuzz_target!(|input: &[u8]| FROZEN.iter().for_each(|frozen| frozen.check(input)));
