//! A signer that leaks its key still verifies, so these tests look inside it.

mod cheating;
mod faults;
mod hiding;
mod sampler;
mod tables;

use ringseal_scheme::{
    Error, MessageDigest,
    internal::{Parameters, Ring, Seed, testing::within_stack},
};

use super::{Prover, prove, release, sign_with, witness};
use crate::{
    SecretKey,
    algebra::Poly,
    internal::Lattice,
    key,
    params::{DEGREE, MAX_WITNESS_WEIGHT, Shape},
    proof::Proof,
    tag::tag_row,
    testing::{ring, seed, sign, statement},
    tests::verify,
    wiped::{WIPED_STACK, Wiped},
};

/// A prover with fixed coins, for the key of `seed` at whatever position it has or claims.
/// `change` alters the witness before the prover commits to it.
fn prover_at(
    ring: &Ring,
    seed: &Seed,
    position: u32,
    change: impl FnOnce(&mut witness::Witness),
) -> Prover {
    let (header, statement) = (ring.header(), statement());
    let tag_row = tag_row(&statement.scope_bytes(&header.digest));
    let shape = Shape::of(header.members);
    let mut witness = witness::Witness::new(shape, &key::secret(seed), position, &tag_row);
    change(&mut witness);
    Prover::commit(seed, &[0; 32], ring, &statement, witness, tag_row)
}

fn position_of(ring: &Ring, seed: &Seed) -> u32 {
    witness::find(ring, &key::public_key(&key::secret(seed))).unwrap()
}

fn honest_prover(ring: &Ring) -> Prover {
    prover_at(ring, &seed(0), position_of(ring, &seed(0)), |_| ())
}

#[test]
fn members_at_the_edges_of_groups_sign_on_up_to_three_levels() {
    for members in [2, 128, 129, 4096, 4097] {
        let ring = ring(0..members);
        let mut numbers: Vec<_> = (0..members).collect();
        numbers.sort_by_cached_key(|&number| crate::testing::public_key(number));
        for position in [0, 31, 32, 1023, 1024]
            .into_iter()
            .filter(|&p| p < members)
            .chain([members - 1])
        {
            let seed = seed(numbers[position]);
            assert_eq!(position_of(&ring, &seed), position as u32);
            let proof = sign_with(&seed, &[1; 32], &ring, &statement()).unwrap();
            assert_eq!(proof.len(), Shape::of(members).proof_bytes());
            assert!(verify(&ring, &statement(), &proof).is_ok());
        }
    }
}

/// The thread has only the stack that signing wipes, so a deeper signer would overflow it.
#[test]
fn a_member_signs_on_four_levels_within_the_wiped_stack() {
    let own = crate::testing::public_key(0);
    let filler = |n: u32| [&n.to_be_bytes()[1..], &[1; 509]].concat();
    let keys: Vec<_> = (0..131_072).map(|n| filler(n << 7)).chain([own]).collect();
    let ring = Ring::from_keys(
        &Lattice,
        Parameters::default(),
        keys.iter().map(Vec::as_slice),
    )
    .unwrap();
    let proof = within_stack(WIPED_STACK, || crate::testing::fixed_proof(&ring, 0));
    assert_eq!(proof.len(), 18_852);
    assert!(verify(&ring, &statement(), &proof).is_ok());
}

#[test]
fn the_signer_refuses_a_heavy_witness_and_a_false_one() {
    let ring = ring(0..3);
    let refusal = |change: fn(&mut witness::Witness)| {
        let Prover {
            mut witness,
            tag_row,
            ..
        } = honest_prover(&ring);
        change(&mut witness);
        let outcome = prove(&seed(0), &[0; 32], &ring, &statement(), witness, tag_row);
        outcome.unwrap_err().to_string()
    };
    assert!(refusal(|w| w.polys.fill(Poly([1; DEGREE]))).contains("cannot sign safely"));
    assert!(refusal(|w| w.polys[0].0[0] ^= 1).contains("does not verify"));
}

