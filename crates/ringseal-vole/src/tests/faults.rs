//! Faults that leave a proof valid. With the same fresh bytes, a second proof would give away the key.

use ringseal_scheme::{
    Error,
    internal::{Wiped, testing::with_fault},
};

use super::{Case, KINDS, forger::Forger};
use crate::{block::Block, engine::prove::Committed};

/// What a signer would send if she checked only that her proof verifies.
fn unchecked(forger: &Forger, damage: impl FnOnce(&mut Wiped<u8>)) -> Vec<u8> {
    let (signing, cipher) = (forger.case.signing(), forger.case.tag_cipher());
    let (mu, coins) = signing.coins(&forger.witness, &forger.tag);
    let mut witness = Wiped::concat(&[&forger.witness]);
    damage(&mut witness);
    let committed = Committed::new(signing.backend, forger.case.kind.shape(), coins);
    let bound = committed.bind(&mu, witness);
    let polynomial = signing.polynomial(&bound, &forger.relation(&cipher));
    let answered = bound.answer(&polynomial.unwrap());
    let draw = answered.grind().unwrap();
    [&forger.tag, &answered.open(draw)[..]].concat()
}

#[track_caller]
fn assert_valid_and_new(case: &Case, proof: &[u8]) {
    assert!(case.verify(proof).is_ok() && proof != case.sign());
}

#[track_caller]
fn assert_withheld(case: &Case) {
    let signed = case.signing().run();
    assert!(matches!(signed, Err(Error::Signing(why)) if why.contains("does not follow")));
}

/// In a small ring, every child of an upper node is a copy of the first.
#[test]
fn a_selector_that_changes_once_the_coins_are_drawn_gives_no_proof() {
    for kind in KINDS {
        let (forger, bit) = (Forger::honest(kind), kind.first_selector() + 80);
        let flip = move |witness: &mut Wiped<u8>| witness[bit / 8] ^= 1 << (bit % 8);
        assert_valid_and_new(&forger.case, &unchecked(&forger, flip));
        with_fault(
            "witness",
            move |_, witness| flip(witness),
            || assert_withheld(&forger.case),
        );
    }
}

#[test]
fn a_closed_node_that_is_damaged_before_its_children_grow_gives_no_proof() {
    let forger = Forger::honest(KINDS[0]);
    for node in [1, 2] {
        let flip = move |level, nodes: &mut Wiped<Block>| nodes[node].0[3] ^= u8::from(level == 1);
        let proof = with_fault("level of the tree", flip, || unchecked(&forger, |_| ()));
        assert_valid_and_new(&forger.case, &proof);
        with_fault("level of the tree", flip, || assert_withheld(&forger.case));
    }
}
