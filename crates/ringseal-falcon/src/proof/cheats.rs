//! Cheating provers. They choose each message's point, so they can make a "signature" of any norm.

use std::{array, sync::LazyLock};

use ringseal_labrador::internal::{Coins, Conduct, Step, Transcript};

use super::*;
use crate::{Salt, SecretKey, Signature, secret_key::Randomness, witness::four_squares};

const BOUND: u64 = NORM_BOUND as u64;
/// Odd, and enough for three rounds.
const COUNT: usize = 101;
const ODD_ONE: usize = 50;

static KEYS: LazyLock<[PublicKey; 2]> = LazyLock::new(|| {
    let key = |seed| SecretKey::generate_with(&mut Randomness::from_seed(&[seed; 32])).unwrap();
    [1, 2].map(|seed| key(seed).public_key().clone())
});

/// A solution of Falcon's equation.
#[derive(Clone)]
struct Solution {
    halves: [[i16; DEGREE]; 2],
    message: HashedMessage,
}

impl Solution {
    fn new(seed: u8, norm: u64) -> Self {
        let mut coins = Coins::new([seed; 32]);
        let [mut s1, s2] = [(); 2].map(|()| array::from_fn(|_| coins.below(501) as i16 - 250));
        let others: u64 = s1[4..]
            .iter()
            .chain(&s2)
            .map(|&x| u64::from(x.unsigned_abs()).pow(2))
            .sum();
        s1[..4].copy_from_slice(&four_squares(norm - others).map(|root| root as i16));
        let mut message = HashedMessage {
            salt: Salt([seed; _]),
            point: [0; DEGREE],
        };
        let minus_product = KEYS[0].solve_for_s1(&message, &s2);
        message.point =
            array::from_fn(|i| (s1[i] - minus_product[i]).rem_euclid(MODULUS as i16) as u16);
        Self {
            halves: [s1, s2],
            message,
        }
    }

    fn signature(&self) -> Signature {
        let mut bytes = [&[0x39], &self.message.salt.0[..], &[0; 700]].concat();
        assert!(fn_dsa_comm::codec::comp_encode(
            &self.halves[1],
            &mut bytes[1 + Salt::LEN..]
        ));
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).unwrap() + 1);
        Signature::from_bytes(&bytes).unwrap()
    }
}

/// Short solutions, but for one of the given squared norm.
fn solutions(odd_norm: u64) -> Vec<Solution> {
    let norm = |index| {
        if index == ODD_ONE {
            odd_norm
        } else {
            25_000_000
        }
    };
    (0..COUNT)
        .map(|index| Solution::new(index as u8, norm(index)))
        .collect()
}

fn statement(solutions: &[Solution]) -> Statement<'_> {
    Statement::new(
        solutions
            .iter()
            .map(|solution| (&KEYS[0], &solution.message))
            .collect(),
    )
}

fn witness(solutions: &[Solution], statement: &Statement<'_>) -> Witness {
    let halves: Vec<_> = solutions
        .iter()
        .map(|solution| solution.halves.each_ref())
        .collect();
    Witness::new(&halves, statement.witness_len())
}

/// Commits to one witness, and may speak of others for the norms and for the equations.
fn verdict(
    statement: &Statement<'_>,
    [committed, for_norms, for_equations]: [&Witness; 3],
    conduct: Conduct<'_>,
) -> Result<(), Invalid> {
    let constrain = |sender: &mut Sender| Constraints {
        claims: &statement.claims,
        evaluation: sumcheck::prove(for_norms.rows(), sender),
        sums: equations::prove(&statement.claims, for_equations.rows(), sender),
    };
    let Statement { plan, digest, .. } = statement;
    statement.verify(
        &labrador::internal::prove(plan, digest, committed.elements(), constrain, conduct).unwrap(),
    )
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
    for (norm, expected) in [(BOUND, Ok(())), (BOUND + 1, Err(Invalid::Proof))] {
        let solutions = solutions(norm);
        let statement = statement(&solutions);
        assert_eq!(
            verdict(&statement, [&witness(&solutions, &statement); 3], HONEST),
            expected
        );
    }
}

#[test]
fn no_other_row_can_make_up_for_a_long_one() {
    let solutions = solutions(BOUND + 1);
    let statement = statement(&solutions);
    for other in [ODD_ONE ^ 1, ODD_ONE ^ 3, ODD_ONE ^ 32] {
        let mut witness = witness(&solutions, &statement);
        witness.rows_mut()[other][2 * DEGREE..].copy_from_slice(&four_squares(BOUND - 25_000_001));
        assert_eq!(
            verdict(&statement, [&witness; 3], HONEST),
            Err(Invalid::Proof)
        );
    }
}

#[test]
fn the_norms_and_the_equations_must_be_those_of_the_committed_witness() {
    let (long, short) = (solutions(BOUND + 1), solutions(BOUND));
    let statement = statement(&long);
    // One witness solves the equations and the other is short, but neither is both.
    let [long, short] = [&long, &short].map(|solutions| witness(solutions, &statement));
    for committed in [&long, &short] {
        assert_eq!(
            verdict(&statement, [committed, &short, &long], HONEST),
            Err(Invalid::Proof)
        );
    }
}

#[test]
fn a_short_witness_of_a_false_equation_is_refused() {
    for (index, coefficient) in [(0, 0), (COUNT - 1, DEGREE - 1)] {
        let mut solutions = solutions(BOUND);
        let residue = &mut solutions[index].message.point[coefficient];
        *residue = (*residue + 1) % MODULUS;
        let statement = statement(&solutions);
        assert_eq!(
            verdict(&statement, [&witness(&solutions, &statement); 3], HONEST),
            Err(Invalid::Proof)
        );
    }
}

#[test]
fn a_norm_equation_that_holds_only_modulo_q_is_refused() {
    let solutions = solutions(BOUND + 1);
    let statement = statement(&solutions);
    let mut witness = witness(&solutions, &statement);
    witness.rows_mut()[ODD_ONE][2 * DEGREE..].copy_from_slice(&four_squares(labrador::MODULUS - 1));

    // The sumcheck is fooled, so it falls to the projection.
    let transcript = Transcript::new(&statement.digest, &statement.plan);
    let mut sender = Sender::new(transcript.clone());
    sumcheck::prove(witness.rows(), &mut sender);
    assert!(sumcheck::verify(COUNT, &mut Receiver::new(transcript, &sender.into_proof())).is_ok());

    // The true projection is too long even to encode, and a false one fails its constraints.
    for lies in [false, true] {
        let conduct = |_: usize, step: Step<'_>| match step {
            Step::Projection(projection) if lies => projection.fill(0),
            Step::ProjectionFits(fits) | Step::OpeningFits(fits) => *fits = true,
            _ => (),
        };
        assert!(verdict(&statement, [&witness; 3], &conduct).is_err());
    }
}

#[test]
fn a_false_constraint_in_any_round_is_refused() {
    let solutions = solutions(BOUND);
    let statement = statement(&solutions);
    let witness = witness(&solutions, &statement);
    assert!(statement.plan.rounds().len() >= 3);
    for target in 0..statement.plan.rounds().len() {
        let conduct = |round: usize, step: Step<'_>| match step {
            Step::Lifts(values) if round == target => values.swap(0, 1),
            _ => (),
        };
        assert_eq!(
            verdict(&statement, [&witness; 3], &conduct),
            Err(Invalid::Proof),
            "round {target}"
        );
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
