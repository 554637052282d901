//! A release. Only the true one makes up the threshold.

use std::sync::LazyLock;

use ringseal_election::{Release, Releases, kinds};

use super::{SEALED, frozen, show, unarmoured};
use crate::targets::changed;

static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| unarmoured("1/ann.release", kinds::RELEASE));
static OTHER: LazyLock<Release> =
    LazyLock::new(|| Release::from_bytes(&frozen("1/ben.release")).unwrap());

pub fn check(input: &[u8]) {
    let file = changed(&FILE, input);
    let releases = Release::from_bytes(&file).and_then(|release| {
        let both = [("ann", release), ("ben", OTHER.clone())];
        Releases::new(&SEALED, OTHER.ballot_box(), both)
    });
    assert_eq!(releases.inspect_err(show).is_ok(), file == *FILE);
}
