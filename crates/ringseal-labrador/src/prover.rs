//! The prover. Nothing here is secret: LaBRADOR is not zero-knowledge.

use std::{array, borrow::Cow};

use crate::{
    aggregated::Aggregated,
    aggregation::{CHUNK_LEN, Lifts, chunks_in_block},
    amortised::Amortised,
    challenge::challenges,
    commitment::CommitmentKey,
    field::Zq,
    lanes::{LIFTS, Lifted},
    matrix::{Matrix, combine, slices, to_elements},
    parallel,
    plan::Plan,
    products::inner_products,
    projection::Projection,
    relation::Relation,
    ring::{DEGREE, Element, Short, squared_norm, sum_of_products},
    round::{Round, pairs},
    transcript::{Sender, Transcript},
};

/// A value that the prover has just worked out. Tests make a cheat of it by altering one.
pub enum Step<'a> {
    /// The witness, with its padding.
    Pieces(&'a mut [Element]),
    /// The inner commitments.
    Commitment(&'a mut [Element]),
    FirstOuterCommitment(&'a mut [Element]),
    Projection(&'a mut [i64]),
    /// Whether the projection is short enough to send.
    ProjectionFits(&'a mut bool),
    Lifts(&'a mut [Element]),
    LinearGarbage(&'a mut [Element]),
    SecondOuterCommitment(&'a mut [Element]),
    Opening(&'a mut [Element]),
    /// Whether the next witness is short enough to go on with.
    OpeningFits(&'a mut bool),
}

/// Sees each [`Step`], with the number of its round.
pub type Conduct<'a> = &'a dyn Fn(usize, Step<'_>);

pub const HONEST: Conduct<'static> = &|_, _| ();

/// Proves that `witness`, which has the plan's shape, satisfies what `constrain` returns.
///
/// `constrain` runs once the witness is committed to, and may send messages and draw coins.
/// `None` if no attempt met the proof's own bounds, which is not expected ever to happen.
pub fn prove<R: Relation>(
    plan: &Plan,
    statement: &[u8; 32],
    witness: &[Short],
    constrain: impl Fn(&mut Sender) -> R,
    conduct: Conduct<'_>,
) -> Option<Vec<u8>> {
    let try_attempt = |attempt| {
        let mut sender = Sender::new(Transcript::new(statement, plan));
        sender.bytes(&[attempt]);
        let mut witness = Cow::Borrowed(witness);
        let mut previous: Option<Amortised> = None;
        for (index, round) in plan.rounds.iter().enumerate() {
            let key = CommitmentKey::new(statement, attempt, index, round);
            let mut prover = RoundProver {
                round,
                sender: &mut sender,
                review: &|step| conduct(index, step),
            };
            let committed = prover.commit(key, &witness);
            let (amortised, next_witness) = match &previous {
                Some(relation) => prover.prove(committed, relation),
                None => {
                    let relation = constrain(prover.sender);
                    prover.prove(committed, &relation)
                }
            }?;
            (previous, witness) = (Some(amortised), Cow::Owned(next_witness));
        }
        Some(sender.into_proof())
    };
    (0..=u8::MAX).find_map(try_attempt)
}

struct RoundProver<'a> {
    round: &'a Round,
    sender: &'a mut Sender,
    review: &'a dyn Fn(Step<'_>),
}

/// A witness that has been committed to.
struct Committed<'a> {
    key: CommitmentKey,
    witness: &'a [Short],
    padded: Vec<Element>,
    sent: Sent,
}

/// A commitment message, and the digits that open it.
struct Sent {
    message: Vec<Element>,
    digits: Vec<Short>,
}

impl RoundProver<'_> {
    fn pieces<'e>(&self, padded: &'e [Element]) -> Vec<&'e [Element]> {
        padded.chunks(self.round.piece_len).collect()
    }

    fn commit<'w>(&mut self, key: CommitmentKey, witness: &'w [Short]) -> Committed<'w> {
        let element = |k| witness.get(k).map_or(Element::ZERO, Element::from_short);
        let mut padded = parallel::map(self.round.padded_len(), &element);
        (self.review)(Step::Pieces(&mut padded));
        let pieces = self.pieces(&padded);
        let mut commitment = inner_products(&pieces, &slices(&key.inner.expand()));
        (self.review)(Step::Commitment(&mut commitment));
        let sent = self.send(commitment, &key.first_outer, |u| {
            Step::FirstOuterCommitment(u)
        });
        Committed {
            key,
            witness,
            padded,
            sent,
        }
    }

    /// Sends the outer commitment to `values`, or in the last round the values themselves.
    fn send(
        &mut self,
        values: Vec<Element>,
        outer: &Matrix,
        step: fn(&mut [Element]) -> Step<'_>,
    ) -> Sent {
        let sent = if self.round.is_last() {
            Sent {
                message: values,
                digits: Vec::new(),
            }
        } else {
            let digits = self.round.residue_digits.split(&values);
            let mut message = inner_products(&[&to_elements(&digits)], &slices(&outer.expand()));
            (self.review)(step(&mut message));
            Sent { message, digits }
        };
        self.sender.elements(&sent.message);
        sent
    }

    /// The rest of the round. Returns the next relation and its witness, unless the nonces run out.
    fn prove(
        &mut self,
        committed: Committed<'_>,
        relation: &dyn Relation,
    ) -> Option<(Amortised, Vec<Short>)> {
        let projection = self.project(committed.witness)?;
        let coins = self.sender.transcript.coins();
        let lifts = Lifts::draw(self.round, relation, &projection, coins);
        let chunks = parallel::map(chunks_in_block(self.round), &|index| lifts.linear(index));
        let values = self.lift(&committed, &lifts, &chunks);
        let equation = Aggregated::draw(&lifts, values, relation, self.sender.transcript.coins());

        let pieces = self.pieces(&committed.padded);
        let garbage = self.linear_garbage(&equation.products(&pieces, &chunks));
        let second = self.send(garbage, &committed.key.second_outer, |u| {
            Step::SecondOuterCommitment(u)
        });
        let tail = [committed.sent.digits, second.digits].concat();
        let (challenges, next_witness) = self.amortise(&pieces, &tail)?;

        let messages = [committed.sent.message, second.message];
        let chunk = |index: usize| Cow::from(&chunks[index]);
        let amortised = equation.fold(committed.key, messages, challenges, &chunk);
        Some((amortised, next_witness))
    }

    fn project(&mut self, witness: &[Short]) -> Option<Projection> {
        let round = self.round;
        let code = round.projection_code();
        let blocks = witness.as_flattened().chunks(round.block_len() * DEGREE);
        let blocks: Vec<_> = blocks.collect();
        let projection = self.sender.grind(|seed| {
            let mut projection = Projection::new(round.shape.version, seed, &blocks);
            (self.review)(Step::Projection(&mut projection.image));
            let mut fits = code.admits(&projection.image);
            (self.review)(Step::ProjectionFits(&mut fits));
            fits.then_some(projection)
        })?;
        self.sender.bytes(&code.encode(&projection.image));
        Some(projection)
    }

    /// Sends the lifts' values, and returns their coefficients.
    fn lift(
        &mut self,
        committed: &Committed<'_>,
        lifts: &Lifts<'_>,
        chunks: &[Vec<Lifted>],
    ) -> [[Zq; DEGREE]; LIFTS] {
        let (round, padded) = (self.round, &committed.padded);
        let of_block = |lift: usize, block: usize| -> Element {
            let sums = parallel::map(chunks.len(), &|index| {
                let indices = block * round.block_len() + index * CHUNK_LEN..;
                let witness = indices.map_while(|k| padded.get(k));
                sum_of_products(
                    chunks[index]
                        .iter()
                        .map(|lifted| &lifted[lift])
                        .zip(witness),
                )
            });
            sums.into_iter().sum()
        };
        let mut values: Lifted = array::from_fn(|lift| {
            let blocks = lifts.block_weights.iter().enumerate();
            let linear = blocks.map(|(block, weights)| of_block(lift, block).scaled(weights[lift]));
            linear.sum()
        });
        (self.review)(Step::Lifts(&mut values));
        let values = values.map(|value| value.coefficients());
        for coefficients in &values {
            self.sender.residues(&coefficients[1..]);
        }
        values
    }

    /// The garbage, given `⟨φ_i, s_j⟩` for all `i` and `j`.
    fn linear_garbage(&self, products: &[Element]) -> Vec<Element> {
        let pieces = self.round.pieces;
        let product = |i, j| products[i * pieces + j];
        let both_ways = |(i, j)| {
            if i == j {
                product(i, i)
            } else {
                product(i, j) + product(j, i)
            }
        };
        let mut garbage: Vec<_> = pairs(pieces).map(both_ways).collect();
        (self.review)(Step::LinearGarbage(&mut garbage));
        garbage
    }

    /// Returns the challenges and the next witness, which the last round sends.
    fn amortise(
        &mut self,
        pieces: &[&[Element]],
        tail: &[Short],
    ) -> Option<(Vec<Element>, Vec<Short>)> {
        let round = self.round;
        let (challenges, witness) = self.sender.grind(|seed| {
            let challenges = challenges(seed, round.pieces);
            let mut opening = combine(&challenges, pieces);
            (self.review)(Step::Opening(&mut opening));
            let mut witness = round.opening_digits.split(&opening);
            witness.extend(tail);
            let mut fits = squared_norm(witness.as_flattened()) <= round.next_norm;
            (self.review)(Step::OpeningFits(&mut fits));
            fits.then_some((challenges, witness))
        })?;
        if round.is_last() {
            let opening: Vec<i64> = witness.as_flattened().iter().map(|&z| z.into()).collect();
            self.sender.bytes(&round.opening_code().encode(&opening));
        }
        Some((challenges, witness))
    }
}
