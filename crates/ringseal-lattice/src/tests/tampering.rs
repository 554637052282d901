//! Any change to a valid proof or its statement is refused, and no input causes a panic.

use std::sync::LazyLock;

use ringseal_scheme::{Invalid, MessageDigest, Scope, internal::Ring};

use super::verify;
use crate::{
    algebra::{Poly, field},
    params::{CROSS_SLOT, Q, Shape},
    proof::Proof,
    sign::sign_with,
    testing::{cases, fixed_proof, ring, seed, statement, streamed},
    verify::{projection_is_short, response_is_short, verify_batch},
};

const MEMBERS: usize = 130;
const SHAPE: Shape = Shape { levels: 2 };
static RING: LazyLock<Ring> = LazyLock::new(|| ring(0..MEMBERS));
static PROOF: LazyLock<Vec<u8>> = LazyLock::new(|| fixed_proof(&RING, 0));

fn polys(proof: &mut Proof) -> Vec<&mut Poly> {
    let parts = [
        std::slice::from_mut(&mut proof.tag),
        &mut proof.high,
        &mut proof.slots,
        &mut proof.sums,
        &mut proof.projected,
        &mut proof.response,
        &mut proof.hint,
    ];
    parts.into_iter().flatten().collect()
}

#[test]
fn a_change_of_one_in_any_polynomial_is_refused() {
    let mut honest = Proof::decode(&PROOF, SHAPE).unwrap();
    let mut refused = 0;
    for index in 0..polys(&mut honest).len() {
        for k in [0, 1, 64, 127] {
            let mut changed = honest.clone();
            let value = &mut polys(&mut changed)[index].0[k];
            *value = field::add(*value, 1);
            let bytes = changed.encode(SHAPE).unwrap();
            if *bytes != *PROOF {
                assert!(verify(&RING, &statement(), &bytes).is_err(), "{index}, {k}");
                refused += 1;
            }
        }
    }
    // The two blinders and the two sums each leave out two of the four coefficients.
    assert_eq!(refused, 4 * polys(&mut honest).len() - 8);
}

#[test]
fn both_bounds_are_inclusive_and_exact() {
    let one_past = |poly: Poly| poly + Poly::monomial(1, Q - 1);
    let edge = Poly::monomial(0, 90_112);
    assert!(projection_is_short(&[Poly::ZERO, edge]));
    assert!(!projection_is_short(&[Poly::ZERO, one_past(edge)]));

    // 2.1² + 2.8² = 3.5².
    let (z, near) = (Poly::monomial(0, 2_100_000), Poly::monomial(0, 2_800_000));
    assert!(response_is_short(&[z], &[near], &[Poly::ZERO]));
    assert!(!response_is_short(&[one_past(z)], &[near], &[Poly::ZERO]));
    assert!(!response_is_short(&[z], &[one_past(near)], &[Poly::ZERO]));
    // These squares sum to 2^64, which a narrower sum would take for zero.
    let huge = Poly::from_fn(|k| u32::from(k < 16) << 30);
    assert!(!response_is_short(&[Poly::ZERO], &[huge], &[Poly::ZERO]));
}

#[test]
fn a_proof_fits_exactly_when_it_can_be_encoded() {
    let mut proof = Proof::decode(&PROOF, SHAPE).unwrap();
    // Each step makes the code one bit longer.
    for step in 0.. {
        let hint = &mut proof.hint[0].0[step % 128];
        *hint = field::from_signed(-field::centre(*hint) - i32::from(field::centre(*hint) >= 0));
        let encoded = proof.clone().encode(SHAPE);
        assert_eq!(proof.fits(SHAPE), encoded.is_some());
        match encoded {
            Some(bytes) => assert!(Proof::decode(&bytes, SHAPE).unwrap() == proof),
            None => return assert!(step > 0),
        }
    }
}

#[test]
fn a_batch_may_change_its_scope_from_proof_to_proof() {
    let mut other = statement();
    other.scope = Scope::ring();
    let in_other = sign_with(&seed(0), &[0; 32], &RING, &other).unwrap();
    let (first, second) = ((statement(), &PROOF[..]), (other, &in_other[..]));
    let verdicts = verify_batch(&RING, &[first.clone(), second, first]).unwrap();
    assert!(verdicts.iter().all(Result::is_ok));
}

