//! Cheating provers in the second version, whose blocks share a projection. Each breaks one thing.

use std::{array, sync::LazyLock};

use ringseal_labrador::{Invalid, internal::*};

use super::ONE;

const BLOCKS: usize = 5;
const BLOCK_LEN: usize = 101;

static WITNESS: LazyLock<Vec<Short>> = LazyLock::new(|| {
    let mut coins = Coins::new([6; 32]);
    let element = |_| array::from_fn(|_| i32::from(coins.below(201)) - 100);
    (0..BLOCKS * BLOCK_LEN).map(element).collect()
});

/// The second round has padding and a last block that is short, and the third has one block.
static PLAN: LazyLock<Plan> = LazyLock::new(|| {
    let shape = Shape::first(
        Version::Two,
        BLOCKS,
        BLOCK_LEN,
        squared_norm(WITNESS.as_flattened()),
    );
    Plan::chosen(
        shape,
        &[[5, 1, 6, 7], [5, 2, 6, 6], [4, 4, 0, 8], [3, 1, 0, 0]],
    )
    .unwrap()
});

/// The sum of each block's coefficients.
#[derive(Clone, Copy)]
struct Totals([i64; BLOCKS]);

impl Totals {
    fn off_by(errors: [i64; BLOCKS]) -> Self {
        Self(array::from_fn(|block| {
            let coefficients = WITNESS[block * BLOCK_LEN..][..BLOCK_LEN].as_flattened();
            errors[block] + i64::from(coefficients.iter().sum::<i32>())
        }))
    }
}

impl Relation for Totals {
    fn combine_constant_terms(&self, _: usize, coins: &mut Coins) -> ConstantTerms<'_> {
        super::summing_to(&self.0.map(Zq::from_signed), coins)
    }
}

fn verdict(plan: &Plan, errors: [i64; BLOCKS], conduct: Conduct<'_>) -> Result<(), Invalid> {
    let totals = Totals::off_by(errors);
    let proof = prove(plan, &[1; 32], &WITNESS, |_| totals, conduct).unwrap();
    verify(plan, &[1; 32], &proof, |_| Ok(totals))
}

fn refused_in(rounds: &[usize], cheat: fn(Step<'_>)) {
    for &target in rounds {
        let conduct = |round: usize, step: Step<'_>| {
            if round == target {
                cheat(step);
            }
        };
        let verdict = verdict(&PLAN, [0; BLOCKS], &conduct);
        assert_eq!(verdict, Err(Invalid::Challenge), "round {target}");
    }
}

macro_rules! cheats {
    ($($name:ident, $rounds:expr, $step:ident($values:ident) => $change:expr;)*) => {$(
        #[test]
        fn $name() {
            refused_in(&$rounds, |step| {
                if let Step::$step($values) = step {
                    $change;
                }
            });
        }
    )*};
}

cheats! {
    a_false_inner_commitment_is_refused, [0, 1, 2, 3], Commitment(t) => t[t.len() - 1] += ONE;
    errors_in_two_rows_of_a_matrix_do_not_cancel, [0, 3], Commitment(t) => { t[0] += ONE; t[1] += -ONE };
    a_false_first_outer_commitment_is_refused, [0, 2], FirstOuterCommitment(u) => u[0] += ONE;
    a_false_image_of_the_first_block_is_refused, [0, 2], Projection(p) => p[0] += 1;
    a_false_image_of_the_last_block_is_refused, [0, 1, 3], Projection(p) => p[p.len() - 1] += 1;
    errors_in_two_blocks_do_not_cancel, [0, 1, 3], Projection(p) => { p[ROWS] += 1; p[2 * ROWS] -= 1 };
    errors_in_two_rows_do_not_cancel, [0, 1], Projection(p) => { p[ROWS] += 1; p[ROWS + 1] -= 1 };
    images_cannot_change_places, [0, 1, 3], Projection(p) => p[..2 * ROWS].rotate_left(ROWS);
    a_false_lift_is_refused, [0, 1], Lifts(b) => b[2] += Element::of_low_degree(&[Zq::ZERO, Zq::ONE]);
    false_linear_garbage_is_refused, [0, 1, 3], LinearGarbage(h) => h[1] += ONE;
    a_false_second_outer_commitment_is_refused, [0, 2], SecondOuterCommitment(u) => u[u.len() - 1] += ONE;
    a_false_opening_is_refused, [0, 3], Opening(z) => z[z.len() - 1] += ONE;
    // The image leaves this padding out, so the projection refuses it as well as its own constraint.
    padding_that_is_not_zero_is_refused, [1], Pieces(s) => s[s.len() - 1] += ONE;
}

#[test]
fn an_honest_proof_verifies() {
    let second = PLAN.rounds[1];
    assert!(second.padded_len() > second.shape.elements());
    assert_eq!(verdict(&PLAN, [0; BLOCKS], HONEST), Ok(()));
}

#[test]
fn a_false_value_in_any_block_is_refused_and_two_do_not_cancel() {
    for errors in [
        [1, 0, 0, 0, 0],
        [0, 0, 0, 0, 1],
        [1, -1, 0, 0, 0],
        [0, 0, 1, -1, 0],
    ] {
        assert_eq!(verdict(&PLAN, errors, HONEST), Err(Invalid::Challenge));
    }
}

#[test]
fn the_bound_is_on_the_images_of_all_blocks_together() {
    // Each block's image is far within this bound, and the later rounds' are met.
    let mut plan = PLAN.clone();
    plan.rounds[0].shape.projection_norm = 100 * plan.rounds[0].shape.norm;
    let conduct = |round: usize, step: Step<'_>| {
        if let (0, Step::ProjectionFits(fits)) = (round, step) {
            *fits = true;
        }
    };
    assert_eq!(verdict(&plan, [0; BLOCKS], &conduct), Err(Invalid::Bound));
}

#[test]
fn a_proof_that_is_cut_short_or_runs_on_is_refused_before_any_heavy_work() {
    struct Heavy;
    impl Relation for Heavy {
        fn combine_constant_terms(&self, _: usize, _: &mut Coins) -> ConstantTerms<'_> {
            panic!("the verifier began on the constraints")
        }
    }
    let totals = Totals::off_by([0; BLOCKS]);
    let proof = prove(&PLAN, &[1; 32], &WITNESS, |_| totals, HONEST).unwrap();
    for junk in [&proof[..proof.len() - 1], &[&proof[..], &[0]].concat()] {
        assert_eq!(
            verify(&PLAN, &[1; 32], junk, |_| Ok(Heavy)),
            Err(Invalid::Format)
        );
    }
}

#[test]
fn only_sound_choices_make_a_plan() {
    let shape = PLAN.rounds[0].shape;
    for choices in [
        &[][..],
        &[[5, 1, 6, 7]],
        &[[5, 1, 0, 0], [1, 1, 0, 0]],
        &[[33, 1, 0, 0]],
        &[[5, 6, 0, 0]],
        &[[5, 0, 0, 0]],
    ] {
        assert_eq!(Plan::chosen(shape, choices), None, "{choices:?}");
    }
}
