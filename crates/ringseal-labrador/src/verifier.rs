//! The verifier. It reads the whole proof first, which is cheap and refuses random junk. Then each
//! round hands its checks on as constraints, and the last checks them all.

use std::array;

use crate::{
    Invalid,
    aggregated::Aggregated,
    aggregation::Lifts,
    amortised::Amortised,
    challenge::challenges,
    coins::Coins,
    commitment::CommitmentKey,
    field::Zq,
    lanes::LIFTS,
    plan::Plan,
    projection::Projection,
    relation::Relation,
    ring::{DEGREE, Element, dot},
    round::Round,
    transcript::{Receiver, Transcript},
};

/// Checks what [`prove`](crate::prover::prove) made. `constrain` mirrors the prover's.
pub fn verify<R: Relation>(
    plan: &Plan,
    statement: &[u8; 32],
    proof: &[u8],
    constrain: impl FnOnce(&mut Receiver<'_>) -> Result<R, Invalid>,
) -> Result<(), Invalid> {
    let mut receiver = Receiver::new(Transcript::new(statement, plan), proof);
    let attempt = receiver.byte()?;
    let (first, later) = plan.rounds.split_first().expect("a plan has a round");
    let commitment = receive_commitment(first, first.commitment_len(), &mut receiver)?;
    let relation = constrain(&mut receiver)?;
    let first = Received::read(first, commitment, &mut receiver)?;
    let later = later.iter().map(|round| {
        let commitment = receive_commitment(round, round.commitment_len(), &mut receiver)?;
        Received::read(round, commitment, &mut receiver)
    });
    let later = later.collect::<Result<Vec<_>, _>>()?;
    let last = later.last().unwrap_or(&first);
    let opening = receiver.short_vector(last.round.opening_code())?;
    let mut last_coins = receiver.transcript.coins();
    receiver.finish()?;

    let key = |index, round| CommitmentKey::new(statement, attempt, index, round);
    let mut left = first.reduce(key(0, first.round), &relation);
    for (index, received) in (1..).zip(&later) {
        left = received.reduce(key(index, received.round), &left);
    }
    let opening = opening
        .chunks(DEGREE)
        .map(|z| Element::from_coefficients(array::from_fn(|i| Zq::from_signed(z[i]))));
    let witness: Vec<_> = opening.chain(last.commitments.concat()).collect();
    let equation = left.combine_whole(&mut last_coins);
    let holds = dot(&equation.linear, &witness) == equation.value;
    holds.then_some(()).ok_or(Invalid::Challenge)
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

/// The messages of a round, and the seeds that were drawn between them.
struct Received<'a> {
    round: &'a Round,
    commitments: [Vec<Element>; 2],
    projection: Projection,
    lifts_seed: [u8; 32],
    /// The coefficients of each lift's value, with zero for the constant term.
    lifts: [[Zq; DEGREE]; LIFTS],
    equation_seed: [u8; 32],
    challenges_seed: [u8; 32],
}

impl<'a> Received<'a> {
    /// Reads what follows the `first` commitment. The projection's norm is checked as it is read.
    fn read(
        round: &'a Round,
        first: Vec<Element>,
        receiver: &mut Receiver<'_>,
    ) -> Result<Self, Invalid> {
        let seed = receiver.ground_seed()?;
        let image = receiver.short_vector(round.projection_code())?;
        let lifts_seed = receiver.transcript.seed();
        let mut lifts = [[Zq::ZERO; DEGREE]; LIFTS];
        for coefficients in &mut lifts {
            receiver.residues(&mut coefficients[1..])?;
        }
        let equation_seed = receiver.transcript.seed();
        let second = receive_commitment(round, round.pairs(), receiver)?;
        Ok(Self {
            round,
            commitments: [first, second],
            projection: Projection { seed, image },
            lifts_seed,
            lifts,
            equation_seed,
            challenges_seed: receiver.ground_seed()?,
        })
    }

    /// Turns constraints on this round's witness into constraints on the next.
    fn reduce(&self, key: CommitmentKey, relation: &dyn Relation) -> Amortised {
        let round = self.round;
        let coins = Coins::new(self.lifts_seed);
        let lifts = Lifts::draw(round, relation, &self.projection, coins);
        let equation =
            Aggregated::draw(&lifts, self.lifts, relation, Coins::new(self.equation_seed));
        let challenges = challenges(self.challenges_seed, round.pieces);
        let chunk = |index| lifts.linear(index).into();
        equation.fold(key, self.commitments.clone(), challenges, &chunk)
    }
}
