//! A box. No change passes its digests, and with new digests no changed ballot is counted.

use std::sync::LazyLock;

use ringseal_election::{BallotBox, Result, Results};

use super::{OPEN, frozen, report, show};
use crate::targets::changed;

/// It has two ballots of one length.
static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| frozen("1/open.box"));
const INDEX_END: usize = 46 + 2 * 36;
const BALLOTS: usize = INDEX_END + 32;

fn count(file: &[u8]) -> Result<Results> {
    OPEN.count(&BallotBox::from_bytes(file)?, None)
}

pub fn check(input: &[u8]) {
    let mut file = changed(&FILE, input);
    assert_eq!(count(&file).inspect_err(show).is_ok(), file == *FILE);

    file.resize(FILE.len(), 0);
    let (start, ballots) = file.split_at_mut(BALLOTS);
    let (len, mut unchanged) = (ballots.len() / 2, 0);
    for (entry, ballot) in start[46..].chunks_mut(36).zip(ballots.chunks(len)) {
        entry[4..].copy_from_slice(&blake3::derive_key("ringseal-1 election ballot", ballot));
        unchanged += usize::from(FILE[BALLOTS..].chunks(len).any(|old| old == ballot));
    }
    let digest = blake3::derive_key("ringseal-1 election box", &start[10..INDEX_END]);
    start[INDEX_END..].copy_from_slice(&digest);
    if let Ok(count) = count(&file).inspect_err(show) {
        assert!(count.counted() <= unchanged && count.counted() + count.invalid() == 2);
        report(&count);
    }
}
