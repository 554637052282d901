//! Rings of awkward sizes, rings in files, and batches.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use ringseal_scheme::{
    Error, Invalid,
    internal::{BLOCK_KEYS, Parameters, ReadAt, Ring, Seed},
};

use super::{Case, KINDS, backends, ring_of, scheme, statement, stranger};
use crate::{
    backend::{Backend, Field, Node},
    block::{Block, blocks_of},
    fold::{Fold, Keys},
    key::Key,
    params::{Kind, LEVELS, MAX_MEMBERS},
};

pub fn root<const TERMS: usize>(
    field: &'static dyn Field,
    keys: &[u8],
    wire: impl Fn(usize) -> [Block; TERMS],
) -> Vec<Node> {
    let first = Kind::Compact.first_selector();
    let mut fold = Fold::new(field, Kind::Compact, |index| wire(index - first));
    for block in keys.chunks(32 * BLOCK_KEYS) {
        fold.absorb(&Keys::new(field, block));
    }
    fold.root().to_vec()
}

/// One half of the root, by its definition.
fn plain_root(keys: &[u8], half: usize, wire: impl Fn(usize) -> Block) -> Block {
    let field = Backend::PORTABLE.field;
    let halves = blocks_of(keys).iter().skip(half).step_by(2);
    let mut nodes = Vec::from_iter(halves.copied());
    for level in 0..LEVELS {
        let parent = |group: &[Block]| {
            let difference = |j: usize| group[0] + group[j.min(group.len() - 1)];
            (1..16).fold(group[0], |sum, j| {
                sum + field.product(wire(15 * level + j - 1), difference(j))
            })
        };
        nodes = nodes.chunks(16).map(parent).collect();
    }
    nodes[0]
}

#[test]
fn the_fold_is_the_definition_for_prover_and_verifier() {
    let line = |index: usize| bytemuck::cast::<_, [Block; 2]>(stranger(9000 + index));
    let point = line(99)[0];
    let value = |coefficients: &[Block]| Backend::PORTABLE.field.horner(coefficients, point);
    let wires = Vec::from_iter((0..90).map(|index| value(&line(index))));
    let keys = Vec::from_iter((0..4200).flat_map(stranger));
    for members in [
        2, 15, 16, 17, 127, 128, 129, 255, 256, 257, 272, 4095, 4096, 4097, 4200,
    ] {
        let keys = &keys[..32 * members];
        let expected = [0, 1].map(|half| plain_root(keys, half, |i| wires[i]));
        for Backend { field, .. } in backends() {
            assert_eq!(root(field, keys, |i| [wires[i]]), [expected]);
            let polynomial = root(field, keys, line);
            for half in 0..2 {
                let coefficients = Vec::from_iter(polynomial.iter().map(|node| node[half]));
                assert_eq!(value(&coefficients), expected[half]);
            }
        }
    }
}

/// A signer at `position`, among keys that count up and down from hers.
fn among(members: usize, position: usize) -> Case {
    let mut case = Case::new(Kind::Compact, 2);
    let mut keys = Key::new(case.kind, &case.seed).entry.repeat(members);
    let first = u32::from_be_bytes(keys.as_chunks().0[0]) - position as u32;
    for (number, key) in (first..).zip(keys.chunks_mut(32)) {
        key[..4].copy_from_slice(&number.to_be_bytes());
    }
    case.ring = Ring::from_sorted(scheme(case.kind), Parameters::default(), keys).unwrap();
    case
}

#[test]
fn the_first_and_the_last_member_sign() {
    for members in [2, 16, 17, 256, 257, 4097, 65_537, (1 << 20) + 1] {
        for case in [0, members - 1].map(|position| among(members, position)) {
            assert!(case.verify(&case.sign()).is_ok());
        }
    }
}

#[test]
#[ignore = "it holds a ring of 512 MiB"]
fn the_largest_ring_works() {
    for case in [0, 0x00ab_cdef, MAX_MEMBERS - 1]
        .into_iter()
        .map(|at| among(MAX_MEMBERS, at))
    {
        assert!(case.verify(&case.sign()).is_ok());
    }
}

/// A ring's file, whose last key changes after `good_passes`.
struct File {
    keys: Vec<u8>,
    passes: Arc<AtomicUsize>,
    good_passes: usize,
}

