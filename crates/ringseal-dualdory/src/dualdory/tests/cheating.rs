//! Each cheat meets every check of the verifier but one.

use blstrs::Gt;
use group::Group;

use super::*;
use crate::{
    argument,
    dualdory::{
        arguments::Arguments,
        tag::{draw_challenge, tag_base},
    },
};

#[test]
fn the_forger_is_accepted_when_she_does_not_cheat() {
    let setting = Setting::new();
    assert!(setting.verify(&setting.member(0).sign()).is_ok());
}

#[test]
fn first_argument_refuses_challenges_that_open_no_key() {
    let setting = Setting::new();
    setting.assert_refused(&setting.outsider().sign());
}

#[test]
fn first_argument_refuses_a_key_swapped_into_the_ring() {
    let setting = Setting::new();
    let mut forger = setting.outsider();
    forger.keys[0] = G1::generator() * forger.opening[0];
    setting.assert_refused(&forger.sign());
}

#[test]
fn second_argument_refuses_challenges_that_miss_the_total() {
    let setting = Setting::new();
    setting.assert_refused(&setting.outsider().sign_with(&[]));
}

#[test]
fn second_argument_refuses_a_vector_scaled_to_reach_the_total() {
    let setting = Setting::new();
    let forger = setting.member(0);
    let long = forger.respond(&[Scalar::ONE]);
    let head = Head::new(&setting.generators, &long, &Work::serial());
    let mut transcript = start_transcript(&setting.summary);
    let total = head.absorb(&mut transcript);
    let commitment = forger.announcement.commitment;
    let vectors = [
        forger.keys.iter().map(|key| commitment - key).collect(),
        vec![G1::generator() * total; SLOTS],
    ];
    let argument = Arguments::prove(
        transcript,
        &setting.generators,
        vectors,
        &long.challenges,
        &Work::serial(),
    );
    setting.assert_refused(&forger.finish(Membership { head, argument }));
}

#[test]
fn the_arguments_refuse_challenges_other_than_those_committed() {
    let setting = Setting::new();
    let forger = setting.member(0);
    let long = forger.respond(&[forger.total()]);
    let membership = forger.shorten(&long, |head| head.challenges += Gt::generator());
    setting.assert_refused(&forger.finish(membership));
}

/// If the two equations were added with no random weight, one key would yield any tag.
#[test]
fn an_error_in_one_argument_cannot_cancel_one_in_the_other() {
    let setting = Setting::new();
    let forger = setting.forger(setting.secrets[0] + Scalar::ONE, 0);
    setting
        .assert_refused(&forger.sign_with(&[forger.total() * Scalar::from(2).invert().unwrap()]));
}

#[test]
fn padding_is_not_the_key_zero() {
    let setting = Setting::new();
    // With the identity as padding, these challenges would open twice a member's key.
    let forger = setting.forger(setting.secrets[0].double(), 0);
    let (total, zero) = (forger.total(), Scalar::ZERO);
    setting.assert_refused(&forger.sign_with(&[total.double(), zero, zero, -total]));
}

#[test]
fn the_mask_cannot_be_chosen_after_the_total() {
    let setting = Setting::new();
    let mut forger = setting.outsider();
    let total = forger.total();
    let excess = (G1::generator() * forger.opening[0] - forger.keys[0]) * total;
    forger.announcement.mask = (forger.announcement.mask - excess).to_affine();
    setting.assert_refused(&forger.sign_with(&[total]));
}

#[test]
fn tag_proof_refuses_a_tag_of_another_secret() {
    let setting = Setting::new();
    let forger = setting.member(0);
    setting.assert_refused(&forger.finish_with_tag(forger.membership(), setting.outsider().tag()));
}

#[test]
fn tag_proof_refuses_an_outsider_who_copies_a_membership_proof() {
    let setting = Setting::new();
    setting.assert_refused(&setting.outsider().finish(setting.member(0).membership()));
}

#[test]
fn the_tag_cannot_be_chosen_after_its_challenge() {
    let setting = Setting::new();
    let (forger, subject) = (setting.member(0), setting.subject());
    let membership = forger.membership();
    let (base, nonces) = (tag_base(&subject.scope), [3, 4].map(Scalar::from));
    let masks = [base.to_affine(), sum_published(&pedersen_bases(), &nonces)];
    let transcript = forger.transcript_after(&membership);
    let challenge = draw_challenge(&transcript, &subject, &forger.tag(), &masks);
    let responses = [0, 1].map(|i| nonces[i] + challenge * forger.opening[i]);
    let tag = TagProof {
        tag: ((base * responses[0] - masks[0]) * challenge.invert().unwrap()).to_affine(),
        masks,
        responses,
    };
    setting.assert_refused(&Proof { membership, tag });
}

/// Anyone can scale the last points so that their pairing stays the same, with or without the shift
/// by a last `β` that did not depend on them.
#[test]
fn the_last_points_cannot_be_rescaled() {
    let setting = Setting::new();
    let forger = setting.member(0);
    let honest = forger.membership();
    let mut transcript = start_transcript(&setting.summary);
    honest.head.absorb(&mut transcript);
    for round in &honest.argument.rounds {
        argument::draw_beta(&mut transcript, &round.halves);
        argument::draw_alpha(&mut transcript, &round.cross);
    }
    let (beta, first) = (
        transcript.challenge("beta"),
        Generators::new(1, &Work::serial()),
    );
    for times in [0, 2].map(Scalar::from) {
        let mut membership = honest.clone();
        let last = &mut membership.argument.last;
        last.u = last
            .u
            .map(|u| (-u - first.g1[0] * (times * beta.value)).to_affine());
        last.v = (-last.v - first.g2[0] * (times * beta.inverse)).to_affine();
        setting.assert_refused(&forger.finish(membership));
    }
}
