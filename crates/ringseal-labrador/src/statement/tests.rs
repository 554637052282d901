//! Cheating provers. Each breaks one thing, so that each check of the verifier has a test of its own.

use std::{array, sync::LazyLock};

use super::*;
use crate::{
    Polynomial,
    coins::Coins,
    field::Zq,
    prover::Step,
    ring::{Element, Short, dot},
};

const VECTORS: usize = 3;
/// A prime, so that every cut needs padding, and enough for several rounds.
const RANK: usize = 601;
const ONE: Element = Element::constant(Zq::ONE);

fn random_witness(len: usize) -> Vec<Short> {
    let mut coins = Coins::new([6; 32]);
    (0..len)
        .map(|_| array::from_fn(|_| i32::from(coins.below(201)) - 100))
        .collect()
}

fn norm(witness: &[Short]) -> u64 {
    squared_norm(witness.as_flattened()) as u64
}

fn polynomial(element: Element) -> Polynomial {
    element.coefficients().map(Zq::centred)
}

/// Constraints on whole elements and on constant terms, each off by its entry in `errors`.
fn statement(witness: &[Short], errors: [u64; 3]) -> Statement {
    let rank = witness.len() / VECTORS;
    let elements = to_elements(witness);
    let s: Vec<_> = elements.chunks(rank).collect();
    let weight = Coins::new([7; 32]).element();
    let errors = errors.map(|error| Element::constant(Zq::new(error)));
    let mixed = polynomial(weight * (dot(s[2], s[2]) + s[1][rank - 1]) + errors[2]);
    let constraints = vec![
        Constraint::equal_to(&polynomial(dot(s[0], s[1]) + errors[0])).plus_product(
            &polynomial(ONE),
            1,
            0,
        ),
        Constraint::equal_to(&polynomial(weight * s[2][0] + errors[1])).plus_entry(
            &polynomial(weight),
            2,
            0,
        ),
        Constraint::with_constant_term(mixed[0])
            .plus_product(&polynomial(weight), 2, 2)
            .plus_entry(&polynomial(weight), 1, rank - 1),
    ];
    Statement::new(b"test", VECTORS, rank, norm(witness), constraints).unwrap()
}

static WITNESS: LazyLock<Vec<Short>> = LazyLock::new(|| random_witness(VECTORS * RANK));
static TRUE: LazyLock<Statement> = LazyLock::new(|| statement(&WITNESS, [0; 3]));

fn verdict(statement: &Statement, witness: &[Short], conduct: Conduct<'_>) -> Result<(), Invalid> {
    statement.verify(&statement.prove_unchecked(witness, conduct).unwrap())
}

/// Has `cheat` act in each round in turn, but for the last `spared`.
fn refused_in_every_round(spared: usize, cheat: fn(Step<'_>)) {
    for target in 0..TRUE.plan.rounds().len() - spared {
        let conduct = |round: usize, step: Step<'_>| {
            if round == target {
                cheat(step);
            }
        };
        assert_eq!(
            verdict(&TRUE, &WITNESS, &conduct),
            Err(Invalid::Equation),
            "round {target}"
        );
    }
}

macro_rules! cheats {
    ($($name:ident, $spared:literal: $step:ident($values:ident) => $change:expr;)*) => {$(
        #[test]
        fn $name() {
            refused_in_every_round($spared, |step| {
                if let Step::$step($values) = step {
                    $change;
                }
            });
        }
    )*};
}

cheats! {
    a_false_inner_commitment_is_refused, 0: Commitment(t) => t[0] += ONE;
    false_quadratic_garbage_is_refused, 0: Commitment(g) => g[g.len() - 2] += ONE;
    a_false_first_outer_commitment_is_refused, 1: FirstOuterCommitment(u) => u[u.len() - 1] += ONE;
    a_false_projection_is_refused, 0: Projection(p) => p[255] += 1;
    a_false_lift_is_refused, 0: Lifts(b) => b[2] += Element::of_low_degree(&[Zq::ZERO, Zq::ONE]);
    false_linear_garbage_is_refused, 0: LinearGarbage(h) => h[1] += ONE;
    a_false_second_outer_commitment_is_refused, 1: SecondOuterCommitment(u) => u[0] += ONE;
    a_false_opening_is_refused, 0: Opening(z) => z[0] += ONE;
}

