//! Values outside their group or range, and second encodings of valid ones.

use blstrs::{Fp, Fp12, Gt};

use super::*;
use crate::{
    Error,
    slots::decode_key,
    testing::*,
    wire::{G1_LEN, GT_LEN},
};

/// Finds a proof that meets all of the verifier's equations, and sees the decoder refuse it.
#[track_caller]
fn assert_only_the_decoder_refuses(cheat: impl Fn(Forger) -> Proof) {
    let setting = Setting::new();
    let (summary, subject) = (&setting.summary, setting.subject());
    let proof = (0..64)
        .map(|attempt| cheat(setting.member(attempt)))
        .find(|proof| proof.verify(summary, &subject).is_ok())
        .expect("the small-order part cancels in at least a third of attempts");
    assert_eq!(setting.verify(&proof), Err(Invalid::Format));
}

#[test]
fn a_tag_with_a_small_order_part_is_refused() {
    assert_only_the_decoder_refuses(|forger| {
        let mut tag = forger.tag();
        taint(&mut tag);
        forger.finish_with_tag(forger.membership(), tag)
    });
}

#[test]
fn a_mask_with_a_small_order_part_is_refused() {
    assert_only_the_decoder_refuses(|mut forger| {
        taint(&mut forger.announcement.mask);
        forger.sign()
    });
}

#[test]
fn a_commitment_with_a_small_order_part_is_refused() {
    assert_only_the_decoder_refuses(|mut forger| {
        taint(&mut forger.announcement.commitment);
        forger.sign()
    });
}

#[test]
fn a_last_point_with_a_small_order_part_is_refused() {
    assert_only_the_decoder_refuses(|forger| {
        let mut membership = forger.membership();
        taint(&mut membership.argument.last.u[1]);
        forger.finish(membership)
    });
}

#[test]
fn a_target_element_with_a_part_of_order_two_is_refused() {
    assert_only_the_decoder_refuses(|forger| {
        let long = forger.respond(&[forger.total()]);
        let minus_one = Gt::from(-Fp12::ONE);
        forger.finish(forger.shorten(&long, |head| head.challenges += minus_one))
    });
}

/// The lengths of a proof's values, in order. Each kind has a length of its own.
fn layout() -> Vec<usize> {
    let rounds = SLOTS.ilog2() as usize;
    [
        &[G1_LEN, G1_LEN, SCALAR_LEN, GT_LEN][..],
        &vec![GT_LEN; 10 * rounds],
        &[G1_LEN, G1_LEN, G2_LEN],
        &[G1_LEN, G1_LEN, G1_LEN, SCALAR_LEN, SCALAR_LEN],
    ]
    .concat()
}

#[track_caller]
fn assert_each_refused(expected: Invalid, substitutes: fn(&[u8]) -> Vec<Vec<u8>>) {
    let setting = Setting::new();
    for (at, altered) in alterations(&vectors::vector("proof"), &layout(), substitutes) {
        assert_eq!(setting.verify_bytes(&altered), Err(expected), "at {at}");
    }
}

#[test]
fn every_value_of_a_proof_matters() {
    assert_each_refused(Invalid::Challenge, others_of_its_group);
}

/// A member can make a tag proof for any bytes, so here the membership proof alone must refuse.
#[test]
fn every_value_of_a_membership_proof_matters_under_a_fresh_tag_proof() {
    let setting = Setting::new();
    let forger = setting.member(0);
    let (honest, mut start) = (forger.membership().encode(), 0);
    for len in layout() {
        if start < honest.len() {
            let mut altered = honest.clone();
            altered[start..][..len]
                .copy_from_slice(&others_of_its_group(&honest[start..][..len])[0]);
            let membership = Membership::decode_rounds(&altered, setting.summary.rounds);
            setting.assert_refused(&forger.finish(membership.unwrap()));
        }
        start += len;
    }
}

#[test]
fn every_value_of_a_proof_is_held_to_its_group() {
    assert_each_refused(Invalid::Format, strangers_to_its_group);
}

#[test]
fn no_value_of_a_proof_has_a_second_encoding() {
    assert_each_refused(Invalid::Format, second_encodings);
}

#[test]
fn a_key_has_one_encoding() {
    // `x + p` must fit below the three flag bits.
    let keys = (0..=u8::MAX).map(|i| SecretKey::from_seed(&[i; 32]).public_key());
    let mut key = { keys }.find(|key| key[0] & 0x1f < 5).unwrap();
    key.reverse();
    let mut unreduced = plus(&key, &Fp::char());
    unreduced.reverse();
    let refusal = decode_key(&unreduced);
    assert!(matches!(refusal, Err(Error::BadKey(_))));
}

#[test]
fn a_key_outside_the_subgroup_is_refused() {
    let mut tainted = Setting::new().keys()[0].to_affine();
    taint(&mut tainted);
    for point in [tainted, stray_g1(), G1Affine::default()] {
        let refusal = decode_key(&point.encode());
        assert!(matches!(refusal, Err(Error::BadKey(_))), "{point}");
    }
}

#[test]
fn prepared_data_outside_the_subgroup_is_refused() {
    let mut summary = Setting::new().summary;
    summary.keys += stray_gt();
    let mut bytes = vectors::vector("prepared ring");
    let stray = summary.encode();
    bytes[..stray.len()].copy_from_slice(&stray);
    let refusal = Ring::from_trusted_bytes(&bytes).err().unwrap();
    assert!(refusal.to_string().ends_with("is damaged"), "{refusal}");
}
