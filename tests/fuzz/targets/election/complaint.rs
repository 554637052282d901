//! A complaint. Only the true one blames a trustee, and only in the box that she cheated in.

use std::sync::LazyLock;

use ringseal_core::WarningCode;
use ringseal_election::{BallotBox, Complaint, kinds};

use super::{SHUFFLED, ballot_box, show, unarmoured};
use crate::targets::changed;

static FILE: LazyLock<Vec<u8>> =
    LazyLock::new(|| unarmoured("shuffled/true.complaint", kinds::COMPLAINT));
static BOXES: LazyLock<[BallotBox; 2]> =
    LazyLock::new(|| ["shuffled/cheated.box", "shuffled/final.box"].map(ballot_box));

pub fn check(input: &[u8]) {
    let file = changed(&FILE, input);
    let Ok(complaint) = Complaint::from_bytes(&file).inspect_err(show) else {
        return;
    };
    let blames = BOXES.each_ref().map(|ballot_box| {
        let mut checked = SHUFFLED
            .check_box(ballot_box, &[ballot_box.digest()])
            .unwrap();
        (checked.hear(&complaint).inspect_err(show))
            .is_ok_and(|verdict| verdict.code == WarningCode::TrueComplaint)
    });
    assert_eq!(blames, [file == *FILE, false]);
}