#[test]
fn a_proof_among_1024_has_16796_bytes_and_the_tag_of_its_key() {
    let keys: Vec<_> = (0..1024)
        .map(|n| SecretKey::from_seed(seed(n).expose()))
        .collect();
    let ring = crate::Ring::new(keys.iter().map(SecretKey::public_key)).unwrap();
    let (scope, message) = (statement().scope, statement().message);
    let signature = keys[5].sign(&ring, &scope, &message).unwrap();
    assert_eq!(signature.as_bytes().len(), 16_796);
    let tag = keys[5].link_tag(&ring, &scope, &message);
    assert_eq!(ring.verify(&scope, &message, &signature), Ok(tag));
    assert_ne!(keys[6].link_tag(&ring, &scope, &message), tag);
}

#[test]
fn an_outsider_gets_no_proof() {
    let outcome = sign(&seed(9), &ring(0..3), &statement());
    assert!(matches!(outcome, Err(Error::NotMember)));
}

#[test]
fn the_coins_depend_on_the_system_the_statement_and_the_key() {
    let ring = ring(0..3);
    let mut other = statement();
    other.message = MessageDigest::of(b"vote: no\n");
    // A blinder's commitment is part of `B·r` and nothing else, so it shows whether `r` repeats.
    let pad = |proof: Result<Vec<u8>, Error>| {
        Proof::decode(&proof.unwrap(), Shape::of(3)).unwrap().slots[2]
    };
    let usual = pad(sign_with(&seed(0), &[0; 32], &ring, &statement()));
    assert_eq!(
        usual,
        pad(sign_with(&seed(0), &[0; 32], &ring, &statement()))
    );
    assert_ne!(
        usual,
        pad(sign_with(&seed(0), &[1; 32], &ring, &statement()))
    );
    assert_ne!(usual, pad(sign_with(&seed(0), &[0; 32], &ring, &other)));
    let fresh = || pad(sign(&seed(0), &ring, &statement()));
    assert_ne!(fresh(), fresh());

    // With the tag and `w` held equal, only the seed itself tells two keys' coins apart.
    let blank = |witness: &mut witness::Witness| {
        witness.tag = Poly::ZERO;
        witness.polys.fill(Poly::ZERO);
    };
    let pads = [0, 1].map(|n| prover_at(&ring, &seed(n), 0, blank).commitment.pads[2]);
    assert_ne!(pads[0], pads[1]);
}

#[test]
fn a_witness_may_have_1404_ones_and_no_more() {
    let with_ones = |ones: usize| witness::Witness {
        position: 0,
        tag: Poly::ZERO,
        polys: Wiped::from_fn(18, |i| Poly::from_fn(|k| u32::from(i * DEGREE + k < ones))),
    };
    assert_eq!(MAX_WITNESS_WEIGHT, 1404);
    assert!(with_ones(1404).check_weight().is_ok());
    assert!(with_ones(1405).check_weight().is_err());
}

#[test]
fn a_faulty_proof_is_not_released() {
    for members in [128, 129] {
        let ring = ring(0..members);
        let mut prover = honest_prover(&ring);
        let projected = prover.project().unwrap();
        let path = prover.fold(&ring, &projected).unwrap();
        let mut proof = prover.sum(&projected, &path).respond().unwrap();
        let release = |proof| release(&ring, path.parents.as_ref(), &statement(), proof);
        assert!(release(proof.clone()).is_ok());
        proof[5000] ^= 1;
        assert!(release(proof).is_err());
    }
}

/// No statistic shows a stream that serves two uses, or a vector path that samples differently.
/// A new sampler changes this digest, and must then pass the other tests of this folder.
#[test]
fn fixed_coins_give_the_same_proofs_on_every_path() {
    let ring = ring(0..129);
    let proofs: Vec<_> = (0..8)
        .map(|number| crate::testing::fixed_proof(&ring, number))
        .collect();
    assert_eq!(
        MessageDigest::of(&proofs.concat()).to_string(),
        include_str!("../../../reference/fixed-proofs.blake3").trim()
    );
}
