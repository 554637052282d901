//! A changed ballot beside the true one. It stops no close, and never gets into the box.
#![no_main]

use std::sync::LazyLock;

use ringseal_election::{BallotFile, Rejection};
use ringseal_fuzz::{
    changed,
    election::{SEALED, frozen, show},
};

static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| frozen("ballots/sealed-3"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let file = changed(&FILE, input);
    let is_same = file == *FILE;
    let files = [
        BallotFile::new("a", FILE.clone()),
        BallotFile::new("b", file),
    ];
    let closed = SEALED.close(&files).unwrap();
    let [left_out] = closed.left_out() else {
        panic!("{closed}")
    };
    assert_eq!(left_out.file.as_str(), "b");
    assert_eq!(left_out.reason == Rejection::Copy, is_same);
    show(&closed);
});