#[test]
fn a_batch_gives_each_proof_its_own_verdict() {
    let (second, mut broken) = (fixed_proof(&RING, 1), PROOF.clone());
    broken[0] ^= 1;
    let mut forged = Proof::decode(&PROOF, SHAPE).unwrap();
    forged.slots[CROSS_SLOT] += &Poly::ONE;
    let forged = forged.encode(SHAPE).unwrap();
    // One is refused before each of the two hashes that run four at a time, and one after.
    let proofs: [&[u8]; 8] = [
        b"", &PROOF, &broken, &second, &forged, &PROOF, &second, &PROOF,
    ];
    let verdicts = verify_batch(&RING, &proofs.map(|proof| (statement(), proof))).unwrap();
    assert_eq!(
        verdicts,
        proofs.map(|proof| verify(&RING, &statement(), proof))
    );
    // In memory a long batch is taken a few proofs at a time, and from a file all at once.
    let long: Vec<_> = proofs
        .iter()
        .chain(&proofs[1..4])
        .map(|proof| (statement(), *proof))
        .collect();
    let file = streamed(*RING.header(), &[&[RING.read_keys().unwrap()]]);
    for ring in [&RING, &file] {
        assert_eq!(
            verify_batch(ring, &long).unwrap(),
            [&verdicts, &verdicts[1..4]].concat()
        );
    }
    assert_eq!(verdicts[0], Err(Invalid::Format));
    assert_eq!(verdicts[2], Err(Invalid::Bound));
    assert_eq!(verdicts[4], Err(Invalid::Challenge));
    assert_ne!(verdicts[1].unwrap(), verdicts[3].unwrap());
}

#[test]
fn a_flipped_bit_is_refused() {
    for mut case in cases(400) {
        let mut proof = PROOF.clone();
        proof[case.within(0..PROOF.len())] ^= 1 << case.within(0..8);
        assert!(verify(&RING, &statement(), &proof).is_err());
    }
}

#[test]
fn a_stretch_of_any_bytes_is_refused_or_changes_nothing() {
    for mut case in cases(400) {
        let pattern: Vec<_> = (0..case.within(1..8))
            .map(|_| [0, 255, case.within(0..256) as u8][case.within(0..3)])
            .collect();
        let len = case.within(1..20_000);
        let mut proof = PROOF.clone();
        let start = case.within(0..proof.len());
        for (byte, new) in proof[start..]
            .iter_mut()
            .take(len)
            .zip(pattern.iter().cycle())
        {
            *byte = *new;
        }
        assert_eq!(verify(&RING, &statement(), &proof).is_ok(), proof == *PROOF);
        if let Some(decoded) = Proof::decode(&proof, SHAPE) {
            assert!(decoded.encode(SHAPE) == Some(proof.into()));
        }
    }
}

#[test]
fn extreme_values_that_decode_are_refused() {
    for mut case in cases(400) {
        let (slot, value) = (case.within(0..6), case.extreme_value());
        let mut proof = Proof::decode(&PROOF, SHAPE).unwrap();
        proof.slots[slot].0.fill(value);
        proof.sums[slot % 2].0.fill(value);
        let verdict = verify(&RING, &statement(), &proof.encode(SHAPE).unwrap());
        assert_eq!(verdict, Err(Invalid::Challenge));
    }
}

#[test]
fn a_coefficient_of_q_is_malformed() {
    let mut proof = Proof::decode(&PROOF, SHAPE).unwrap();
    proof.slots[CROSS_SLOT].0[0] = Q;
    let verdict = verify(&RING, &statement(), &proof.encode(SHAPE).unwrap());
    assert_eq!(verdict, Err(Invalid::Format));
}

#[test]
fn any_other_length_is_malformed() {
    for mut case in cases(400) {
        let len = case.within(0..20_000);
        let mut proof = PROOF.clone();
        proof.resize(len + usize::from(len == proof.len()), 0);
        assert_eq!(verify(&RING, &statement(), &proof), Err(Invalid::Format));
    }
}

#[test]
fn another_ring_scope_or_message_is_refused() {
    for mut case in cases(40) {
        let member = case.within(0..MEMBERS);
        let text: String = (0..case.within(1..21))
            .filter_map(|_| char::from_u32(case.within(32..0xd800) as u32))
            .collect();
        let without = || (0..MEMBERS).filter(|&n| n != member);
        for other in [
            ring(without()),
            ring(without().chain([999])),
            ring(0..=MEMBERS),
        ] {
            assert_eq!(
                verify(&other, &statement(), &PROOF),
                Err(Invalid::Challenge)
            );
        }
        let (mut rescoped, mut reworded) = (statement(), statement());
        rescoped.scope = Scope::text(&text).unwrap();
        reworded.message = MessageDigest::of(text.as_bytes());
        assert_eq!(verify(&RING, &rescoped, &PROOF), Err(Invalid::Challenge));
        assert_eq!(verify(&RING, &reworded, &PROOF), Err(Invalid::Challenge));
        assert!(verify(&RING, &statement(), &PROOF).is_ok());
    }
}