impl ReadAt for File {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        buffer.copy_from_slice(&self.keys[offset as usize..][..buffer.len()]);
        let is_last = offset as usize + buffer.len() == self.keys.len();
        if is_last && self.passes.fetch_add(1, Ordering::Relaxed) >= self.good_passes {
            *buffer.last_mut().unwrap() ^= 1;
        }
        Ok(())
    }
}

fn streamed(case: &Case, good_passes: usize) -> (Case, Arc<AtomicUsize>) {
    let passes = Arc::default();
    let file = File {
        keys: case.ring.read_keys().unwrap(),
        passes: Arc::clone(&passes),
        good_passes,
    };
    let ring = Ring::streamed(*case.ring.header(), Box::new(file)).unwrap();
    (
        Case {
            ring,
            ..case.clone()
        },
        passes,
    )
}

#[test]
fn a_batch_shares_one_pass_and_each_proof_has_its_own_verdict() {
    let case = Case::new(Kind::Compact, 300);
    let mut other = case.clone();
    other.statement = statement("board-2028", "no");
    let (first, second) = (case.sign(), other.sign());
    let (file, passes) = streamed(&case, 1);
    let verdicts = scheme(case.kind).verifier(&file.ring).unwrap().verify(&[
        (case.statement.clone(), &[]),
        (case.statement.clone(), &first),
        (case.statement.clone(), &second),
        (other.statement.clone(), &second),
    ]);
    let [first, second] = [case.verify(&first), other.verify(&second)].map(Result::unwrap);
    let expected = [
        Err(Invalid::Format),
        Ok(first),
        Err(Invalid::Challenge),
        Ok(second),
    ];
    assert_eq!(verdicts.unwrap(), expected);
    assert_eq!(passes.load(Ordering::Relaxed), 1);
}

#[test]
fn a_ring_that_changes_is_an_error_and_no_verdict() {
    let case = Case::new(Kind::Compact, 300);
    let verifier = scheme(case.kind)
        .verifier(&streamed(&case, 0).0.ring)
        .unwrap();
    for batch in [&[][..], &[(case.statement.clone(), &case.sign()[..])]] {
        assert!(matches!(verifier.verify(batch), Err(Error::RingDigest)));
    }
    for good_passes in 0..3 {
        let signed = streamed(&case, good_passes).0.signing().run();
        assert!(matches!(signed, Err(Error::RingDigest)));
    }
    assert!(streamed(&case, 3).0.sign() == case.sign());
}

#[test]
fn a_ring_damaged_in_memory_fails_alike_for_every_signer() {
    let mut case = among(20, 0);
    let (ring, proof) = (case.ring.clone(), case.sign());
    for member in [0, 19] {
        case.ring = ring.damaged(|keys| keys[32 * member + 31] ^= 1);
        let signed = case.signing().run();
        assert!(matches!(signed, Err(Error::RingDigest)));
        // As if the damage came in the middle of signing.
        let released = case.signing().release(&proof);
        assert!(matches!(released, Err(Error::RingDigest)));
    }
}

#[test]
fn outsiders_other_schemes_and_unknown_parameter_sets_are_refused() {
    for (kind, other) in KINDS.into_iter().zip(KINDS.into_iter().rev()) {
        let (mut case, none) = (Case::new(kind, 5), Parameters::default());
        case.ring = ring_of(kind, &[], 5);
        let sign = |case: &Case| case.signing().run();
        assert!(matches!(sign(&case), Err(Error::NotMember)));
        case.ring = ring_of(other, &[], 5);
        assert!(matches!(sign(&case), Err(Error::Unsupported(_))));
        assert!(scheme(kind).verifier(&case.ring).is_err());
        for set in [kind.parameter_sets(), 4, 255] {
            let seed = Seed::from_bytes(&[1; 32]).in_parameter_set(set);
            assert!(scheme(kind).signer(none, &seed).is_err());
        }
        assert!(scheme(kind).check_key(none, &[0; 33]).is_err());
        let unowned = scheme(kind).unowned_key(none, &mut |bytes| bytes.fill(9));
        assert_eq!(unowned.unwrap(), [9; 32]);
    }
}
