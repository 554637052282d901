//! A part of a close or a count. A merge trusts it, but nothing in it may cause a panic.
#![no_main]

use ringseal_election::{Closed, ElectionPart, Results};
use ringseal_fuzz::election::{SEALED, SHUFFLED, report, show};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let parts = || [ElectionPart::from_bytes(input).map(|part| ("part".into(), part))];
    for election in [&SEALED, &SHUFFLED] {
        match Results::merge(election, parts()) {
            Ok(count) => report(&count),
            Err(cause) => show(&cause),
        }
        match Closed::merge(election, parts()) {
            Ok(closed) => show(&closed),
            Err(cause) => show(&cause),
        }
    }
});
