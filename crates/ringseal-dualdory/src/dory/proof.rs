//! A whole proof, and the verifier.

use blstrs::G1Affine;
use group::Group;
use ringseal_scheme::Invalid;

use super::{
    key_sum::KeySum,
    one_of_many::{OneOfMany, start_transcript},
};
use crate::{
    subject::Subject,
    summary::Summary,
    wire::{Wire, wire_struct},
};

/// The bytes of a proof for `2^rounds` slots.
pub const fn proof_len(rounds: usize) -> usize {
    480 + 2000 * rounds
}

/// A signature whose values are all in range and in their groups.
#[derive(Clone)]
pub struct Proof {
    pub one_of_many: OneOfMany,
    pub key_sum: KeySum,
}

wire_struct!(Proof {
    one_of_many,
    key_sum
});

/// The verifier's checks, in the specification's order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Check {
    Opening,
    Bits,
    Tag,
    Sum,
    Pairing,
}

impl Proof {
    /// The checks that fail. Each is made only when the iterator reaches it.
    pub fn failures(&self, ring: &Summary, subject: &Subject) -> impl Iterator<Item = Check> {
        use Check::{Bits, Opening, Pairing, Sum, Tag};
        let (first, second) = (&self.one_of_many, &self.key_sum);
        let mut transcript = start_transcript(ring, subject);
        let x = first.absorb(&mut transcript);
        let challenges = second.draw_challenges(&mut transcript);
        let holds = move |check| match check {
            Opening => first.opens_the_bits(x),
            Bits => first.shows_they_are_bits(x),
            Tag => first.shows_the_tag(x, subject),
            Sum => {
                let remainder = second.remainder(&challenges, &first.factors(x), first.key_sum(x));
                remainder.is_identity().into()
            }
            Pairing => second.folds_the_ring(transcript.clone(), &challenges, ring),
        };
        let checks = [Opening, Bits, Tag, Sum, Pairing];
        checks.into_iter().filter(move |&check| !holds(check))
    }
}

pub fn verify(ring: &Summary, subject: &Subject, proof: &[u8]) -> Result<G1Affine, Invalid> {
    if proof.len() != proof_len(ring.rounds) {
        return Err(Invalid::Format);
    }
    let proof = Proof::decode_rounds(proof, ring.rounds).ok_or(Invalid::Format)?;
    match proof.failures(ring, subject).next() {
        None => Ok(proof.one_of_many.commitment.tag),
        Some(_) => Err(Invalid::Challenge),
    }
}
