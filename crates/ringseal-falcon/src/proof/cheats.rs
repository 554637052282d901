//! Cheating provers, in both versions. Each breaks one thing, so that each check has a test of its own.

use ringseal_labrador::internal::{Conduct, Step, Transcript, Zq};

use super::{
    solutions::{KEYS, Solution},
    *,
};
use crate::{Aggregate, HashedMessage, witness::four_squares};

const VERSIONS: [Version; 2] = [Version::V1, Version::V2];
const BOUND: u64 = NORM_BOUND as u64;
const SHORT: u64 = 25_000_000;
/// Enough for three rounds. In the second version it makes three blocks, with rows to spare.
const COUNT: usize = 101;
const BLOCK_ROWS: usize = 35;
const ODD_ONE: usize = 50;
const REFUSED: Result<(), Invalid> = Err(Invalid::Proof);

/// Short solutions, but for one of the given squared norm.
fn solutions(odd_norm: u64) -> Vec<Solution> {
    let norm = |index| if index == ODD_ONE { odd_norm } else { SHORT };
    (0..COUNT)
        .map(|index| Solution::new(index as u8, norm(index)))
        .collect()
}

fn statement(version: Version, solutions: &[Solution]) -> Statement<'_> {
    let instances = solutions
        .iter()
        .map(|solution| (&KEYS[0], &solution.message));
    Statement::new(version, instances.collect())
}

fn witness(solutions: &[Solution], statement: &Statement<'_>) -> Witness {
    let halves = solutions.iter().map(|solution| solution.halves.each_ref());
    Witness::new(&halves.collect::<Vec<_>>(), statement.layout)
}

/// A prover that commits to one witness, and may speak of others.
#[derive(Clone, Copy)]
struct Cheat<'a> {
    committed: &'a Witness,
    for_norms: &'a Witness,
    for_equations: &'a Witness,
    /// What it adds to the equations' sums with these indices.
    errors: &'a [(usize, i64)],
    conduct: Conduct<'a>,
}

impl<'a> Cheat<'a> {
    /// Follows the protocol, whatever the witness.
    fn with(witness: &'a Witness) -> Self {
        Self {
            committed: witness,
            for_norms: witness,
            for_equations: witness,
            errors: &[],
            conduct: HONEST,
        }
    }

    fn verdict(self, statement: &Statement<'_>) -> Result<(), Invalid> {
        let constrain = |sender: &mut Sender| {
            let evaluation = norms::prove(self.for_norms, sender);
            let mut sums = statement.prove_equations(self.for_equations, sender);
            for &(index, error) in self.errors {
                sums.values[index] += Zq::from_signed(error);
            }
            let sums = sums.send(sender);
            Constraints { evaluation, sums }
        };
        let (Statement { plan, digest, .. }, elements) = (statement, &self.committed.elements);
        let proof = labrador::internal::prove(plan, digest, elements, constrain, self.conduct);
        statement.verify(&proof.unwrap())
    }
}

/// The verdict on a prover that follows the protocol once `change` has had its way with the witness.
fn verdict(
    version: Version,
    solutions: &[Solution],
    change: impl Fn(&mut Witness),
) -> Result<(), Invalid> {
    let statement = statement(version, solutions);
    let mut witness = witness(solutions, &statement);
    change(&mut witness);
    Cheat::with(&witness).verdict(&statement)
}

fn fill(witness: &mut Witness, row: usize, squared_norm: u64) {
    witness.rows_mut()[row][2 * DEGREE..].copy_from_slice(&four_squares(squared_norm));
}

#[test]
fn the_cheats_have_the_layout_that_they_expect() {
    let (layout, _) = plan(Version::V2, COUNT);
    assert_eq!((layout.blocks, layout.block_rows), (3, BLOCK_ROWS));
    for version in VERSIONS {
        assert!(plan(version, COUNT).1.rounds.len() >= 3);
    }
}

#[test]
fn the_aggregator_takes_a_signature_at_the_bound_and_none_above() {
    let signed = |norm| {
        let solution = Solution::new(0, norm);
        [(
            KEYS[0].clone(),
            solution.message.clone(),
            solution.signature(),
        )]
    };
    let [(key, message, _)] = signed(BOUND);
    assert_eq!(
        Aggregate::prove(&signed(BOUND))
            .unwrap()
            .verify(&[(key, message)]),
        Ok(())
    );
    assert_eq!(
        Aggregate::prove(&signed(BOUND + 1)),
        Err(Error::InvalidSignatures(vec![0]))
    );
}

#[test]
fn one_signature_just_over_the_bound_among_short_ones_is_refused() {
    for version in VERSIONS {
        assert_eq!(verdict(version, &solutions(BOUND), |_| ()), Ok(()));
        assert_eq!(verdict(version, &solutions(BOUND + 1), |_| ()), REFUSED);
    }
}