#[test]
fn an_honest_proof_recurses_and_verifies() {
    assert!(TRUE.plan.rounds().len() >= 3);
    let proof = TRUE.prove(&WITNESS).unwrap();
    assert_eq!(proof.len(), TRUE.proof_len());
    assert_eq!(TRUE.verify(&proof), Ok(()));
    assert_eq!(TRUE.verify(&proof[..proof.len() - 1]), Err(Invalid::Format));
    assert_eq!(
        TRUE.verify(&[&proof[..], &[0]].concat()),
        Err(Invalid::Format)
    );
}

#[test]
fn each_kind_of_false_constraint_is_refused() {
    for index in 0..3 {
        let statement = statement(&WITNESS, array::from_fn(|i| (i == index).into()));
        assert_eq!(statement.prove(&WITNESS), Err(Error::Unsatisfied(index)));
        assert_eq!(
            verdict(&statement, &WITNESS, HONEST),
            Err(Invalid::Equation)
        );
    }
}

#[test]
fn padding_cannot_make_up_a_false_product() {
    let statement = statement(&WITNESS, [1, 0, 0]);
    let stride = statement.plan.rounds()[0].stride;
    assert!(stride > RANK);
    let fill_padding = |round: usize, step: Step<'_>| {
        if let (0, Step::Pieces(s)) = (round, step) {
            (s[RANK], s[stride + RANK]) = (ONE, ONE);
        }
    };
    assert_eq!(
        verdict(&statement, &WITNESS, &fill_padding),
        Err(Invalid::Equation)
    );
}

#[test]
fn a_long_projection_is_refused() {
    let sends_only_long_ones = |target| {
        move |round: usize, step: Step<'_>| match step {
            Step::ProjectionFits(fits) if round == target => *fits = !*fits,
            _ => (),
        }
    };
    // The second round has room for the largest digits, so its projection is hardly ever long.
    for target in 2..TRUE.plan.rounds().len() {
        assert_eq!(
            verdict(&TRUE, &WITNESS, &sends_only_long_ones(target)),
            Err(Invalid::Bound)
        );
    }
    // The first round has room for any honest projection, so it takes a witness that is too long.
    let tight = Statement::new(b"test", VECTORS, RANK, norm(&WITNESS) * 2 / 3, Vec::new()).unwrap();
    let conduct = |round: usize, step: Step<'_>| match step {
        Step::OpeningFits(fits) => *fits = true,
        step => sends_only_long_ones(0)(round, step),
    };
    assert_eq!(verdict(&tight, &WITNESS, &conduct), Err(Invalid::Bound));
}

#[test]
fn a_long_last_opening_is_refused() {
    let witness = random_witness(8);
    let statement = Statement::new(b"test", 1, 8, norm(&witness) * 5 / 6, Vec::new()).unwrap();
    assert_eq!(statement.plan.rounds().len(), 1);
    assert_eq!(statement.prove(&witness), Err(Error::Norm));
    let sends_only_long_ones = |_: usize, step: Step<'_>| {
        if let Step::OpeningFits(fits) = step {
            *fits = !*fits;
        }
    };
    assert_eq!(
        verdict(&statement, &witness, &sends_only_long_ones),
        Err(Invalid::Bound)
    );
}

#[test]
fn a_prover_that_runs_out_of_nonces_makes_another_attempt() {
    let witness = random_witness(VECTORS);
    let statement = statement(&witness, [0; 3]);
    let tries = std::cell::Cell::new(0);
    let unlucky = |_: usize, step: Step<'_>| {
        if let Step::OpeningFits(fits) = step {
            *fits &= tries.replace(tries.get() + 1) > 255;
        }
    };
    let proof = statement.prove_unchecked(&witness, &unlucky).unwrap();
    assert_eq!((proof[0], statement.verify(&proof)), (1, Ok(())));
}

