//! Tests inside the signer. A signer with any of these faults gives away her key and still verifies.

use std::{collections::HashSet, iter};

use aes::cipher::{BlockCipherEncrypt, KeyInit};
use ringseal_scheme::{
    Error,
    internal::{Seed, SimdLevel, Wiped},
};

use super::{Case, KINDS, forger::Forger, ring_of, statement};
use crate::{
    backend::{Backend, counter},
    block::{Block, blocks_of, xor_into},
    engine::{
        INSTANCE_LEAVES, INSTANCES,
        challenge::{self, Choice},
        fields::Fields,
        hash::Oracle,
        prove::{Answered, Committed},
        tree::leaf,
        universal::VoleHash,
        vole::FIRST_TWEAK,
    },
    params::Kind,
};

/// A real proof, and what its signer knew when she opened her tree.
pub struct Inside {
    pub proof: Vec<u8>,
    pub witness: Vec<u8>,
    mu: [u8; 32],
    pub polynomial: Wiped<Block>,
    pub answered: Answered,
}

impl Inside {
    pub fn of(kind: Kind) -> Self {
        let forger = Forger::honest(kind);
        let (signing, cipher) = (forger.case.signing(), forger.case.tag_cipher());
        let (mu, coins) = signing.coins(&forger.witness, &forger.tag);
        let committed = Committed::new(signing.backend, kind.shape(), coins);
        let bound = committed.bind(&mu, Wiped::concat(&[&forger.witness]));
        let polynomial = signing.polynomial(&bound, &forger.relation(&cipher));
        let polynomial = polynomial.unwrap();
        Self {
            proof: forger.case.sign(),
            answered: bound.answer(&polynomial),
            witness: forger.witness,
            mu,
            polynomial,
        }
    }

    fn committed(&self) -> &Committed {
        &self.answered.bound.committed
    }

    pub fn fields(&self) -> Fields<'_> {
        Fields::decode(self.committed().shape, &self.proof[32..]).unwrap()
    }

    /// The sum of an instance's streams, hidden one included, worked out block by block.
    fn pad(&self, instance: usize) -> Vec<u8> {
        let Committed { shape, tree, .. } = self.committed();
        let mut pad = vec![0; shape.column_bytes()];
        for index in 0..INSTANCE_LEAVES {
            let cipher = aes::Aes128::new(&tree.nodes[leaf(instance, index)].0.into());
            for (at, part) in (0..).zip(pad.chunks_mut(16)) {
                let mut block = counter(tree.iv, FIRST_TWEAK + instance as u32, at).0.into();
                cipher.encrypt_block(&mut block);
                xor_into(part, &block);
            }
        }
        pad
    }

    fn no_seed_repeats(&self) {
        let nodes = &self.committed().tree.nodes;
        let distinct: HashSet<_> = nodes.iter().chain([&Block::ZERO]).collect();
        assert_eq!(distinct.len(), nodes.len() + 1);
    }

    /// Every row of the pad masks one thing: the witness, a coefficient, or VOLEHash.
    fn everything_sent_is_masked(&self) {
        let (fields, pad) = (self.fields(), self.pad(0));
        let Committed {
            shape,
            tree,
            commitment,
            ..
        } = self.committed();
        let (witness_pad, rest) = pad.split_at(shape.witness_bytes);
        let (masks, hash_pad) = rest.split_at(16 * (shape.degree - 1));
        assert_eq!(sum(fields.masked_witness, &self.witness), witness_pad);

        let v = self.answered.bound.wires.masks(*shape).chain([Block::ZERO]);
        let unmasked = self.polynomial[1..].iter().rev().zip(v).skip(1);
        let sent = iter::zip(fields.coefficients, unmasked);
        let found = Vec::from_iter(sent.map(|(&sent, (&plain, v))| sent + plain + v));
        assert_eq!(found, blocks_of(masks));

        let first = challenge::first(&self.mu, commitment, fields.corrections, tree.iv);
        let without_mask = [witness_pad, masks, &[0; 18]].concat();
        let plain = VoleHash::new(Backend::PORTABLE.field, *shape, &first).of(&without_mask);
        assert_eq!(sum(fields.u_hash, &plain), hash_pad);

        for (instance, correction) in (1..).zip(fields.corrections.chunks(pad.len())) {
            assert_eq!(sum(correction, &pad), self.pad(instance));
        }
    }

    fn the_proof_holds_no_seed_above_a_hidden_leaf(&self) {
        let (nodes, choice) = (
            &self.committed().tree.nodes,
            Choice::of(self.fields().challenge),
        );
        let shown: HashSet<_> = self.proof.windows(16).map(Block::padded).collect();
        assert!(
            choice
                .opened
                .iter()
                .all(|&node| shown.contains(&nodes[node]))
        );
        for instance in 0..INSTANCES {
            let hidden = leaf(instance, choice.hidden[instance]);
            let mut path = iter::successors(Some(hidden), |node| Some(node.checked_sub(1)? / 2));
            assert!(path.all(|node| !shown.contains(&nodes[node])));
        }
    }
}