#[test]
fn no_other_row_can_make_up_for_a_long_one() {
    let solutions = solutions(BOUND + 1);
    let v1 = [1, 3, 32].map(|bits| (Version::V1, ODD_ONE ^ bits));
    let v2 =
        [ODD_ONE - 1, ODD_ONE - BLOCK_ROWS, ODD_ONE + BLOCK_ROWS].map(|row| (Version::V2, row));
    for (version, other) in v1.into_iter().chain(v2) {
        let shorten = |witness: &mut Witness| fill(witness, other, BOUND - SHORT - 1);
        assert_eq!(verdict(version, &solutions, shorten), REFUSED, "{other}");
    }
}

#[test]
fn a_spare_row_must_be_zero() {
    for norm in [1, BOUND] {
        let fill_spare = |witness: &mut Witness| fill(witness, COUNT, norm);
        assert_eq!(verdict(Version::V2, &solutions(BOUND), fill_spare), REFUSED);
    }
}

#[test]
fn a_block_may_hold_no_signature_and_must_then_be_zero() {
    // The least count that leaves a whole block spare.
    let solutions: Vec<_> = (0..2049).map(|i| Solution::new(i as u8, SHORT)).collect();
    let (layout, _) = plan(Version::V2, solutions.len());
    let last_block = (layout.blocks - 1) * layout.block_rows;
    assert!(last_block >= solutions.len());
    assert_eq!(verdict(Version::V2, &solutions, |_| ()), Ok(()));
    let fill_spare = |witness: &mut Witness| fill(witness, last_block, BOUND);
    assert_eq!(verdict(Version::V2, &solutions, fill_spare), REFUSED);
}

#[test]
fn the_norms_and_the_equations_must_be_those_of_the_committed_witness() {
    let (long, short) = (solutions(BOUND + 1), solutions(BOUND));
    for version in VERSIONS {
        let statement = statement(version, &long);
        // One witness solves the equations and the other is short, but neither is both.
        let [long, short] = [&long, &short].map(|solutions| witness(solutions, &statement));
        for committed in [&long, &short] {
            let cheat = Cheat {
                committed,
                for_norms: &short,
                ..Cheat::with(&long)
            };
            assert_eq!(cheat.verdict(&statement), REFUSED);
        }
    }
}

#[test]
fn a_false_evaluation_of_any_block_is_refused_though_its_square_is_right() {
    let solutions = solutions(BOUND);
    let statement = statement(Version::V2, &solutions);
    let honest = witness(&solutions, &statement);
    for block in 0..3 {
        let mut negated = witness(&solutions, &statement);
        for row in &mut negated.rows_mut()[block * BLOCK_ROWS..][..BLOCK_ROWS] {
            **row = row.map(|entry| -entry);
        }
        let cheat = Cheat {
            for_norms: &negated,
            ..Cheat::with(&honest)
        };
        assert_eq!(cheat.verdict(&statement), REFUSED, "block {block}");
    }
}

#[test]
fn each_coordinate_of_an_evaluation_is_constrained() {
    let solutions = solutions(BOUND);
    let statement = statement(Version::V2, &solutions);
    let proof = statement.prove(&witness(&solutions, &statement)).unwrap();
    // The error goes in after the sumcheck's own check, which would refuse it first.
    let passes = |coordinate: usize, error| {
        let constrain = |receiver: &mut Receiver<'_>| {
            let mut evaluation = norms::verify(statement.layout, receiver)?;
            evaluation.values[1].0[coordinate] += error;
            let sums = statement.verify_equations(receiver)?;
            Ok(Constraints { evaluation, sums })
        };
        labrador::internal::verify(&statement.plan, &statement.digest, &proof, constrain).is_ok()
    };
    assert!(passes(0, Zq::ZERO));
    assert!((0..3).all(|coordinate| !passes(coordinate, Zq::ONE)));
}

#[test]
fn a_false_sum_is_refused_though_it_is_right_modulo_p() {
    let (solutions, p) = (solutions(BOUND), i64::from(MODULUS));
    // Each block has twelve. The errors of a pair would cancel if their weights were alike.
    for (version, errors) in [
        (Version::V1, &[(10, p)][..]),
        (Version::V2, &[(0, p)]),
        (Version::V2, &[(35, p)]),
        (Version::V2, &[(12, p), (13, -p)]),
        (Version::V2, &[(12, p), (24, -p)]),
    ] {
        let statement = statement(version, &solutions);
        let witness = witness(&solutions, &statement);
        let cheat = Cheat {
            errors,
            ..Cheat::with(&witness)
        };
        assert_eq!(cheat.verdict(&statement), REFUSED, "{errors:?}");
    }
}

/// Whether the exchange for the equations passes, with LaBRADOR left out.
fn equations_pass(statement: &Statement<'_>, solutions: &[Solution], error: Option<usize>) -> bool {
    let transcript = Transcript::new(&statement.digest, &statement.plan);
    let mut sender = Sender::new(transcript.clone());
    let mut sums = statement.prove_equations(&witness(solutions, statement), &mut sender);
    error.inspect(|&index| sums.values[index] += Zq::ONE);
    sums.send(&mut sender);
    let proof = sender.into_proof();
    (statement.verify_equations(&mut Receiver::new(transcript, &proof))).is_ok()
}

