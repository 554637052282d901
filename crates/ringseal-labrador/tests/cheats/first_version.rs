//! Cheating provers in the first version, which projects the whole witness at once.

use std::{array, sync::LazyLock};

use ringseal_labrador::{DEGREE, Invalid, internal::*};

use super::ONE;

/// A prime, so that every cut needs padding, and enough for several rounds.
const LEN: usize = 1801;

fn random_witness(len: usize) -> Vec<Short> {
    let mut coins = Coins::new([6; 32]);
    (0..len)
        .map(|_| array::from_fn(|_| i32::from(coins.below(201)) - 100))
        .collect()
}

fn norm(witness: &[Short]) -> u128 {
    squared_norm(witness.as_flattened())
}

/// One constraint on whole elements, and one on constant terms: the sum of all coefficients.
#[derive(Clone)]
struct Statement {
    plan: Plan,
    digest: [u8; 32],
    whole: Equation,
    total: Zq,
}

impl Statement {
    /// Its constraints hold for `witness`, and `bound` is its squared norm.
    fn new(witness: &[Short], bound: u128) -> Self {
        let linear = Coins::new([7; 32]).elements(witness.len());
        let value = dot(&linear, &to_elements(witness));
        let coefficients = witness.as_flattened().iter();
        Self {
            plan: Plan::search(Shape::first(Version::One, 1, witness.len(), bound)).unwrap(),
            digest: [1; 32],
            whole: Equation { linear, value },
            total: Zq::from_signed(coefficients.map(|&x| i64::from(x)).sum()),
        }
    }

    fn prove(&self, witness: &[Short], conduct: Conduct<'_>) -> Vec<u8> {
        prove(&self.plan, &self.digest, witness, |_| self, conduct).unwrap()
    }

    fn verify(&self, proof: &[u8]) -> Result<(), Invalid> {
        verify(&self.plan, &self.digest, proof, |_| Ok(self))
    }
}

impl Relation for &Statement {
    fn combine_whole(&self, coins: &mut Coins) -> Equation {
        let weight = coins.element();
        Equation {
            linear: self.whole.linear.iter().map(|&phi| weight * phi).collect(),
            value: weight * self.whole.value,
        }
    }

    fn combine_constant_terms(&self, _: usize, coins: &mut Coins) -> ConstantTerms<'_> {
        super::summing_to(&[self.total], coins)
    }
}

static WITNESS: LazyLock<Vec<Short>> = LazyLock::new(|| random_witness(LEN));
static TRUE: LazyLock<Statement> = LazyLock::new(|| Statement::new(&WITNESS, norm(&WITNESS)));

fn verdict(statement: &Statement, witness: &[Short], conduct: Conduct<'_>) -> Result<(), Invalid> {
    statement.verify(&statement.prove(witness, conduct))
}

/// Has `cheat` act in each round in turn, but for the last `spared`.
fn refused_in_every_round(spared: usize, cheat: fn(Step<'_>)) {
    for target in 0..TRUE.plan.rounds.len() - spared {
        let conduct = |round: usize, step: Step<'_>| {
            if round == target {
                cheat(step);
            }
        };
        assert_eq!(
            verdict(&TRUE, &WITNESS, &conduct),
            Err(Invalid::Challenge),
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
    a_false_first_outer_commitment_is_refused, 1: FirstOuterCommitment(u) => u[u.len() - 1] += ONE;
    a_false_projection_is_refused, 0: Projection(p) => p[255] += 1;
    a_false_lift_is_refused, 0: Lifts(b) => b[2] += Element::of_low_degree(&[Zq::ZERO, Zq::ONE]);
    false_linear_garbage_is_refused, 0: LinearGarbage(h) => h[1] += ONE;
    a_false_second_outer_commitment_is_refused, 1: SecondOuterCommitment(u) => u[0] += ONE;
    a_false_opening_is_refused, 0: Opening(z) => z[0] += ONE;
}

#[test]
fn an_honest_proof_recurses_and_verifies() {
    assert!(TRUE.plan.rounds.len() >= 3);
    let proof = TRUE.prove(&WITNESS, HONEST);
    assert_eq!(proof.len(), TRUE.plan.proof_len());
    assert_eq!(TRUE.verify(&proof), Ok(()));
    assert_eq!(TRUE.verify(&proof[..proof.len() - 1]), Err(Invalid::Format));
    assert_eq!(
        TRUE.verify(&[&proof[..], &[0]].concat()),
        Err(Invalid::Format)
    );
}

#[test]
fn each_kind_of_false_constraint_is_refused() {
    let [mut whole, mut constant_term] = [(); 2].map(|()| TRUE.clone());
    whole.whole.value += ONE;
    constant_term.total += Zq::ONE;
    for statement in [whole, constant_term] {
        assert_eq!(
            verdict(&statement, &WITNESS, HONEST),
            Err(Invalid::Challenge)
        );
    }
}

#[test]
fn padding_that_is_not_zero_is_refused() {
    assert!(TRUE.plan.rounds[0].padded_len() > LEN);
    let fill_padding = |round: usize, step: Step<'_>| {
        if let (0, Step::Pieces(s)) = (round, step) {
            s[LEN] = ONE;
        }
    };
    assert_eq!(
        verdict(&TRUE, &WITNESS, &fill_padding),
        Err(Invalid::Challenge)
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
    for target in 2..TRUE.plan.rounds.len() {
        assert_eq!(
            verdict(&TRUE, &WITNESS, &sends_only_long_ones(target)),
            Err(Invalid::Bound)
        );
    }
    // The first round has room for any honest projection, so it takes a witness that is too long.
    let tight = Statement::new(&WITNESS, norm(&WITNESS) * 2 / 3);
    let conduct = |round: usize, step: Step<'_>| match step {
        Step::OpeningFits(fits) => *fits = true,
        step => sends_only_long_ones(0)(round, step),
    };
    assert_eq!(verdict(&tight, &WITNESS, &conduct), Err(Invalid::Bound));
}

#[test]
fn a_long_last_opening_is_refused() {
    let witness = random_witness(8);
    let statement = Statement::new(&witness, norm(&witness) * 5 / 6);
    assert_eq!(statement.plan.rounds.len(), 1);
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
    let witness = random_witness(3);
    let statement = Statement::new(&witness, norm(&witness));
    let tries = std::cell::Cell::new(0);
    let unlucky = |_: usize, step: Step<'_>| {
        if let Step::OpeningFits(fits) = step {
            *fits &= tries.replace(tries.get() + 1) > 255;
        }
    };
    let proof = statement.prove(&witness, &unlucky);
    assert_eq!((proof[0], statement.verify(&proof)), (1, Ok(())));
}

#[test]
fn a_witness_made_to_have_the_largest_digits_is_proved() {
    let (rank, size) = (4096, 192);
    let norm = (rank * DEGREE * size * size) as u128;
    let round = Plan::search(Shape::first(Version::One, 1, rank, norm))
        .unwrap()
        .rounds[0];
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
    let statement = Statement::new(&witness, norm);
    assert_eq!(verdict(&statement, &witness, &first_try), Ok(()));
}

#[test]
fn a_proof_holds_for_its_own_statement_alone() {
    let witness = [[0; DEGREE], [1; DEGREE]];
    let statement = Statement::new(&witness, 1000);
    let proof = statement.prove(&witness, HONEST);
    assert_eq!(statement.verify(&proof), Ok(()));
    // The same witness satisfies each of these.
    let other_digest = Statement {
        digest: [2; 32],
        ..statement
    };
    for other in [other_digest, Statement::new(&witness, 1001)] {
        assert!(other.verify(&proof).is_err());
    }
}
