//! The verifier. Each round hands its checks on as constraints, and the last checks them all.

use std::array;

use crate::{
    Invalid,
    aggregation::{LIFTS, Lifts},
    amortised::Amortised,
    challenge::challenges,
    commitment::CommitmentKey,
    field::Zq,
    plan::Plan,
    relation::{Equation, Relation},
    ring::{DEGREE, Element},
    round::Round,
    transcript::{Receiver, Transcript},
};

/// Checks what [`prove`](crate::prover::prove) made. `constrain` mirrors the prover's.
pub fn verify<R: Relation>(
    plan: &Plan,
    statement: &[u8; 32],
    proof: &[u8],
    constrain: impl Fn(&mut Receiver<'_>) -> Result<R, Invalid>,
) -> Result<(), Invalid> {
    let mut receiver = Receiver::new(Transcript::new(statement, plan), proof);
    let attempt = receiver.byte()?;
    let mut previous: Option<Amortised> = None;
    let mut messages = [Vec::new(), Vec::new()];
    for (index, round) in plan.rounds().iter().enumerate() {
        messages[0] = receive_commitment(round, round.commitment_len(), &mut receiver)?;
        let equation = match &previous {
            Some(relation) => aggregate(round, relation, &mut receiver),
            None => aggregate(round, &constrain(&mut receiver)?, &mut receiver),
        }?;
        messages[1] = receive_commitment(round, round.pairs(), &mut receiver)?;
        let challenges = challenges(receiver.ground_seed()?, round.pieces);
        let key = CommitmentKey::new(attempt, index, round);
        let amortised = Amortised::new(*round, key, messages.clone(), challenges, equation);
        if round.is_last() {
            check_in_the_clear(round, &amortised, &messages, &mut receiver)?;
        }
        previous = Some(amortised);
    }
    receiver.finish()
}

/// An outer commitment to `len` elements, or in the last round the elements themselves.
fn receive_commitment(
    round: &Round,
    len: usize,
    receiver: &mut Receiver<'_>,
) -> Result<Vec<Element>, Invalid> {
    receiver.elements(if round.is_last() {
        len
    } else {
        round.outer_rank
    })
}

fn aggregate(
    round: &Round,
    relation: &dyn Relation,
    receiver: &mut Receiver<'_>,
) -> Result<Equation, Invalid> {
    let seed = receiver.ground_seed()?;
    let projection = receiver.short_vector(round.projection_code())?;
    let lifts = Lifts::draw(
        round,
        relation,
        seed,
        &projection,
        receiver.transcript.coins(),
    );
    let mut values = [Element::ZERO; LIFTS];
    for (value, constant_term) in values.iter_mut().zip(lifts.constant_terms()) {
        let mut coefficients = [constant_term; DEGREE];
        receiver.residues(&mut coefficients[1..])?;
        *value = Element::from_coefficients(coefficients);
    }
    Ok(lifts.aggregate(&values, lifts.linear(), receiver.transcript.coins()))
}

fn check_in_the_clear(
    round: &Round,
    relation: &Amortised,
    messages: &[Vec<Element>; 2],
    receiver: &mut Receiver<'_>,
) -> Result<(), Invalid> {
    let opening = receiver.short_vector(round.opening_code())?;
    let opening = opening
        .chunks(DEGREE)
        .map(|z| Element::from_coefficients(array::from_fn(|i| Zq::from_signed(z[i]))));
    let witness: Vec<_> = opening.chain(messages.concat()).collect();
    let equation = relation.combine_whole(&mut receiver.transcript.coins());
    equation
        .holds(&round.next_shape(), &witness)
        .then_some(())
        .ok_or(Invalid::Equation)
}
