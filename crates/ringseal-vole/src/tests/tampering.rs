//! A proof holds for its own statement only, and no bit of it can change.

use ringseal_scheme::{
    Invalid, RingDigest,
    internal::{Header, Parameters},
};

use super::{Case, KINDS, forger::Forger, ring_of, scheme, statement};
use crate::{key::mu, params::Kind};

#[test]
fn a_proof_has_one_length() {
    for (kind, len) in KINDS.into_iter().zip([8318, 15_710]) {
        let case = Case::new(kind, 2);
        let mut proof = case.sign();
        assert_eq!(proof.len(), len);
        assert_eq!(scheme(kind).proof_len(Parameters::default(), 2), len);
        proof.push(0);
        for cut in [0, 31, 32, len - 1, len + 1] {
            assert_eq!(case.verify(&proof[..cut]), Err(Invalid::Format));
        }
    }
}

fn no_flip_verifies(kind: Kind, bits: impl Fn(usize) -> Vec<usize>) {
    let case = Case::new(kind, 20);
    let proof = case.sign();
    for index in bits(8 * proof.len()) {
        let mut changed = proof.clone();
        changed[index / 8] ^= 1 << (index % 8);
        assert!(case.verify(&changed).is_err(), "bit {index}");
    }
}

#[test]
fn neither_end_of_any_field_can_change() {
    for kind in KINDS {
        let shape = kind.shape();
        let mut lengths = vec![32];
        lengths.extend([shape.column_bytes(); 10]);
        lengths.extend([
            18,
            shape.witness_bytes,
            16 * (shape.degree - 1),
            352,
            1760,
            16,
            16,
            4,
        ]);
        no_flip_verifies(kind, |_| {
            let mut end = 0;
            let ends = lengths.iter().flat_map(|bytes| {
                end += 8 * bytes;
                [end - 8 * bytes, end - 1]
            });
            ends.collect()
        });
    }
}

#[test]
#[ignore = "it verifies 24,000 proofs"]
fn no_byte_can_change() {
    for kind in KINDS {
        no_flip_verifies(kind, |bits| {
            (0..bits / 8).map(|at| 8 * at + at % 8).collect()
        });
    }
}

#[test]
fn a_proof_holds_for_no_other_statement() {
    for kind in KINDS {
        let Forger { case, entry, .. } = Forger::honest(kind);
        let mut others = [(); 3].map(|()| case.clone());
        others[0].statement = statement("board-2027", "no");
        others[1].statement = statement("board-2028", "yes");
        others[2].ring = ring_of(kind, &[entry], 21);
        let proof = case.sign();
        for other in others {
            assert_eq!(other.verify(&proof), Err(Invalid::Challenge));
        }
    }
}

/// The constraints alone would notice most of these, but only for a prover who chose them first.
#[test]
fn mu_depends_on_every_part_of_the_statement() {
    let case = Case::new(Kind::Compact, 2);
    let (kind, ring, signed, tag) = (case.kind, *case.ring.header(), &case.statement, &[0; 32]);
    let digest = RingDigest::from_bytes([0; 32]);
    let others = [
        mu(Kind::MlDsa, &ring, signed, tag),
        mu(kind, &Header { members: 3, ..ring }, signed, tag),
        mu(kind, &Header { digest, ..ring }, signed, tag),
        mu(kind, &ring, &statement("board-2028", "yes"), tag),
        mu(kind, &ring, &statement("board-2027", "no"), tag),
        mu(kind, &ring, signed, &[1; 32]),
    ];
    assert!(!others.contains(&mu(kind, &ring, signed, tag)));
}
