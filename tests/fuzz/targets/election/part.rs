//! A part of a close or a count. A merge trusts it, but nothing in it may cause a panic.

use ringseal_election::{Closed, ElectionPart, Results};

use super::{SEALED, SHUFFLED, report, show};

pub fn check(input: &[u8]) {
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
}
