//! The signer with a stuck random source, under faults, and what she leaves on the stack.

use super::*;
use crate::{
    Error,
    dualdory::{dualring::Coins, sign::sign},
    signing_ring::FAULT,
    testing::inject,
};

fn signer() -> SecretKey {
    SecretKey::from_seed(&[1; 32])
}

fn sign_in(setting: &Setting, scope: &Scope) -> Result<Vec<u8>, Error> {
    let (ring, subject) = (setting.unprepared(), (scope, &setting.message));
    sign(
        &signer().0,
        &ring,
        subject,
        &[7; 32],
        ringseal_scheme::internal::NO_PROGRESS,
    )
}

#[track_caller]
fn assert_releases_nothing<T: 'static>(site: &'static str, visits: &[usize], corrupt: fn(&mut T)) {
    let setting = Setting::new();
    for &visit in visits {
        let outcome = inject((site, visit), corrupt, || sign_in(&setting, &setting.scope));
        assert_eq!(outcome.unwrap_err().to_string(), FAULT.to_string());
    }
}

#[test]
fn a_stuck_random_source_repeats_no_commitment_across_scopes() {
    let setting = Setting::new();
    let [first, second] = [Scope::ring(), Scope::key()].map(|s| sign_in(&setting, &s).unwrap());
    assert_ne!(first[..48], second[..48]);
}

/// With the honest signature from the same fresh bytes, `ā − ā′ = (z − z′)·sk − 1` would give the key.
#[test]
fn a_fault_in_a_nonce_of_the_tag_proof_releases_nothing() {
    assert_releases_nothing("tag nonces", &[0, 1], |nonces: &mut Opening| {
        nonces[0] += Scalar::ONE;
    });
}

/// With the honest signature, `B − B′` would be a known multiple of the signer's `e(Γ_ℓ, P̃)`.
#[test]
fn a_fault_in_a_coin_of_the_membership_proof_releases_nothing() {
    assert_releases_nothing("coins", &[0, 1], |c: &mut Coins| c.masks[0] += Scalar::ONE);
    assert_releases_nothing("coins", &[0, 1], |c: &mut Coins| c.masks[2] += Scalar::ONE);
    assert_releases_nothing("coins", &[0, 1], |c: &mut Coins| {
        c.opening[1] += Scalar::ONE
    });
}

#[test]
fn a_fault_in_another_slot_or_in_the_subject_releases_nothing() {
    assert_releases_nothing("keys", &[0, 1], |keys: &mut Vec<G1>| keys[3] = -keys[3]);
    assert_releases_nothing("subject", &[1, 2], |s: &mut Subject| s.scope[0] ^= 1);
}

#[cfg(target_os = "linux")]
#[test]
fn each_step_on_secrets_wipes_its_stack() {
    use crate::testing::assert_wipes_its_stack;

    let (setting, key) = (Setting::new(), signer());
    let ring = setting.ring.for_signing();
    let opened = ring.open(&key.0, &Work::serial()).unwrap();
    let presignature = key.presign(&setting.ring).unwrap();
    assert_wipes_its_stack(|| key.public_key());
    assert_wipes_its_stack(|| DualRing::prove(&opened, &key.0, &[7; 32]));
    assert_wipes_its_stack(|| presignature.prove_tag(&setting.subject()));
}
