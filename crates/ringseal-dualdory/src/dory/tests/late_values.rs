//! Each forger solves a check for one value after she has seen the challenge that should bind it.
//! She would succeed if the transcript left that value out.

use blstrs::Gt;

use super::*;
use crate::argument::Challenges;

/// Lets `mend` change the commitment after the challenge.
#[track_caller]
fn assert_bound_by_x(
    forger: &Forger,
    commitment: Commitment,
    mend: impl FnOnce(&mut Commitment, Scalar),
) {
    let (x, setting) = (forger.challenge(&commitment), forger.setting);
    let mut late = forger.respond(commitment);
    mend(&mut late.commitment, x);
    // Under the old challenge, the forgery is perfect.
    assert!(late.opens_the_bits(x) && late.shows_they_are_bits(x));
    assert!(late.shows_the_tag(x, &setting.subject()));
    let scalars = tensor(&late.factors(x));
    assert_eq!(G1::multi_exp(&setting.keys, &scalars), late.key_sum(x));
    let proof = forger.finish(late);
    assert_eq!(setting.verify(&proof.encode()), Err(Invalid::Challenge));
}

#[test]
fn the_tag_cannot_be_chosen_after_x() {
    let setting = Setting::new();
    let forger = setting.member();
    let mut commitment = forger.commit();
    add(&mut commitment.coefficients[0].tag, G1::generator());
    assert_bound_by_x(&forger, commitment, |late, x| {
        add(&mut late.tag, public(inverse(x.square())));
    });
}

#[test]
fn no_coefficient_can_be_chosen_after_x() {
    let setting = Setting::new();
    let (outsider, mut liar) = (setting.outsider(), setting.member());
    liar.tag += G1::generator();
    for k in 0..2 {
        let rest = |x: Scalar| x.pow_vartime([2 - k as u64]);
        assert_bound_by_x(&outsider, outsider.commit(), |late, x| {
            let missing = setting.keys[1] - public(outsider.secret);
            add(&mut late.coefficients[k].keys, missing * rest(x));
        });
        assert_bound_by_x(&liar, liar.commit(), |late, x| {
            add(&mut late.coefficients[k].tag, public(rest(x)));
        });
    }
}

#[test]
fn the_proof_of_the_bits_cannot_be_chosen_after_x() {
    let setting = Setting::new();
    let [first, second] = [0, 1].map(|i| *secret_key(&seed(i)));
    let forger = setting.forger(&[Scalar::ZERO, Scalar::from(2)], second.double() - first);
    assert_bound_by_x(&forger, forger.commit(), |late, x| {
        // `b·(1 − b)` is −2.
        add(
            &mut late.bits.squares,
            commitment_bases(2)[1] * -x.square().double(),
        );
    });
}

fn challenges(setting: &Setting, proof: &Proof) -> (Scalar, Vec<Challenges>, Transcript) {
    let mut transcript = setting.transcript();
    let x = proof.one_of_many.absorb(&mut transcript);
    (
        x,
        proof.key_sum.draw_challenges(&mut transcript),
        transcript,
    )
}

#[test]
fn no_sum_of_a_round_can_be_chosen_after_its_challenge() {
    let setting = Setting::new();
    let wrong = setting.outsider().sign();
    let (x, challenges, _) = challenges(&setting, &wrong);
    let (factors, sum) = (wrong.one_of_many.factors(x), wrong.one_of_many.key_sum(x));
    let remainder = |proof: &Proof| proof.key_sum.remainder(&challenges, &factors, sum);
    for (j, Challenges { beta, alpha }) in challenges.iter().enumerate() {
        for (place, factor) in [beta.inverse, alpha.inverse, alpha.value]
            .iter()
            .enumerate()
        {
            let mut late = wrong.clone();
            let round = &mut late.key_sum.rounds[j];
            let [plus, minus] = &mut round.sums;
            add(
                [&mut round.shift, plus, minus][place],
                -remainder(&wrong) * factor,
            );
            assert_eq!(remainder(&late), G1::identity());
            assert_eq!(setting.verify(&late.encode()), Err(Invalid::Challenge));
        }
    }
}

/// Each pair of changes cancels in the pairing equation under the old challenges.
#[test]
fn no_target_element_can_be_chosen_after_its_challenge() {
    let setting = Setting::new();
    let honest = setting.member().sign();
    let (_, challenges, transcript) = challenges(&setting, &honest);
    for (j, Challenges { alpha, .. }) in challenges.iter().enumerate() {
        for (place, ratio) in [alpha.value, alpha.inverse, alpha.value.square()]
            .iter()
            .enumerate()
        {
            let mut late = honest.clone();
            let round = &mut late.key_sum.rounds[j].dory;
            let pairs = [
                &mut round.halves.d1[0],
                &mut round.halves.d2,
                &mut round.cross[0],
            ];
            pairs[place][0] += Gt::generator();
            pairs[place][1] -= Gt::generator() * ratio;
            let old = transcript.clone();
            assert!(
                late.key_sum
                    .folds_the_ring(old, &challenges, &setting.summary)
            );
            assert_eq!(setting.verify(&late.encode()), Err(Invalid::Challenge));
        }
    }
}

/// With the last `β` known first, any `u` has a `v` that keeps the last pairing.
#[test]
fn the_last_points_cannot_be_chosen_after_the_last_beta() {
    let setting = Setting::new();
    let mut proof = setting.member().sign();
    let (_, _, mut transcript) = challenges(&setting, &proof);
    let (beta, first) = (transcript.challenge("beta"), &setting.generators);
    let last = &mut proof.key_sum.last;
    last.u[0] = (-last.u[0] - first.g1[0] * beta.value.double()).to_affine();
    last.v = (-last.v - first.g2[0] * beta.inverse.double()).to_affine();
    assert!(setting.failures(&proof).contains(&Check::Pairing));
}