#[test]
fn every_sum_is_checked_modulo_p() {
    let solutions = &solutions(BOUND)[..3];
    for (version, sums) in VERSIONS.into_iter().zip([11, 12]) {
        let statement = statement(version, solutions);
        assert!(equations_pass(&statement, solutions, None));
        assert!((0..sums).all(|index| !equations_pass(&statement, solutions, Some(index))));
    }
}

/// Solutions whose points are off by these amounts, each at a signature and a coefficient.
fn with_false_points(errors: &[(usize, usize, i16)]) -> Vec<Solution> {
    let mut solutions = solutions(BOUND);
    for &(index, coefficient, error) in errors {
        let residue = &mut solutions[index].message.point[coefficient];
        *residue = (*residue + MODULUS).wrapping_add_signed(error) % MODULUS;
    }
    solutions
}

#[test]
fn a_short_witness_of_a_false_equation_is_refused() {
    for version in VERSIONS {
        for error in [(0, 0, 1), (COUNT - 1, DEGREE - 1, 1)] {
            assert_eq!(
                verdict(version, &with_false_points(&[error]), |_| ()),
                REFUSED
            );
        }
    }
}

#[test]
fn false_equations_do_not_cancel() {
    // Another coefficient, rows that differ in two bits and in one, and the same row of other blocks.
    let rows = [1, 32, BLOCK_ROWS, 2 * BLOCK_ROWS].map(|row| (0, row, 0));
    for (first, second, coefficient) in [(0, 0, 1), (1, 2, 0)].into_iter().chain(rows) {
        let solutions = with_false_points(&[(first, 0, 1), (second, coefficient, -1)]);
        for version in VERSIONS {
            let statement = statement(version, &solutions);
            assert!(
                !equations_pass(&statement, &solutions, None),
                "{first} {second}"
            );
        }
    }
}

#[test]
fn a_signature_counts_only_under_the_key_of_its_own_row() {
    let solutions = solutions(BOUND);
    for row in [0, BLOCK_ROWS - 1, BLOCK_ROWS, COUNT - 1] {
        let mut statement = statement(Version::V2, &solutions);
        statement.instances[row].0 = &KEYS[1];
        assert!(!equations_pass(&statement, &solutions, None), "{row}");
    }
}

#[test]
fn a_norm_equation_that_holds_only_modulo_q_is_refused() {
    let solutions = solutions(BOUND + 1);
    for version in VERSIONS {
        let statement = statement(version, &solutions);
        let mut witness = witness(&solutions, &statement);
        fill(&mut witness, ODD_ONE, labrador::MODULUS - 1);

        // The sumcheck is fooled, so it falls to the projection.
        let transcript = Transcript::new(&statement.digest, &statement.plan);
        let mut sender = Sender::new(transcript.clone());
        norms::prove(&witness, &mut sender);
        let proof = sender.into_proof();
        assert!(norms::verify(statement.layout, &mut Receiver::new(transcript, &proof)).is_ok());

        // The true projection is too long even to encode, and a false one fails its constraints.
        for lies in [false, true] {
            let conduct = &|_: usize, step: Step<'_>| match step {
                Step::Projection(projection) if lies => projection.fill(0),
                Step::ProjectionFits(fits) | Step::OpeningFits(fits) => *fits = true,
                _ => (),
            };
            let cheat = Cheat {
                conduct,
                ..Cheat::with(&witness)
            };
            assert!(cheat.verdict(&statement).is_err());
        }
    }
}

#[test]
fn a_false_constraint_in_any_round_is_refused() {
    let solutions = solutions(BOUND);
    for version in VERSIONS {
        let statement = statement(version, &solutions);
        let witness = witness(&solutions, &statement);
        for target in 0..statement.plan.rounds.len() {
            let conduct = &|round: usize, step: Step<'_>| match step {
                Step::Lifts(values) if round == target => values.swap(0, 1),
                _ => (),
            };
            let cheat = Cheat {
                conduct,
                ..Cheat::with(&witness)
            };
            assert_eq!(cheat.verdict(&statement), REFUSED, "round {target}");
        }
    }
}

#[test]
fn the_transcript_binds_each_key_salt_and_point_in_order() {
    let [first, second] = [0, 1].map(|seed| Solution::new(seed, BOUND).message);
    let other_salt = HashedMessage {
        salt: first.salt,
        ..second.clone()
    };
    let other_point = HashedMessage {
        point: first.point,
        ..second.clone()
    };
    let [key, other_key] = &*KEYS;
    for (version, before) in VERSIONS.into_iter().zip([1, 40]) {
        let digest =
            |last: &[Instance<'_>]| digest(version, &[&vec![(key, &first); before], last].concat());
        let original = digest(&[(key, &first), (key, &second)]);
        for changed in [
            (other_key, &second),
            (key, &other_salt),
            (key, &other_point),
        ] {
            assert_ne!(digest(&[(key, &first), changed]), original);
        }
        assert_ne!(digest(&[(key, &second), (key, &first)]), original);
        assert_ne!(digest(&[(key, &first)]), original);
    }
}