fn sum(a: &[u8], b: &[u8]) -> Vec<u8> {
    assert_eq!(a.len(), b.len());
    iter::zip(a, b).map(|(a, b)| a ^ b).collect()
}

#[test]
fn seeds_masks_and_the_opening_hide_the_witness() {
    for inside in KINDS.map(Inside::of) {
        inside.no_seed_repeats();
        inside.everything_sent_is_masked();
        inside.the_proof_holds_no_seed_above_a_hidden_leaf();
    }
}

#[test]
fn the_counter_is_the_smallest_that_works() {
    let mut answered = Inside::of(Kind::Compact).answered;
    let shape = Kind::Compact.shape();
    let mut lanes = HashSet::new();
    for number in 0..24 {
        let (key, coefficients) = ([number; 56], [0; 14 * 16]);
        answered.grinder =
            challenge::Grinder::new(SimdLevel::allowed(), &key, blocks_of(&coefficients));
        let smallest = (0u32..).find(|counter| {
            let hash: [u8; 17] =
                Oracle::LastChallenge.hash(&[&key, &coefficients, &counter.to_le_bytes()]);
            hash[16].is_multiple_of(4)
                && Choice::checked(shape, Block::padded(&hash[..16])).is_some()
        });
        assert_eq!(answered.grind().map(|draw| draw.counter), smallest);
        lanes.insert(smallest.unwrap() % 4);
    }
    assert_eq!(lanes.len(), 4);
}

#[test]
fn the_coins_depend_on_the_witness_the_statement_and_the_fresh_bytes() {
    for kind in KINDS {
        let Forger {
            case,
            witness,
            tag,
            entry,
            ..
        } = Forger::honest(kind);
        let mut seen = HashSet::new();
        let mut is_new = |case: &Case, witness: &[u8], tag| {
            let coins = case.signing().coins(witness, &tag).1;
            assert!(seen.insert(coins.root) && seen.insert(coins.iv_pre));
        };
        is_new(&case, &witness, tag);
        is_new(&case, &witness, [0; 32]);
        for at in 0..witness.len() {
            let mut other = witness.clone();
            other[at] ^= 1;
            is_new(&case, &other, tag);
        }
        let mut others = [(); 4].map(|()| case.clone());
        others[0].fresh[31] = 1;
        others[1].statement = statement("board-2028", "yes");
        others[2].statement = statement("board-2027", "no");
        others[3].ring = ring_of(kind, &[entry, [0; 32]], 20);
        others.iter().for_each(|other| is_new(other, &witness, tag));
    }
}

#[test]
fn a_spoilt_proof_does_not_leave_the_signer() {
    let case = Case::new(Kind::Compact, 2);
    let mut proof = case.sign();
    assert!(case.signing().release(&proof).is_ok());
    proof[6000] ^= 1;
    let released = case.signing().release(&proof);
    assert!(matches!(released, Err(Error::Signing(_))));

    // A seed that no signer is made for stands in for a fault in the middle of signing.
    let faulty = Case::of_seed(
        Kind::MlDsa,
        Seed::from_bytes(&[7; 32]).in_parameter_set(3),
        2,
    );
    let signed = faulty.signing().run();
    assert!(matches!(signed, Err(Error::Signing(_))));
}
