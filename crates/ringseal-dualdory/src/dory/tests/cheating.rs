//! Each cheat meets every check of the verifier but one.

use super::*;

#[test]
fn the_forger_is_accepted_when_she_does_not_cheat() {
    let setting = Setting::new();
    let forger = setting.member();
    let tag = DORY.hash_tag(&forger.tag.to_affine());
    assert_eq!(setting.verify(&forger.sign().encode()), Ok(tag));
}

/// Both ways to sign for `(1 − share)·K_0 + share·K_1`, whose secret is `secret`.
#[track_caller]
fn assert_weights_are_refused(setting: &Setting, share: Scalar, secret: Scalar) {
    let weights = [Scalar::ONE - share, share];
    assert_eq!(G1::multi_exp(&setting.keys[..2], &weights), public(secret));

    // The weights as a selector, whose last entry is then no bit.
    let forger = setting.forger(&[Scalar::ZERO, share], secret);
    setting.assert_fails_only(Check::Bits, &forger.sign());

    // A true selector, with the weights moved in step 4's scalars, which is what `dualdory` allows.
    let forger = setting.forger(&[Scalar::ZERO; 2], secret);
    let one_of_many = forger.one_of_many();
    let x = forger.challenge(&one_of_many.commitment);
    let mut scalars = tensor(&one_of_many.factors(x));
    scalars[0] -= share * x.square();
    scalars[1] += share * x.square();
    assert_eq!(
        G1::multi_exp(&setting.keys, &scalars),
        one_of_many.key_sum(x)
    );
    setting.assert_fails_only(Check::Sum, &forger.argue(one_of_many, scalars));
}

/// The first attack on `dualdory`.
#[test]
fn two_keys_give_no_third_tag() {
    let [first, second] = [0, 1].map(|i| *secret_key(&seed(i)));
    for invented in [1, 2, 3].map(Scalar::from) {
        let share = (invented - first) * inverse(second - first);
        assert_weights_are_refused(&Setting::new(), share, invented);
    }
}

/// The second attack on `dualdory`.
#[test]
fn whoever_chose_a_key_cannot_sign_without_its_secret() {
    let (honest, invented) = (Setting::new().keys, Scalar::from(7));
    let chosen = public(invented.double()) - honest[0];
    let setting = Setting::of([honest[0], chosen, honest[1], honest[2]]);
    assert_weights_are_refused(&setting, inverse(Scalar::from(2)), invented);
}

#[test]
fn a_selector_that_is_not_bits_is_refused_in_every_place() {
    let secrets = [3, 14, 15, 92].map(Scalar::from);
    let setting = Setting::of(secrets.map(public));
    let (zero, one, two) = (Scalar::ZERO, Scalar::ONE, Scalar::from(2));
    for bits in [[two, zero], [one, two], [-one, one], [two, -one]] {
        let weights = tensor(&bits.map(|b| [one - b, b]));
        let secret = weights.iter().zip(secrets).map(|(w, s)| w * s).sum();
        setting.assert_fails_only(Check::Bits, &setting.forger(&bits, secret).sign());
    }
}

#[test]
fn masked_bits_other_than_those_committed_are_refused() {
    let setting = Setting::new();
    let forger = setting.member();
    let mut commitment = forger.commit();
    add(&mut commitment.bits.bits, commitment_bases(2)[0]);
    setting.assert_fails_only(Check::Opening, &forger.finish(forger.respond(commitment)));
}

#[test]
fn a_tag_of_another_secret_is_refused() {
    let setting = Setting::new();
    let victim = tag_base(&setting.subject().scope) * *secret_key(&seed(0));
    for tag in [victim, setting.outsider().tag, -setting.member().tag] {
        let forger = Forger {
            tag,
            ..setting.member()
        };
        setting.assert_fails_only(Check::Tag, &forger.sign());
    }
}

#[test]
fn a_wrong_sum_is_refused() {
    let setting = Setting::new();
    setting.assert_fails_only(Check::Sum, &setting.outsider().sign());
    for k in 0..2 {
        let forger = setting.member();
        let mut commitment = forger.commit();
        add(&mut commitment.coefficients[k].keys, G1::generator());
        setting.assert_fails_only(Check::Sum, &forger.finish(forger.respond(commitment)));
    }
}

#[test]
fn scalars_other_than_the_polynomials_are_refused_even_with_the_same_sum() {
    let setting = Setting::new();
    let forger = setting.member();
    let one_of_many = forger.one_of_many();
    let x = forger.challenge(&one_of_many.commitment);
    let mut scalars = tensor(&one_of_many.factors(x));
    scalars[0] += *secret_key(&seed(2));
    scalars[2] -= *secret_key(&seed(0));
    assert_eq!(
        G1::multi_exp(&setting.keys, &scalars),
        one_of_many.key_sum(x)
    );
    setting.assert_fails_only(Check::Sum, &forger.argue(one_of_many, scalars));
}

#[test]
fn a_key_swapped_into_any_slot_is_refused() {
    let setting = Setting::new();
    for slot in 0..4 {
        let bits = [slot >> 1, slot & 1].map(Scalar::from);
        let mut forger = setting.forger(&bits, Scalar::from(0xbad));
        forger.keys[slot as usize] = public(forger.secret);
        setting.assert_fails_only(Check::Pairing, &forger.sign());
    }
}

/// An outsider can always meet check 4 with a last `u` of her choice.
#[test]
fn a_last_point_made_to_fit_the_sum_is_refused() {
    let setting = Setting::new();
    let mut proof = setting.outsider().sign();
    let mut transcript = setting.transcript();
    let x = proof.one_of_many.absorb(&mut transcript);
    let challenges = proof.key_sum.draw_challenges(&mut transcript);
    let (factors, sum) = (proof.one_of_many.factors(x), proof.one_of_many.key_sum(x));
    let folds = factors.iter().zip(&challenges);
    let scalar = folds.map(|([l, r], c)| l * c.alpha.inverse + r).product();
    let remainder = proof.key_sum.remainder(&challenges, &factors, sum);
    add(&mut proof.key_sum.last.u[0], remainder * inverse(scalar));
    setting.assert_fails_only(Check::Pairing, &proof);
}

/// Step 4 needs no secret, so anyone can make it again for another statement.
#[test]
fn steps_1_and_2_do_not_move_to_another_message_or_ring() {
    let (setting, mut other_message, mut other_digest) =
        (Setting::new(), Setting::new(), Setting::new());
    other_message.message = MessageDigest::of(b"no");
    other_digest.summary.digest = digest_of(&DORY, setting.ring.slots.0[..2].iter()).unwrap();
    let honest = setting.member().one_of_many();
    for other in [other_message, other_digest] {
        let proof = other.outsider().finish(honest.clone());
        assert_eq!(other.verify(&proof.encode()), Err(Invalid::Challenge));
    }
}
