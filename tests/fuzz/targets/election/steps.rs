//! A box with a shuffle, a skip and another shuffle. A change passes only if it cuts off whole steps.

use std::sync::LazyLock;

use ringseal_core::SecretKey;
use ringseal_election::BallotBox;

use super::{SHUFFLED, frozen, show};
use crate::targets::changed;

static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| frozen("shuffled/final.box"));
static VOTER: LazyLock<SecretKey> =
    LazyLock::new(|| SecretKey::from_bytes(&frozen("shuffled/voter.key")).unwrap());

pub fn check(input: &[u8]) {
    let file = changed(&FILE, input);
    let Ok(ballot_box) = BallotBox::from_bytes(&file).inspect_err(show) else {
        return;
    };
    show(&ballot_box);
    let digests = [ballot_box.digest()];
    let checked = SHUFFLED.check_box(&ballot_box, &digests);
    assert_eq!(checked.inspect_err(show).is_ok(), FILE.starts_with(&file));
    if let Ok(followed) = (SHUFFLED.follow(&ballot_box, &digests, &VOTER)).inspect_err(show) {
        assert!(followed.complaint().is_none(), "{followed}");
    }
}
