//! The attack that breaks linking. It passes the whole verifier, as the paper defines it.

use std::collections::HashSet;

use super::*;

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