#[test]
fn a_witness_made_to_have_the_largest_digits_is_proved() {
    let (rank, size) = (4096, 192);
    let norm = (rank * DEGREE * size * size) as u64;
    let statement = Statement::new(b"test", 1, rank, norm, Vec::new()).unwrap();
    let round = statement.plan.rounds()[0];
    assert_eq!(round.opening_digits.count, 2);

    // A challenge has 31 odd coefficients, so if an odd number of pieces hold odd multiples of half
    // the base and the rest zeros, then so does every opening.
    let half_base = 1 << (round.opening_digits.bits - 1);
    let entry = ((size as i32 / half_base - 1) | 1) * half_base;
    let mut witness = random_witness(rank);
    for value in witness.as_flattened_mut() {
        *value = if *value < 0 { -entry } else { entry };
    }
    witness[..(1 - round.pieces % 2) * round.piece_len].fill([0; DEGREE]);

    let first_try = |round: usize, step: Step<'_>| {
        if let (0, Step::OpeningFits(fits)) = (round, step) {
            assert!(*fits);
        }
    };
    assert_eq!(verdict(&statement, &witness, &first_try), Ok(()));
}

#[test]
fn a_proof_holds_for_its_own_statement_alone() {
    let zero = || Constraint::equal_to(&[0; DEGREE]);
    let new =
        |context, norm, constraints| Statement::new(context, 1, 2, norm, constraints).unwrap();
    let proof = new(b"one", 1000, vec![zero()])
        .prove(&[[0; DEGREE], [1; DEGREE]])
        .unwrap();
    // The same witness satisfies each of these.
    for other in [
        new(b"two", 1000, vec![zero()]),
        new(b"one", 1001, vec![zero()]),
        new(b"one", 1000, vec![zero(), zero()]),
        new(b"one", 1000, vec![zero().plus_entry(&[0; DEGREE], 0, 0)]),
    ] {
        assert!(other.verify(&proof).is_err());
    }
}

#[test]
fn sizes_out_of_range_are_refused_and_those_at_the_edge_have_plans() {
    let square = || vec![Constraint::with_constant_term(0).plus_product(&[1; DEGREE], 0, 0)];
    let new = |(vectors, rank, norm)| Statement::new(b"", vectors, rank, norm, square());
    let (most, longest) = (MAX_ELEMENTS, MAX_SQUARED_NORM);
    for size in [
        (0, 1, 1),
        (33, 1, 1),
        (1, 0, 1),
        (2, most, 1),
        (1, 1, 0),
        (1, 1, longest + 1),
    ] {
        assert_eq!(new(size).err(), Some(Error::Size));
    }
    for size in [(1, most, 1), (32, most / 32, longest)] {
        assert!(new(size).is_ok());
    }
    for (vectors, norm) in [(1, 1), (32, longest)] {
        let statement = new((vectors, 1, norm)).unwrap();
        let proof = statement.prove(&vec![[0; DEGREE]; vectors]).unwrap();
        assert_eq!(statement.verify(&proof), Ok(()));
        assert_eq!(statement.prove(&[]), Err(Error::Dimensions));
    }
    let empty = || Constraint::with_constant_term(0);
    let weight = &[1; DEGREE];
    for beyond in [
        empty().plus_product(weight, 2, 0),
        empty().plus_entry(weight, 2, 0),
        empty().plus_entry(weight, 0, 3),
    ] {
        assert_eq!(
            Statement::new(b"", 2, 3, 1, vec![beyond]).err(),
            Some(Error::Dimensions)
        );
    }
}

#[test]
fn many_short_vectors_recurse_and_their_released_proof_still_verifies() {
    let mut witness = vec![[0; DEGREE]; 32 * 100];
    (witness[0][0], witness[3100][0]) = (3, 5);
    let product = Constraint::with_constant_term(15).plus_product(&polynomial(ONE), 0, 31);
    let statement = Statement::new(b"test", 32, 100, 1 << 30, vec![product]).unwrap();
    let proof = statement.prove(&witness).unwrap();
    assert_eq!((proof.len(), statement.verify(&proof)), (75_913, Ok(())));

    let released = Statement {
        plan: statement.released_plan.clone().unwrap(),
        ..statement.clone()
    };
    let proof = released.prove(&witness).unwrap();
    // The length and the hash are those that the first release gives.
    assert_eq!(
        format!("{} {}", proof.len(), blake3::hash(&proof)),
        "541955 9b075213c173f74ea30df6b1b454436f50c5e9a27cee647e49cdd4f18638e1cb"
    );
    assert_eq!(statement.verify(&proof), Ok(()));

    witness[0][0] = 4;
    assert_eq!(
        verdict(&statement, &witness, HONEST),
        Err(Invalid::Equation)
    );
}
