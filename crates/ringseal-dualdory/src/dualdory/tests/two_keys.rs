//! The attacks that spread the challenge over two keys. They pass the paper's whole verifier.

use std::collections::HashSet;

use group::Group;

use super::*;
use crate::slots::decode_key;

#[test]
fn two_keys_make_any_number_of_unlinked_signatures() {
    const SIGNATURES: u64 = 20;
    let setting = Setting::new();
    let (first, second) = (setting.secrets[0], setting.secrets[1]);
    let tags = HashSet::<_>::from_iter((1..=SIGNATURES).map(|attempt| {
        let invented = Scalar::from(attempt);
        let forger = setting.forger(invented, attempt);
        let total = forger.total();
        let share = total * (invented - second) * (first - second).invert().unwrap();
        let proof = forger.sign_with(&[share, total - share]);
        setting.verify(&proof).unwrap()
    }));
    assert_eq!(tags.len() as u64, SIGNATURES);
}

/// The paper assumes that every key was generated honestly.
#[test]
fn whoever_chose_a_key_can_sign_without_its_secret() {
    let (victim, invented) = (SecretKey::from_seed(&[0; 32]).public_key(), Scalar::from(7));
    let chosen = G1::generator() * invented.double() - decode_key(&victim).unwrap();
    let chosen = chosen.to_compressed();
    let others = [1, 2].map(|i| SecretKey::from_seed(&[i; 32]).public_key());
    let mut keys = [victim, chosen, others[0], others[1]];
    keys.sort();
    let ring = Ring::new(keys).unwrap();
    let summary = ring.summary.clone();
    let setting = Setting {
        ring,
        summary,
        ..Setting::new()
    };

    let forger = setting.forger(invented, 0);
    let half = forger.total() * Scalar::from(2).invert().unwrap();
    let challenges = keys.map(|key| {
        if others.contains(&key) {
            Scalar::ZERO
        } else {
            half
        }
    });
    assert!(setting.verify(&forger.sign_with(&challenges)).is_ok());
}
