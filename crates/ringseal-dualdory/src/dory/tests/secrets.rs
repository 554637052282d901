//! The signer's coins, her behaviour under faults, and what she leaves on the stack.

use std::collections::HashSet;

use ringseal_scheme::internal::Wiped;

use super::*;
use crate::{
    dory::{
        coins::{BitCoins, Source},
        one_of_many::absorb_bits,
        selection::lower_coefficients,
    },
    secret::{Position, SecretPoint},
    signing_ring::FAULT,
    testing::inject,
};

#[test]
fn the_selection_gives_the_plain_sums_for_every_slot() {
    let setting = Setting::of((0..8).map(|i| public(*secret_key(&seed(i)))));
    for slot in 0..8 {
        let bits = [2, 1, 0].map(|place| Scalar::from(u64::from(slot >> place & 1)));
        let (forger, keys) = (setting.forger(&bits, Scalar::ONE), &setting.keys);
        let position = Position::find(keys, &seed(slot)).unwrap();
        let sums = lower_coefficients(keys, &position, &forger.coins("a", 3), &Work::serial());
        for k in 0..3 {
            let scalars = Vec::from_iter((0..8).map(|i| forger.polynomial(i)[k]));
            assert_eq!(sums[k].0, G1::multi_exp(keys, &scalars));
        }
    }
}

fn all_coins(source: &Source, before_bits: &Transcript, after_bits: &Transcript) -> Vec<Scalar> {
    let BitCoins { masks, blindings } = source.bit_coins(before_bits, 2);
    [&masks[..], &blindings, &source.sum_coins(after_bits, 2)].concat()
}

#[test]
fn every_coin_depends_on_the_seed_the_fresh_bytes_the_slots_and_the_transcript() {
    let (setting, mut other) = (Setting::new(), Setting::new());
    other.ring.slots.0.swap(0, 2);
    other.message = MessageDigest::of(b"no");
    let (ours, theirs) = (&setting.ring.slots, &other.ring.slots);
    let mut seen = HashSet::new();
    for (seed, fresh, slots, transcript) in [
        (&seed(1), &[7; 32], ours, setting.transcript()),
        (&seed(2), &[7; 32], ours, setting.transcript()),
        (&seed(1), &[8; 32], ours, setting.transcript()),
        (&seed(1), &[7; 32], theirs, setting.transcript()),
        (&seed(1), &[7; 32], ours, other.transcript()),
    ] {
        let coins = all_coins(&Source { seed, fresh, slots }, &transcript, &transcript);
        seen.extend(coins.iter().map(Scalar::to_bytes_le));
    }
    assert_eq!(seen.len(), 5 * 8);
}

/// A signer who left a mask out, or used one twice, would still verify.
#[test]
fn each_value_that_the_signer_sends_carries_its_own_coin() {
    let setting = Setting::new();
    let proof = Proof::decode_rounds(&setting.sign(1).unwrap(), 2)
        .unwrap()
        .one_of_many;
    let mut after_bits = setting.transcript();
    absorb_bits(
        &mut after_bits,
        &proof.commitment.tag,
        &proof.commitment.bits,
    );
    let source = Source {
        seed: &seed(1),
        fresh: &[7; 32],
        slots: &setting.ring.slots,
    };
    let coins = all_coins(&source, &setting.transcript(), &after_bits);
    let [a_0, a_1, r_a, r_b, r_c, r_d, rho_0, rho_1] = coins.try_into().unwrap();
    let (x, response) = (proof.absorb(&mut setting.transcript()), &proof.response);
    assert_eq!(response.masked_bits, [a_0, x + a_1]);
    assert_eq!(response.openings, [r_b * x + r_a, r_c * x + r_d]);
    let key = *secret_key(&seed(1));
    assert_eq!(response.masked_key, (key * x - rho_1) * x - rho_0);
}

/// Beside the honest signature from the same fresh bytes, a faulty one would name the signer:
/// `f_j − f′_j = b_j·(x − x′)`.
#[track_caller]
fn assert_releases_nothing<T: 'static>(
    (site, visits): (&'static str, &[usize]),
    corrupt: impl Fn(&mut T) + Copy + 'static,
) {
    let setting = Setting::new();
    // The verifier's bases are then kept, so a fault in them cannot reach another test.
    setting.sign(1).unwrap();
    for &visit in visits {
        let outcome = inject((site, visit), corrupt, || setting.sign(1));
        let error = outcome.expect_err(site).to_string();
        assert_eq!(error, FAULT.to_string(), "{site}, visit {visit}");
    }
}

#[test]
fn a_fault_in_any_one_draw_of_a_coin_releases_nothing() {
    for i in 0..2 {
        assert_releases_nothing(("bit coins", &[0, 1]), move |coins: &mut BitCoins| {
            coins.masks[i] += Scalar::ONE;
        });
        assert_releases_nothing(("sum coins", &[0, 1]), move |coins: &mut Wiped<Scalar>| {
            coins[i] += Scalar::ONE;
        });
    }
    for i in 0..4 {
        assert_releases_nothing(("bit coins", &[0, 1]), move |coins: &mut BitCoins| {
            coins.blindings[i] += Scalar::ONE;
        });
    }
}

#[test]
fn a_fault_in_another_members_key_releases_nothing() {
    let sign_bit: fn(&mut G1) = |key| *key = -*key;
    let coordinate_bit: fn(&mut G1) = |key| key.as_mut().x.l[0] ^= 1;
    for flip in [sign_bit, coordinate_bit] {
        // As decoded for the signer, as decoded for her check, and halfway through her sums.
        assert_releases_nothing(("keys", &[0, 1]), move |keys: &mut Vec<G1>| {
            flip(&mut keys[2])
        });
        assert_releases_nothing(
            ("selection", &[0]),
            move |points: &mut Wiped<SecretPoint>| {
                flip(&mut points[2].0);
            },
        );
    }
}

#[test]
fn a_fault_in_the_challenge_the_subject_or_a_base_releases_nothing() {
    assert_releases_nothing(("x", &[0]), |x: &mut Scalar| *x += Scalar::ONE);
    assert_releases_nothing(("subject", &[0, 1]), |s: &mut Subject| s.scope[0] ^= 1);
    assert_releases_nothing(("commitment bases", &[0]), |u: &mut Vec<G1>| u[0] = -u[0]);
}

#[test]
fn a_fault_is_not_blamed_on_true_prepared_data() {
    let mut setting = Setting::new();
    setting.ring.prepared = Some(setting.summary.clone());
    let outcome = inject(
        ("keys", 0),
        |k: &mut Vec<G1>| k[2] = -k[2],
        || setting.sign(1),
    );
    assert_eq!(outcome.unwrap_err().to_string(), FAULT.to_string());
}

#[cfg(target_os = "linux")]
#[test]
fn each_step_on_secrets_wipes_its_stack() {
    use crate::{dory::sign::Witness, secret::key_times, testing::assert_wipes_its_stack};

    let (setting, seed, work) = (Setting::new(), &seed(1), &Work::serial());
    let witness = Witness {
        ring: &setting.ring.open(seed, work).unwrap(),
        subject: setting.subject(),
        coins: Source {
            seed,
            fresh: &[7; 32],
            slots: &setting.ring.slots,
        },
    };
    assert_wipes_its_stack(|| Position::find(&setting.keys, seed));
    assert_wipes_its_stack(|| witness.prove(work));
    assert_wipes_its_stack(|| key_times(seed, G1::generator()));
}
