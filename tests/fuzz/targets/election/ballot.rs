//! A changed ballot beside the true one. It stops no close, and never gets into the box.

use std::sync::LazyLock;

use ringseal_election::{BallotFile, Rejection, kinds};

use super::{SEALED, SHUFFLED, show, unarmoured};
use crate::targets::changed;

static FILES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    ["1/ballots/sealed-3", "shuffled/later.ballot"].map(|name| unarmoured(name, kinds::BALLOT))
});

pub fn check(input: &[u8]) {
    for (election, valid) in [&SEALED, &SHUFFLED].into_iter().zip(&*FILES) {
        let file = changed(valid, input);
        let is_same = file == *valid;
        let files = [
            BallotFile::new("a", valid.clone()),
            BallotFile::new("b", file),
        ];
        let closed = election.close(&files).unwrap();
        let [left_out] = closed.left_out() else {
            panic!("{closed}")
        };
        assert_eq!(left_out.file.as_str(), "b");
        assert_eq!(left_out.reason == Rejection::Copy, is_same);
        show(&closed);
    }
}
