//! Values outside their group or range, and second encodings of valid ones.

use super::*;
use crate::{
    testing::*,
    wire::{G1_LEN, GT_LEN},
};

#[track_caller]
fn assert_each_refused(expected: Invalid, substitutes: fn(&[u8]) -> Vec<Vec<u8>>) {
    let round = [&[G1_LEN; 3][..], &[GT_LEN; 6]].concat();
    let layout = [
        &[G1_LEN; 9][..],
        &[SCALAR_LEN; 5],
        &round,
        &round,
        &[G1_LEN, G2_LEN],
    ]
    .concat();
    let setting = Setting::new();
    for (at, altered) in alterations(&setting.sign(1).unwrap(), &layout, substitutes) {
        assert_eq!(setting.verify(&altered), Err(expected), "at {at}");
    }
}

#[test]
fn every_value_of_a_proof_matters() {
    assert_each_refused(Invalid::Challenge, |value| {
        // The first round's `D2L` and `D2R` are the identity already.
        let others = others_of_its_group(value).into_iter();
        others.filter(|other| other != value).collect()
    });
}

#[test]
fn every_value_is_held_to_its_group_and_to_one_encoding() {
    assert_each_refused(Invalid::Format, strangers_to_its_group);
    assert_each_refused(Invalid::Format, second_encodings);
}

#[test]
fn a_proof_has_one_length() {
    let setting = Setting::new();
    let proof = setting.sign(1).unwrap();
    for wrong in [
        &[][..],
        &proof[..proof.len() - 1],
        &[&proof[..], &[0]].concat(),
    ] {
        assert_eq!(setting.verify(wrong), Err(Invalid::Format));
    }
}

/// It would give each key three tags.
#[test]
fn only_the_decoder_refuses_a_tag_with_a_small_order_part() {
    let setting = Setting::new();
    let mut tag = setting.member().tag.to_affine();
    taint(&mut tag);
    let attempts = (0..64).map(|attempt| Forger {
        tag: tag.into(),
        attempt,
        ..setting.member()
    });
    let proof = { attempts.map(|forger| forger.sign()) }
        .find(|proof| setting.failures(proof).is_empty())
        .expect("the small-order part cancels in a third of attempts");
    assert_eq!(setting.verify(&proof.encode()), Err(Invalid::Format));
}
