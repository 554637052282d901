//! Proofs that break one rule each. They are encoded afresh, so the checksum never objects.

use ringseal_scheme::{
    Scope,
    internal::{NO_PROGRESS, Ring, Seed, Signer, Statement, Verdict},
};

use crate::{
    Invalid, MessageDigest,
    algebra::{Vector, subtract},
    attacks::solve_for_z2,
    fragment::Fragment,
    keygen::{self, KeyPair},
    params::{BETA, GAMMA_1, GAMMA_2, Q},
    proof::{Proof, signed_bytes},
    tests::{ring_of, verify},
};

const MESSAGE: MessageDigest = MessageDigest::from_bytes([7; 32]);
const STATEMENT: &Statement = &Statement {
    scope: Scope::ring(),
    message: MESSAGE,
};
const HEIGHT: usize = 3;

fn key(seed: u8) -> KeyPair {
    keygen::key(Seed::from_bytes(&[seed; 32]))
}

fn ring() -> Ring {
    ring_of(&[0, 1, 2, 3, 4].map(key))
}

/// The verdict on an honest proof after `change`.
fn verdict(change: impl FnOnce(&mut Proof)) -> Verdict {
    let ring = ring();
    let honest = key(0).sign_with(&ring, STATEMENT, &[0; 32], NO_PROGRESS);
    let mut proof = Proof::decode(&honest.unwrap(), HEIGHT).unwrap();
    change(&mut proof);
    verify(&ring, STATEMENT, &proof.encode())
}

fn nudge(vector: &mut Vector, by: u32) {
    let first = &mut vector.coefficients_mut()[0];
    *first = (*first + by) % Q;
}

/// Swaps `fragment` for one whose equation holds, with `z1` and `T` of our choice.
fn resolve(fragment: &mut Fragment, first_of_z1: u32, parent_offset: u32) {
    let (mut z1, mut parent) = (Vector::zero(), fragment.parent.clone());
    nudge(&mut z1, first_of_z1);
    nudge(&mut parent, parent_offset);
    let m = signed_bytes(&ring().header().digest, &MESSAGE);
    *fragment = solve_for_z2(z1, &Vector::zero(), parent, &m);
}

#[test]
fn every_field_of_every_fragment_is_checked() {
    let changes: [fn(&mut Fragment); 7] = [
        |fragment| nudge(&mut fragment.z1, 1),
        |fragment| nudge(&mut fragment.z2, 4 * GAMMA_2),
        |fragment| fragment.h = Vector::zero(),
        |fragment| fragment.c[0] ^= 1,
        |fragment| nudge(&mut fragment.t, 1),
        |fragment| fragment.rho_t[0] ^= 1,
        |fragment| nudge(&mut fragment.parent, 4 * GAMMA_2),
    ];
    for level in 0..HEIGHT {
        for change in changes {
            let verdict = verdict(|proof| change(&mut proof.fragments[level]));
            assert_eq!(verdict, Err(Invalid::Challenge));
        }
    }
}

#[test]
fn z1_is_bounded_though_the_equation_holds() {
    let with_z1 = |first| verdict(|proof| resolve(&mut proof.fragments[1], first, 0)).err();
    let bound = GAMMA_1 - BETA;
    for (size, expected) in [(bound - 1, None), (bound, Some(Invalid::Bound))] {
        assert_eq!(with_z1(size), expected);
        assert_eq!(with_z1(subtract(0, size)), expected);
    }
}

#[test]
fn the_root_equation_is_checked_though_every_fragment_holds() {
    let with_root = |offset| verdict(|proof| resolve(&mut proof.fragments[HEIGHT - 1], 0, offset));
    assert!(with_root(0).is_ok());
    assert_eq!(with_root(1), Err(Invalid::Challenge));
    let other_lambda = verdict(|proof| nudge(&mut proof.lambda, 1));
    assert_eq!(other_lambda, Err(Invalid::Challenge));
}

#[test]
fn a_proof_has_one_fragment_a_level() {
    let fewer = verdict(|proof| drop(proof.fragments.remove(0)));
    let more = verdict(|proof| proof.fragments.push(proof.fragments[HEIGHT - 1].clone()));
    assert_eq!([fewer, more], [Err(Invalid::Format); 2]);
}

#[test]
fn the_published_verifier_overlooks_low_bits_and_order() {
    assert!(verdict(|proof| nudge(&mut proof.fragments[0].z2, 1)).is_ok());
    assert!(verdict(|proof| nudge(&mut proof.fragments[0].parent, 1)).is_ok());
    assert!(verdict(|proof| proof.fragments.swap(0, 1)).is_ok());
}

#[test]
fn the_first_fragment_shows_a_d1_without_noise() {
    let signer = key(0);
    let shown = verdict(|proof| {
        let Fragment { parent, t, .. } = &proof.fragments[0];
        assert!(&(parent - t) - &signer.p1_shifted == signer.a_d1);
    });
    assert!(shown.is_ok());
}

#[test]
fn a_faulty_proof_is_withheld() {
    let mut faulty = key(0);
    nudge(&mut faulty.a_d1, 4 * GAMMA_2);
    let signed = faulty.sign_with(&ring(), STATEMENT, &[0; 32], NO_PROGRESS);
    assert!(matches!(signed, Err(crate::Error::Signing(_))));
}
