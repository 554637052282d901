//! A signer that follows the protocol for a false claim, one kind of claim at a time.

use ringseal_scheme::{
    Invalid,
    internal::{Ring, Verdict},
};

use super::{honest_prover, position_of, prover_at};
use crate::{
    algebra::{Poly, field},
    params::{ARITY, FIRST_SELECTOR, KEY_POLYS, Q},
    sign::{Prover, project::Projected, witness::Witness},
    testing::{ring, seed, statement},
    tests::verify,
};

const REFUSED: Verdict = Err(Invalid::Challenge);

/// Finishes a proof, folding `folded`, and has it verified against `ring`.
fn verdict(
    mut prover: Prover,
    ring: &Ring,
    folded: &Ring,
    change: impl FnOnce(&mut Projected),
) -> Verdict {
    let mut projected = prover.project().unwrap();
    change(&mut projected);
    let path = prover.fold(folded, &projected).unwrap();
    let responder = prover.sum(&projected, &path);
    let proof = responder.respond().unwrap();
    verify(ring, &statement(), &proof)
}

fn with_witness(ring: &Ring, change: impl FnOnce(&mut Witness)) -> Verdict {
    let prover = prover_at(ring, &seed(0), position_of(ring, &seed(0)), change);
    verdict(prover, ring, ring, |_| ())
}

/// Rings of one, two and three levels.
fn rings() -> [Ring; 3] {
    [3, 200, 4200].map(|members| ring(0..members))
}

#[test]
fn the_cheat_passes_when_it_does_not_cheat() {
    for ring in rings() {
        assert!(with_witness(&ring, |_| ()).is_ok());
    }
}

#[test]
fn an_outsider_is_refused_at_any_position_and_with_a_ring_of_its_own() {
    for real in rings() {
        let members = real.header().members;
        let outsider = seed(members);
        for position in [0, members as u32 - 1] {
            let prover = prover_at(&real, &outsider, position, |_| ());
            assert_eq!(verdict(prover, &real, &real, |_| ()), REFUSED);
        }
        // Its path is then right on every level but the root's.
        let own = ring(1..=members);
        let prover = prover_at(&real, &outsider, position_of(&own, &outsider), |_| ());
        assert_eq!(verdict(prover, &real, &own, |_| ()), REFUSED);
    }
}

#[test]
fn a_wrong_path_node_is_refused() {
    let ring = ring(0..4200);
    for level in 1..3 {
        let other_branch = |witness: &mut Witness| witness.position ^= 1 << (5 * level);
        assert_eq!(with_witness(&ring, other_branch), REFUSED);
    }
}

#[test]
fn a_selector_must_pick_exactly_one_child() {
    let ring = ring(0..200);
    for level in [FIRST_SELECTOR, FIRST_SELECTOR + 1] {
        assert_eq!(
            with_witness(&ring, |w| w.polys[level] = Poly::ZERO),
            REFUSED
        );
        for extra in [ARITY, 127] {
            assert_eq!(
                with_witness(&ring, |w| w.polys[level].0[extra] = 1),
                REFUSED
            );
        }
    }
}

/// With no child selected, the path holds for the secret zero, which everyone knows.
#[test]
fn the_zero_secret_cannot_sign_by_selecting_nobody() {
    for ring in [ring(0..3), ring(0..200)] {
        let nobody = |w: &mut Witness| {
            w.tag = Poly::ZERO;
            w.polys[..=FIRST_SELECTOR].fill(Poly::ZERO);
        };
        assert_eq!(with_witness(&ring, nobody), REFUSED);
    }
}

/// Below the root a selector has more places than a node has children, and the spare ones select nobody.
#[test]
fn the_zero_secret_cannot_sign_by_selecting_a_spare_place() {
    let ring = ring(0..200);
    for place in [ARITY, ARITY + 1, 127] {
        let spare = |w: &mut Witness| {
            w.tag = Poly::ZERO;
            w.polys[..=FIRST_SELECTOR].fill(Poly::ZERO);
            w.polys[FIRST_SELECTOR].0[place] = 1;
        };
        assert_eq!(with_witness(&ring, spare), REFUSED);
    }
}

#[test]
fn another_tag_is_refused_even_if_the_remainder_makes_up_for_it() {
    let ring = ring(0..3);
    for k in [0, 64, 127] {
        assert_eq!(with_witness(&ring, |w| w.tag.0[k] ^= 1), REFUSED);
        assert_eq!(
            with_witness(&ring, |w| w.polys[KEY_POLYS].0[k] ^= 1),
            REFUSED
        );
    }

    // The tag's equation holds here, and the projection is made to agree, so only
    // the claim that the witness is binary is false.
    let mut prover = prover_at(&ring, &seed(0), position_of(&ring, &seed(0)), |w| {
        w.tag.0[5] -= 1;
        w.polys[FIRST_SELECTOR - 1].0[5] += 2;
    });
    let mut projected = prover.project().unwrap();
    let mut unit = vec![Poly::ZERO; prover.shape.witness()];
    unit[FIRST_SELECTOR - 1].0[5] = 1;
    for (value, column) in projected
        .values
        .iter_mut()
        .zip(projected.matrix.apply(&unit))
    {
        *value += &column.scaled(2);
    }
    let values = projected.values;
    assert_eq!(
        verdict(prover, &ring, &ring, |p| p.values = values),
        REFUSED
    );
}

#[test]
fn a_wrong_projection_is_refused() {
    let ring = ring(0..3);
    for (half, k) in [(0, 0), (1, 127)] {
        let off_by_one = |projected: &mut Projected| {
            let value = &mut projected.values[half].0[k];
            *value = field::add(*value, Q - 1);
        };
        assert_eq!(
            verdict(honest_prover(&ring), &ring, &ring, off_by_one),
            REFUSED
        );
    }
}
